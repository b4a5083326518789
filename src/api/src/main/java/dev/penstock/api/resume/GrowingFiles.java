package dev.penstock.api.resume;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.Location;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Split;
import dev.penstock.api.Task;
import dev.penstock.api.files.InputFile;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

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

  private record Parts(Map<String, Unread> byName) implements Serializable {}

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
    return new Sample(this).files();
  }

  /** A folder or a glob may be empty for now, but a name that is not there is a mistake. */
  List<Path> paths() {
    try {
      return InputFile.paths(location, endings);
    } catch (PenstockException e) {
      if (e.code().equals(ErrorCode.FILE_NOT_FOUND)
          && (WILDCARD.matcher(location.text()).find()
              || Files.isDirectory(Location.path(location.text())))) {
        return List.of();
      }
      throw e;
    }
  }
}
