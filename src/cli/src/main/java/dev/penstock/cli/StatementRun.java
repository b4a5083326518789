package dev.penstock.cli;

import dev.penstock.api.Batch;
import dev.penstock.api.PenstockException;
import dev.penstock.control.log.Observer;
import dev.penstock.engine.RowCounts;
import dev.penstock.engine.buffer.Buffer;
import dev.penstock.engine.run.Activity;
import dev.penstock.engine.run.ResultStream;
import dev.penstock.parser.ParsedStatement;
import dev.penstock.sql.session.Session;
import dev.penstock.sql.statement.Outcome;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** Runs one statement at a time, and shows its progress, result, warnings or error. */
final class StatementRun {
  private final Terminal terminal;
  private final Timing timing;
  private final boolean stackTrace;
  private volatile Activity activity = new Activity();
  private volatile boolean cancelled;
  private volatile boolean readerLeft;

  /** When to say how long a statement took. */
  enum Timing {
    IF_LONG,
    ALWAYS
  }

  StatementRun(Terminal terminal, Timing timing, boolean stackTrace) {
    this.terminal = terminal;
    this.timing = timing;
    this.stackTrace = stackTrace;
  }

  /** Cancels the running statement, and any that follow until {@link #resume}. */
  void cancel() {
    cancelled = true;
    activity.cancel();
  }

  void resume() {
    cancelled = false;
  }

  /** Whether a reader such as head has closed the output. */
  boolean hasReaderLeft() {
    return readerLeft;
  }

  /** Returns whether it succeeded. */
  boolean execute(
      Session session, ParsedStatement statement, Printer printer, boolean isOneOfMany) {
    activity = new Activity();
    if (cancelled) {
      activity.cancel();
    }
    long start = System.nanoTime();
    try {
      String summary;
      try (ProgressLine unused = ProgressLine.show(terminal, new ProgressText(activity))) {
        Printer fitting = statement.drawsMermaid() ? new DiagramPrinter(terminal.out()) : printer;
        summary = finish(session.execute(statement, List.of(), activity), fitting, start);
      } finally {
        activity.warnings().forEach(warning -> terminal.tell(warning.toString()));
      }
      terminal.tell(summary);
      return true;
    } catch (PenstockException e) {
      report(
          "",
          e,
          isOneOfMany && !statement.source().hasPlace(e)
              ? "\nIn the statement at " + statement.place() + "."
              : "");
      return false;
    }
  }

  private String finish(Outcome outcome, Printer printer, long start) {
    String summary =
        outcome instanceof Outcome.Rows rows
            ? print(rows.stream(), printer, activity).summary()
            : ((Outcome.Done) outcome).summary();
    return summary
        + timeOf(Duration.ofNanos(System.nanoTime() - start))
        + printer
            .omission()
            .filter(sentence -> outcome instanceof Outcome.Rows)
            .map("\n"::concat)
            .orElse("");
  }

  /** Prints a result, and closes it. */
  Observer.Shown print(ResultStream stream, Printer printer, Activity statement) {
    long count = 0;
    boolean hasMore = false;
    try (stream) {
      printer.begin(stream.columns());
      for (Batch batch = stream.next(); batch != null; batch = stream.next()) {
        int taken = (int) Math.min(batch.size(), printer.mostRows() - count);
        printer.rows(Buffer.vectors(batch, stream.columns()), taken);
        count += taken;
        hasMore = taken < batch.size();
        if (hasMore) {
          break;
        }
      }
      printer.end(statement);
      terminal.out().flush();
    } catch (IOException e) {
      throw Terminal.OUTPUT_FAILED.error("cannot write the result: " + e.getMessage() + ".", "", e);
    }
    return new Observer.Shown(
        count,
        hasMore
            ? "Stopped after " + RowCounts.text(count) + "; there are more. .rows sets the limit."
            : RowCounts.text(count) + ".");
  }

  /** What to put after a summary. */
  String timeOf(Duration elapsed) {
    long millis = elapsed.toMillis();
    if (millis >= 1000) {
      return String.format(Locale.ROOT, " (%.1f s)", (double) millis / 1e3);
    }
    return timing == Timing.ALWAYS ? " (" + millis + " ms)" : "";
  }

  /** Closes a session, saying so if that has to wait. */
  void close(Session session) {
    try (ProgressLine unused =
        ProgressLine.show(
            terminal, () -> "Closing the workspace, after any statements of other processes...")) {
      session.close();
    }
  }

  void report(PenstockException error) {
    report("", error, "");
  }

  void report(String before, PenstockException error, String more) {
    // A reader such as head that has seen enough is not worth a message of its own.
    if (error.code().equals(Terminal.OUTPUT_FAILED) && error.problem().contains("Broken pipe")) {
      readerLeft = true;
      return;
    }
    terminal.tell(before + error.getMessage() + more);
    if (stackTrace) {
      StringWriter trace = new StringWriter();
      error.printStackTrace(new PrintWriter(trace));
      terminal.tell(trace.toString().replace("\t", "  "));
    }
  }
}
