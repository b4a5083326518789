package dev.penstock.cli;

import dev.penstock.api.PenstockException;
import dev.penstock.parser.ParsedStatement;
import dev.penstock.sql.SqlErrors;
import dev.penstock.sql.session.Session;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;

/**
 * Runs statements in order until one fails. Ctrl-C cancels the running one and waits for its
 * rollback.
 */
final class ScriptRun {
  private final Terminal terminal;
  private final Printer printer;
  private final StatementRun run;
  private final CountDownLatch finished = new CountDownLatch(1);
  private volatile boolean succeeded;

  ScriptRun(Terminal terminal, Printer printer, boolean stackTrace) {
    this.terminal = terminal;
    this.printer = printer;
    this.run = new StatementRun(terminal, StatementRun.Timing.IF_LONG, stackTrace);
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
        finished.countDown();
        run.close(session);
      }
    } catch (PenstockException e) {
      run.report(e);
    } finally {
      finished.countDown();
    }
    return succeeded;
  }

  private boolean executeAll(Session session, List<ParsedStatement> statements) {
    for (int done = 0; done < statements.size(); done++) {
      if (!run.execute(session, statements.get(done), printer, statements.size() > 1)) {
        if (run.hasReaderLeft() && done + 1 < statements.size()) {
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

  private boolean isCommitted(Session session) {
    if (session.hasUncommittedWork()) {
      run.report(
          SqlErrors.TRANSACTION_STATE.error(
              "the transaction was never committed, so it was rolled back.",
              "End it with COMMIT."));
    }
    return !session.hasUncommittedWork();
  }

  private void onSignal() {
    if (finished.getCount() == 0) {
      return;
    }
    run.cancel();
    terminal.tell("Cancelling...");
    try {
      finished.await();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    Runtime.getRuntime().halt(succeeded ? 0 : 1);
  }
}
