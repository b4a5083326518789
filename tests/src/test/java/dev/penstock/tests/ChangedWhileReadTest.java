package dev.penstock.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.api.Bookmark;
import dev.penstock.api.Location;
import dev.penstock.api.Split;
import dev.penstock.api.Task;
import dev.penstock.api.resume.GrowingFiles;
import dev.penstock.api.resume.RowLayout;
import dev.penstock.api.resume.Unread;
import java.io.InputStream;
import java.lang.reflect.InvocationHandler;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The api as a custom source uses it, where files can be changed between its steps. */
class ChangedWhileReadTest {
  @TempDir Path folder;
  private final Map<String, String> positions = new TreeMap<>();
  private final List<String> examined = new ArrayList<>();

  @ParameterizedTest
  @ValueSource(strings = {"renamed", "rotated", "overwritten", "truncated"})
  void otherBytesUnderTheSameNameFailTheRead(String change) throws Exception {
    Path file = Files.writeString(folder.resolve("a.txt"), "one\ntwo\n");
    Unread unread = firstUnread();
    assertThatThrownBy(
            () ->
                unread.read(
                    () -> {
                      if (change.startsWith("r")) {
                        Files.move(file, folder.resolve("b.txt"));
                      }
                      if (!change.equals("renamed")) {
                        Files.writeString(
                            file, change.equals("truncated") ? "one\n" : "one\nsix\nten\n");
                      }
                    }))
        .hasMessageContaining("BOOKMARK_FILE_CHANGED");
  }

  @Test
  void whatIsAppendedMeanwhileIsLeftForTheNextRun() throws Exception {
    Path file = Files.writeString(folder.resolve("a.txt"), "one\n");
    Unread unread = firstUnread();
    GrowingFolder.append(file, "two\n");
    unread.read(
        () -> {
          try (InputStream in = unread.file().open()) {
            assertThat(in).hasContent("one\n");
          }
        });
    assertThat(firstUnread())
        .extracting(Unread::start, Unread::linesBefore)
        .containsExactly(4L, 1L);
  }

  @Test
  void unchangedFilesAreNotExaminedAndThoseThatAreGoneAreForgotten() throws Exception {
    Path done = Files.writeString(folder.resolve("a.txt"), "one\n");
    Path waiting = Files.writeString(folder.resolve("b.txt"), "two\nthr");
    Files.writeString(folder.resolve("c.txt"), "just written\n");
    GrowingFolder.age(done, Duration.ofMinutes(1));
    GrowingFolder.age(waiting, Duration.ofMinutes(1));
    Files.setLastModifiedTime(
        folder.resolve("c.txt"), FileTime.from(Instant.now().plusSeconds(60)));
    assertThat(splits(newTask())).hasSize(3);
    examined.clear();
    assertThat(splits(newTask())).isEmpty();
    assertThat(examined).containsExactly("c.txt");
    int before = positions.size();
    Files.delete(done);
    splits(newTask());
    assertThat(positions).hasSize(before - 1);
  }

  private Unread firstUnread() {
    Task task = newTask();
    return GrowingFiles.unread(splits(task).get(0), task).orElseThrow();
  }

  private List<Split> splits(Task task) {
    RowLayout layout =
        file -> {
          examined.add(file.path().getFileName().toString());
          return 1;
        };
    return new GrowingFiles(
            new Location(folder.toString()), List.of(".txt"), Optional.empty(), layout)
        .splits(1 << 20, file -> true, task);
  }

  private Task newTask() {
    Map<String, String> committed = Map.copyOf(positions);
    Bookmark bookmark =
        new Bookmark() {
          @Override
          public Map<String, String> get(Collection<String> keys) {
            Map<String, String> found = new HashMap<>(committed);
            found.keySet().retainAll(keys);
            return found;
          }

          @Override
          public Map<String, String> startingWith(String prefix) {
            return get(committed.keySet().stream().filter(key -> key.startsWith(prefix)).toList());
          }

          @Override
          public void put(String key, String position) {
            positions.put(key, position);
          }

          @Override
          public void remove(String key) {
            positions.remove(key);
          }
        };
    Map<Object, Object> shared = new HashMap<>();
    InvocationHandler answers =
        (self, method, given) ->
            switch (method.getName()) {
              case "bookmark" -> Optional.of(bookmark);
              case "shared" ->
                  shared.computeIfAbsent(given[0], key -> ((Supplier<?>) given[1]).get());
              default -> null;
            };
    return (Task)
        java.lang.reflect.Proxy.newProxyInstance(
            Task.class.getClassLoader(), new Class<?>[] {Task.class}, answers);
  }
}
