package dev.penstock.cli;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.penstock.api.PenstockException;
import dev.penstock.control.log.Status;
import dev.penstock.control.run.PackageRun;
import dev.penstock.control.run.RunRequest;
import dev.penstock.engine.plugin.ComponentRegistry;
import dev.penstock.parser.ParsedStatement;
import dev.penstock.sql.SqlErrors;
import dev.penstock.sql.session.Session;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Runs statements in order until one fails, or a package. Ctrl-C cancels what is running and waits
 * for its rollback.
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
    return on(
        sessions,
        session -> {
          List<ParsedStatement> statements = script.get();
          session.variables().requirePresetsIn(statements);
          onSignal(run::cancel);
          return executeAll(session, statements) && isCommitted(session);
        });
  }

  /** Returns whether the package succeeded. */
  boolean runPackage(Function<ComponentRegistry, RunRequest> request, Supplier<Session> sessions) {
    return on(
        sessions,
        session -> {
          RunView view = new RunView(terminal, printer, run);
          PackageRun packageRun =
              new PackageRun(request.apply(session.components()), session, view);
          onSignal(packageRun::cancel);
          PackageRun.Result result;
          try (ProgressLine unused =
              ProgressLine.show(terminal, () -> view.status(packageRun.running()))) {
            result = packageRun.run();
          }
          if (run.hasReaderLeft()) {
            terminal.tell(
                "The output was closed by its reader, so the rest of the script was not run.");
          }
          view.summarise(result);
          return result.status() == Status.SUCCEEDED;
        });
  }

  /** Returns whether no problem was found. */
  boolean check(CheckCommand check, Map<String, String> variables, Supplier<Session> sessions) {
    return on(sessions, session -> check.run(session, variables, terminal, run));
  }

  private boolean on(Supplier<Session> sessions, Predicate<Session> work) {
    try {
      Session session = sessions.get();
      try {
        succeeded = work.test(session);
        session.transactions().rollbackIfOpen();
      } finally {
        // Closing may wait for other processes' statements, which a signal need not.
        finished.countDown();
        run.close(session);
      }
    } catch (PenstockException e) {
      run.report(e);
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
    if (session.transactions().hasUncommittedWork()) {
      run.report(SqlErrors.neverCommitted());
    }
    return !session.transactions().hasUncommittedWork();
  }

  private void onSignal(Runnable cancel) {
    Runtime.getRuntime()
        .addShutdownHook(new Thread(() -> cancelAndExit(cancel), "penstock-signal"));
  }

  private void cancelAndExit(Runnable cancel) {
    if (finished.getCount() == 0) {
      return;
    }
    cancel.run();
    terminal.tell("Cancelling...");
    Uninterruptibles.awaitUninterruptibly(finished);
    Runtime.getRuntime().halt(succeeded ? 0 : 1);
  }
}
