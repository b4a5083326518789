package dev.penstock.api;

import java.time.Duration;
import java.time.LocalDateTime;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Something that happened in a package's run.
 *
 * @param time in UTC
 * @param task empty outside any task
 * @param code of an error or a warning; the status at the end of a run or a task; else empty
 * @param rows those written, or given by a query
 * @param elapsed how long the statement, task or run took
 */
public record LogEvent(
    LocalDateTime time,
    String runId,
    String packageName,
    String task,
    Kind kind,
    String code,
    String message,
    OptionalLong rows,
    Optional<Duration> elapsed) {
  /** What happened. */
  public enum Kind {
    RUN_START,
    RUN_END,
    TASK_START,
    TASK_END,
    /** A statement is done. */
    STATEMENT,
    /** A line from {@link Task#log}, such as a program's output. */
    OUTPUT,
    /** A failed task is about to be tried again. */
    RETRY,
    /** A transaction was undone because of an error. */
    ROLLBACK,
    WARNING,
    ERROR;

    /** As logs and {@code sys.events} spell it, such as "task start". */
    public String word() {
      return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
  }
}
