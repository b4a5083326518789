package dev.penstock.cli;

import dev.penstock.api.Batch;
import dev.penstock.api.PenstockException;
import dev.penstock.engine.buffer.Buffer;
import dev.penstock.engine.run.Activity;
import dev.penstock.engine.run.ResultStream;
import dev.penstock.parser.ParsedStatement;
import dev.penstock.sql.SqlErrors;
import dev.penstock.sql.session.Session;
import dev.penstock.sql.statement.Outcome;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;

/**
 * Runs statements in order until one fails. Ctrl-C cancels the running one and waits for its
 * rollback.
 */
final class ScriptRun {
  private final Terminal terminal;
  private final Printer printer;
  private final boolean stackTrace;
  private final CountDownLatch finished = new CountDownLatch(1);
  private volatile Activity activity = new Activity();
  private volatile boolean interrupted;
  private volatile boolean succeeded;
  private boolean readerLeft;

  ScriptRun(Terminal terminal, Printer printer, boolean stackTrace) {
    this.terminal = terminal;
    this.printer = printer;
    this.stackTrace = stackTrace;
  }

  /** Returns whether every statement succeeded. */
  boolean execute(Supplier<List<ParsedStatement>> script, Supplier<Session> sessions) {
    try {
      List<ParsedStatement> statements = script.get();
      Runtime.getRuntime().addShutdownHook(new Thread(this::onSignal, "penstock-signal"));
      Session session = sessions.get();
      try {
        session.variables().requirePresetsIn(statements);
        succeeded = executeAll(session, statements) && isCommitted(session);
        session.rollbackIfOpen();
      } finally {
        // Closing may wait for other processes' statements, which a signal need not.
        closing(session);
      }
    } catch (PenstockException e) {
      report(e, "");
    } finally {
      finished.countDown();
    }
    return succeeded;
  }

  private boolean executeAll(Session session, List<ParsedStatement> statements) {
    for (int done = 0; done < statements.size(); done++) {
      if (!execute(session, statements.get(done), statements.size() > 1)) {
        if (readerLeft && done + 1 < statements.size()) {
          terminal.tell(
              "The output was closed by its reader, so the statements from "
                  + statements.get(done + 1).place()
                  + " on were not run.");
        }
        return false;
      }
    }
    return true;
  }

  private void closing(Session session) {
    finished.countDown();
    try (ProgressLine unused =
        ProgressLine.show(
            terminal, () -> "Closing the workspace, after any statements of other processes...")) {
      session.close();
    }
  }

  private boolean isCommitted(Session session) {
    if (session.hasUncommittedWork()) {
      report(
          SqlErrors.TRANSACTION_STATE.error(
              "the transaction was never committed, so it was rolled back.", "End it with COMMIT."),
          "");
    }
    return !session.hasUncommittedWork();
  }

  private boolean execute(Session session, ParsedStatement statement, boolean isOneOfMany) {
    activity = new Activity();
    if (interrupted) {
      activity.cancel();
    }
    long start = System.nanoTime();
    try {
      String summary;
      try (ProgressLine unused = ProgressLine.show(terminal, new ProgressText(activity))) {
        summary = finish(session.execute(statement, List.of(), activity));
      } finally {
        activity.warnings().forEach(warning -> terminal.tell(warning.toString()));
      }
      double seconds = (System.nanoTime() - start) / 1e9;
      terminal.tell(
          summary + (seconds < 1 ? "" : String.format(Locale.ROOT, " (%.1f s)", seconds)));
      return true;
    } catch (PenstockException e) {
      report(
          e,
          isOneOfMany && !statement.source().hasPlace(e)
              ? "\nIn the statement at " + statement.place() + "."
              : "");
      return false;
    }
  }

  private String finish(Outcome outcome) {
    if (!(outcome instanceof Outcome.Rows rows)) {
      return ((Outcome.Done) outcome).summary();
    }
    long count = 0;
    try (ResultStream stream = rows.stream()) {
      printer.begin(stream.columns());
      for (Batch batch = stream.next(); batch != null; batch = stream.next()) {
        printer.rows(Buffer.vectors(batch, stream.columns()), batch.size());
        count += batch.size();
      }
      printer.end(activity);
      terminal.out().flush();
    } catch (IOException e) {
      throw Terminal.OUTPUT_FAILED.error("cannot write the result: " + e.getMessage() + ".", "", e);
    }
    return String.format(Locale.ROOT, "%,d %s.", count, count == 1 ? "row" : "rows");
  }

  private void report(PenstockException error, String more) {
    // A reader such as head that has seen enough is not worth a message of its own.
    if (error.code().equals(Terminal.OUTPUT_FAILED) && error.problem().contains("Broken pipe")) {
      readerLeft = true;
      return;
    }
    terminal.tell(error.getMessage() + more);
    if (stackTrace) {
      StringWriter trace = new StringWriter();
      error.printStackTrace(new PrintWriter(trace));
      terminal.tell(trace.toString().replace("\t", "  "));
    }
  }

  private void onSignal() {
    if (finished.getCount() == 0) {
      return;
    }
    interrupted = true;
    activity.cancel();
    terminal.tell("Cancelling...");
    try {
      finished.await();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    Runtime.getRuntime().halt(succeeded ? 0 : 1);
  }
}
