package dev.penstock.api.resume;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.Location;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Task;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/** What a run tells of the files that it did not simply load. A flood of one kind is counted. */
final class Notices {
  static final ErrorCode FILE_CHANGED = new ErrorCode("BOOKMARK_FILE_CHANGED", "40001");
  static final ErrorCode DOCUMENT_CHANGED = new ErrorCode("BOOKMARK_DOCUMENT_CHANGED", "22000");
  private static final ErrorCode WAITING = new ErrorCode("BOOKMARK_WAITING", "01000");
  private static final ErrorCode COPY = new ErrorCode("BOOKMARK_COPY", "01000");
  private static final ErrorCode LIKELY_COPY = new ErrorCode("BOOKMARK_LIKELY_COPY", "01000");
  private static final ErrorCode REPLACED = new ErrorCode("BOOKMARK_REPLACED", "01000");
  private static final ErrorCode LINE_GREW = new ErrorCode("BOOKMARK_LINE_GREW", "01000");
  private static final ErrorCode NO_FILES = new ErrorCode("BOOKMARK_NO_FILES", "01000");
  private static final int MOST_OF_A_KIND = 20;

  private final Task task;
  private final Map<ErrorCode, Integer> counts = new LinkedHashMap<>();

  Notices(Task task) {
    this.task = task;
  }

  void noFiles(Location location) {
    tell(NO_FILES, location + " has no file to load yet.");
  }

  void lineWaits(String file, long line) {
    tell(
        WAITING,
        file
            + " line "
            + line
            + " waits, since it has no line end or its quotes are still open. It is loaded"
            + " once it is finished, or the file is compressed or has been unchanged for an hour.");
  }

  void fileWaits(Path file, PenstockException problem) {
    tell(WAITING, file + " waits, since it may still be being written: " + problem.problem());
  }

  void copy(Content content, String original) {
    tell(COPY, content.file.name() + " was skipped as a copy of " + original + ".");
  }

  void longerCopy(Content content, Loaded original) {
    tell(
        COPY,
        content.file.name()
            + " starts with a copy of "
            + original.place()
            + ", so only what follows line "
            + original.end().lines()
            + " is loaded.");
  }

  /** Always named, since the user may have to act. */
  void likelyCopy(Content content, Loaded original) {
    task.warn(
        LIKELY_COPY,
        content.file.name()
            + " was skipped as a shorter copy of what was loaded from "
            + original.place()
            + ". That is no longer there, so their last lines could not be compared."
            + " If it holds other rows, load it without the bookmark.");
  }

  void replaced(Content content) {
    tell(
        REPLACED,
        content.file.name()
            + " is not the file that had this name before, so it is loaded from its start.");
  }

  /** Always named, since the user may have to act. */
  void lineGrew(Content content, long line, String rest) {
    task.warn(
        LINE_GREW,
        content.file.name()
            + " line "
            + line
            + " was taken when it had no line end, and has since grown by "
            + PenstockException.quote(rest)
            + ". That is left out: check the row of this line.");
  }

  void finish() {
    counts.forEach(
        (code, count) -> {
          if (count > MOST_OF_A_KIND) {
            task.warn(code, "The same goes for " + (count - MOST_OF_A_KIND) + " more files.");
          }
        });
  }

  private void tell(ErrorCode code, String message) {
    if (counts.merge(code, 1, Integer::sum) <= MOST_OF_A_KIND) {
      task.warn(code, message);
    }
  }
}
