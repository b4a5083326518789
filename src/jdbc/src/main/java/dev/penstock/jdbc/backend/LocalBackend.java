package dev.penstock.jdbc.backend;

import dev.penstock.engine.EngineErrors;
import dev.penstock.engine.run.Activity;
import dev.penstock.parser.ParsedStatement;
import dev.penstock.sql.session.Session;
import dev.penstock.sql.statement.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A session in this process. */
public record LocalBackend(Session session) implements Backend {
  @Override
  public Facts facts() {
    return new Facts("", true, session.folder().isPresent());
  }

  @Override
  public int prepare(SqlText sql) {
    return only(sql).parameterCount();
  }

  private static ParsedStatement only(SqlText sql) {
    if (sql.statements().size() != 1) {
      throw DriverErrors.WRONG_CALL.error(
          "a PreparedStatement takes one statement, not " + sql.statements().size() + ".",
          "Prepare each by itself.");
    }
    return sql.statements().get(0);
  }

  @Override
  public Optional<Description> describe(SqlText sql) {
    return session
        .describe(only(sql))
        .map(query -> new Description(query.columns(), query.parameters()));
  }

  /** Whether the last statement of the text gives rows. */
  public static boolean givesRows(SqlText sql) {
    List<ParsedStatement> statements = sql.statements();
    return !statements.isEmpty() && statements.get(statements.size() - 1).returnsRows();
  }

  @Override
  public Answer run(Command command, Wishes wishes, Activity activity) {
    boolean givesRows = givesRows(command.sql());
    if (wishes.expect() != Expect.EITHER && givesRows != (wishes.expect() == Expect.ROWS)) {
      throw DriverErrors.WRONG_CALL.error(
          givesRows
              ? "this statement gives rows, not a count."
              : "this statement gives no rows, so it was not run.",
          givesRows ? "Use executeQuery or execute." : "Use executeUpdate or execute.");
    }
    Outcome outcome = runAll(command, activity);
    return outcome instanceof Outcome.Rows rows
        ? new Answer(new FlowPages(rows.stream(), wishes.maxRows()), -1)
        : new Answer(null, ((Outcome.Done) outcome).rowCount());
  }

  private Outcome runAll(Command command, Activity activity) {
    Outcome outcome = new Outcome.Done(0, "");
    for (ParsedStatement statement : command.sql().statements()) {
      if (outcome instanceof Outcome.Rows earlier) {
        // It may yet fail.
        earlier.stream().drain();
      }
      outcome = session.execute(statement, command.values(), activity);
    }
    return outcome;
  }

  @Override
  public Counts runBatch(List<Command> entries, int seconds, Activity activity) {
    boolean keepsEarlier = session.inTransaction();
    List<Long> counts = new ArrayList<>();
    try {
      session.atomically(
          activity,
          () ->
              entries.forEach(
                  entry ->
                      counts.add(
                          Deadline.within(seconds, activity, () -> count(entry, activity)))));
      return new Counts(counts, null);
    } catch (RuntimeException | Error problem) {
      return new Counts(
          keepsEarlier ? counts : List.of(), EngineErrors.explain("the driver", problem));
    }
  }

  private long count(Command entry, Activity activity) {
    if (entry.sql().statements().stream().anyMatch(ParsedStatement::returnsRows)) {
      throw DriverErrors.WRONG_CALL.error("a batch cannot hold a query.", "Use executeQuery.");
    }
    return ((Outcome.Done) runAll(entry, activity)).rowCount();
  }

  @Override
  public Pages list(Question question, Activity activity) {
    return new ListedPages(session.list(activity, question::answer));
  }

  @Override
  public void apply(Switch change) {
    switch (change) {
      case AUTO_COMMIT_ON, AUTO_COMMIT_OFF ->
          session.setAutoCommit(change == Switch.AUTO_COMMIT_ON);
      case READ_ONLY_ON, READ_ONLY_OFF -> session.setReadOnly(change == Switch.READ_ONLY_ON);
      case COMMIT, ROLLBACK -> session.end(change == Switch.COMMIT);
    }
  }

  @Override
  public void close() {
    session.close();
  }
}
