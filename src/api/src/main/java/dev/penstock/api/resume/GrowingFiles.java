package dev.penstock.api.resume;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.InputFile;
import dev.penstock.api.Location;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Split;
import dev.penstock.api.Task;
import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The text files of a source that has a bookmark. They may grow, and be renamed, copied or packed.
 *
 * <p>A source plans its columns from {@link #sample} and takes its splits from {@link #splits}. It
 * reads each inside {@link Unread#read}, and emits the rows that start in it.
 *
 * @param endings which files of a folder or an archive count, as for {@link InputFile#at}
 */
public record GrowingFiles(
    Location location, List<String> endings, Optional<Charset> encoding, RowLayout layout) {
  private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");
  private static final int MOST_SAMPLED = 100;
  private static final long LOOK_AT_EACH_BYTES = 512 << 10;
  private static final long LOOK_IN_ALL_BYTES = 8 << 20;

  private record Parts(Map<String, Unread> byName) {}

  public GrowingFiles {
    endings = List.copyOf(endings);
  }

  /**
   * Finds what no earlier load has taken, cuts it as {@link InputFile#splits} does, and moves the
   * task's bookmark past it. The first split of a file starts at {@link Unread#start}.
   */
  public List<Split> splits(int bytes, InputFile.Check divisible, Task task) {
    List<Split> splits = new ArrayList<>();
    for (Unread unread : new Round(this, task).findUnread()) {
      parts(task).put(unread.file().name(), unread);
      splits.addAll(unread.splits(bytes, divisible));
    }
    return splits;
  }

  /** The part that a split is of. Empty if the task has no bookmark. */
  public static Optional<Unread> unread(Split split, Task task) {
    return task.bookmark().map(present -> requireNonNull(parts(task).get(split.location())));
  }

  private static Map<String, Unread> parts(Task task) {
    return task.shared(Parts.class, () -> new Parts(new ConcurrentHashMap<>())).byName();
  }

  /**
   * At most 100 files to find columns in, without what is still being written: the newest, and an
   * even spread of them all. There may be none.
   */
  public List<InputFile> sample() {
    Map<Path, Stamp> stamps = new LinkedHashMap<>();
    paths().forEach(path -> Stamp.of(path).ifPresent(stamp -> stamps.put(path, stamp)));
    Set<Path> chosen = new TreeSet<>(spread(List.copyOf(stamps.keySet()), MOST_SAMPLED / 2));
    stamps.entrySet().stream()
        .sorted(Comparator.comparing(file -> file.getValue().age()))
        .takeWhile(file -> chosen.size() < MOST_SAMPLED)
        .forEachOrdered(file -> chosen.add(file.getKey()));
    long look = LOOK_AT_EACH_BYTES + LOOK_IN_ALL_BYTES / Math.max(1, chosen.size());
    List<InputFile> files = new ArrayList<>();
    chosen.forEach(path -> files.addAll(written(path, requireNonNull(stamps.get(path)), look)));
    return spread(files, MOST_SAMPLED);
  }

  private static <T> List<T> spread(List<T> all, int most) {
    return all.size() <= most
        ? all
        : IntStream.range(0, most)
            .mapToObj(step -> all.get((int) (step * (all.size() - 1L) / (most - 1))))
            .toList();
  }

  /** Leaves out an unfinished end, if it lies within the first so many bytes. */
  private List<InputFile> written(Path path, Stamp stamp, long look) {
    if (stamp.isQuiet()) {
      return InputFile.in(path, endings);
    }
    try {
      List<InputFile> files = InputFile.in(path, endings);
      if (files.size() != 1 || !files.get(0).entry().isEmpty()) {
        return files;
      }
      InputFile file = files.get(0);
      if (file.isPacked()) {
        Sum.ofStarts(file, look);
        return files;
      }
      if (stamp.size() > look || layout.readDocument(file, row -> {})) {
        return files;
      }
      long end = new Content(this, file, stamp, 0, () -> {}).lastWholeRow().offset();
      return end == 0 ? List.of() : List.of(file.upTo(end));
    } catch (IOException | PenstockException e) {
      // The run meets the same problem, and says whether the file waits or is at fault.
      return List.of();
    }
  }

  /** A folder or a glob may be empty for now, but a name that is not there is a mistake. */
  List<Path> paths() {
    try {
      return InputFile.paths(location, endings);
    } catch (PenstockException e) {
      if (e.code().equals(ErrorCode.FILE_NOT_FOUND)
          && (WILDCARD.matcher(location.text()).find()
              || new File(location.text()).isDirectory())) {
        return List.of();
      }
      throw e;
    }
  }
}
