package dev.penstock.jdbc.backend;

import dev.penstock.api.PenstockException;
import dev.penstock.engine.run.Activity;
import dev.penstock.engine.run.Shelter;
import dev.penstock.parser.ParsedStatement;
import dev.penstock.sql.session.Session;
import dev.penstock.sql.statement.Outcome;
import dev.penstock.store.Home;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A session in this process. */
public final class LocalBackend implements Backend {
  private final Session session;
  private final Stragglers queries = new Stragglers();
  private final Stragglers changes = new Stragglers();

  public LocalBackend(Session session) {
    this.session = session;
  }

  public Session session() {
    return session;
  }

  @Override
  public Facts facts() {
    return new Facts("", true, session.workspace().folder().isPresent());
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
    ParsedStatement statement = only(sql);
    if (!statement.isQuery() && statement.parameterCount() > 0) {
      return session
          .parameterTypes(statement)
          .map(types -> new Description(List.of(), Set.of(), types));
    }
    return session
        .describe(statement)
        .map(query -> new Description(query.columns(), query.identities(), query.parameters()));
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
    if (outcome instanceof Outcome.Done done) {
      return new Answer(KeptPages.of(done.keys()), done.rowCount());
    }
    return new Answer(new FlowPages((Outcome.Rows) outcome, wishes.maxRows()), -1);
  }

  private Outcome runAll(Command command, Activity activity) {
    CommandRun statements = new CommandRun(command, activity);
    try {
      return command.sql().statements().stream().allMatch(ParsedStatement::isQuery)
          ? call(queries, activity, () -> statements.run(session))
          : change(activity, () -> statements.run(session));
    } catch (PenstockException e) {
      throw statements.explain(e);
    }
  }

  @Override
  public Counts runBatch(List<Command> entries, int seconds, Activity activity) {
    BatchRun batch = new BatchRun(entries, seconds, activity);
    try {
      return change(activity, () -> batch.run(session));
    } catch (PenstockException e) {
      return batch.failed(e);
    }
  }

  /** A change first waits for cancelled ones to be undone, since their locks could fail it. */
  private <T> T change(Activity activity, Supplier<T> work) {
    return call(
        changes,
        activity,
        () -> {
          changes.await(activity);
          return work.get();
        });
  }

  private static <T> T call(Stragglers stragglers, Activity activity, Supplier<T> work) {
    try {
      return Shelter.runWhileInDoubt(activity, work);
    } finally {
      stragglers.note(activity);
    }
  }

  @Override
  public Pages list(Question question, Activity activity) {
    return new ListedPages(session.list(activity, question::answer));
  }

  @Override
  public void apply(Switch change) {
    switch (change) {
      case AUTO_COMMIT_ON, AUTO_COMMIT_OFF ->
          session.transactions().setAutoCommit(change == Switch.AUTO_COMMIT_ON);
      case READ_ONLY_ON, READ_ONLY_OFF -> session.setReadOnly(change == Switch.READ_ONLY_ON);
      case COMMIT, ROLLBACK -> session.transactions().end(change == Switch.COMMIT);
    }
  }

  @Override
  public Home moveTo(@Nullable String catalog, @Nullable String schema, Activity activity) {
    return session.moveTo(catalog, schema, activity);
  }

  @Override
  public void close() {
    queries.await();
    changes.await();
    session.close();
  }
}
