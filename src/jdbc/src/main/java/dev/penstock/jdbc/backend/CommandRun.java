package dev.penstock.jdbc.backend;

import dev.penstock.api.PenstockException;
import dev.penstock.engine.EngineErrors;
import dev.penstock.engine.run.Activity;
import dev.penstock.parser.ParsedStatement;
import dev.penstock.sql.session.Session;
import dev.penstock.sql.statement.Outcome;
import java.util.Iterator;

/** Runs the statements of one command in turn. */
final class CommandRun {
  private final Backend.Command command;
  private final Activity activity;
  private volatile boolean hasChanged;

  CommandRun(Backend.Command command, Activity activity) {
    this.command = command;
    this.activity = activity;
  }

  /** Gives the outcome of the last. */
  Outcome run(Session session) {
    Outcome outcome = new Outcome.Done(0, "");
    Iterator<ParsedStatement> statements = command.sql().statements().iterator();
    while (statements.hasNext()) {
      if (outcome instanceof Outcome.Rows earlier) {
        // It may yet fail.
        earlier.stream().drain();
      }
      ParsedStatement statement = statements.next();
      activity.forecast().queue();
      outcome =
          session.execute(
              statement, command.values(), statements.hasNext() ? null : command.keys(), activity);
      hasChanged |= !statement.isQuery();
    }
    return outcome;
  }

  /** A stop says that nothing was changed, which holds only for the statement that it hit. */
  PenstockException explain(PenstockException failure) {
    return hasChanged && activity.isStopped()
        ? EngineErrors.adding(failure, " The statements before it in this call stand.")
        : failure;
  }
}
