package dev.penstock.jdbc;

import dev.penstock.api.PenstockException;
import dev.penstock.engine.EngineErrors;
import dev.penstock.engine.run.Activity;
import dev.penstock.parser.Parameter;
import dev.penstock.parser.ParsedStatement;
import dev.penstock.sql.statement.Outcome;
import java.sql.BatchUpdateException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.apache.calcite.avatica.AvaticaStatement;
import org.jspecify.annotations.Nullable;

/** Runs SQL for one JDBC statement, and holds what came of it. */
final class Execution {
  private final PenstockConnection connection;
  private final AvaticaStatement owner;
  private volatile Activity activity = new Activity();
  private @Nullable StreamResultSet result;
  private long updateCount = -1;
  private int warningsCleared;
  private volatile boolean closed;

  /** One statement with the values of its parameters. */
  record Step(ParsedStatement statement, List<Parameter> values) {}

  /** The steps of a call. Making them is part of it, so a cancel during the parse is not lost. */
  interface Work {
    List<Step> steps() throws SQLException;
  }

  /** What the caller's choice of method says that the SQL is. */
  enum Expect {
    ROWS,
    COUNT,
    EITHER
  }

  Execution(PenstockConnection connection, AvaticaStatement owner) {
    this.connection = connection;
    this.owner = owner;
    connection.executions().add(this);
  }

  /** Runs the steps in order and keeps the outcome of the last. True if that is a result set. */
  synchronized boolean run(Work work, Expect expect) throws SQLException {
    begin();
    List<Step> steps = work.steps();
    boolean returnsRows = !steps.isEmpty() && steps.get(steps.size() - 1).statement().returnsRows();
    if (expect != Expect.EITHER && returnsRows != (expect == Expect.ROWS)) {
      throw Errors.of(
          Errors.WRONG_CALL.error(
              returnsRows
                  ? "this statement gives rows, not a count."
                  : "this statement gives no rows, so it was not run.",
              returnsRows ? "Use executeQuery or execute." : "Use executeUpdate or execute."));
    }
    int seconds = owner.getQueryTimeout();
    long maxRows = owner.getLargeMaxRows();
    Outcome outcome = Errors.get(() -> within(seconds, activity, () -> runAll(steps)));
    if (outcome instanceof Outcome.Rows rows) {
      BufferCursor cursor = new BufferCursor(rows.stream(), activity, maxRows, seconds);
      try {
        result = new StreamResultSet(owner, cursor);
      } catch (SQLException closedMeanwhile) {
        cursor.close();
        throw closedMeanwhile;
      }
    } else {
      updateCount = ((Outcome.Done) outcome).rowCount();
    }
    return result != null;
  }

  private Outcome runAll(List<Step> steps) {
    Outcome outcome = new Outcome.Done(0, "");
    for (Step step : steps) {
      if (outcome instanceof Outcome.Rows earlier) {
        // It may yet fail.
        earlier.stream().drain();
      }
      outcome = connection.session.execute(step.statement(), step.values(), activity);
    }
    return outcome;
  }

  /** A batch is one transaction, unless the connection has one open. */
  synchronized long[] runBatch(List<List<Step>> entries) throws SQLException {
    begin();
    int seconds = owner.getQueryTimeout();
    boolean keepsEarlier = connection.session.inTransaction();
    LongStream.Builder counts = LongStream.builder();
    try {
      connection.session.atomically(
          activity,
          () ->
              entries.forEach(steps -> counts.add(within(seconds, activity, () -> count(steps)))));
      return counts.build().toArray();
    } catch (RuntimeException | Error problem) {
      PenstockException e = EngineErrors.explain("the driver", problem);
      throw new BatchUpdateException(
          e.getMessage(),
          e.code().sqlState(),
          0,
          keepsEarlier ? counts.build().toArray() : new long[0],
          e);
    }
  }

  private long count(List<Step> steps) {
    if (steps.stream().anyMatch(step -> step.statement().returnsRows())) {
      throw Errors.WRONG_CALL.error("a batch cannot hold a query.", "Use executeQuery.");
    }
    return ((Outcome.Done) runAll(steps)).rowCount();
  }

  private void begin() throws SQLException {
    // In this order, a close from another thread either is seen here or cancels the new activity.
    activity = new Activity();
    if (owner.isClosed()) {
      throw connection.isClosed() ? Errors.connectionClosed() : Errors.closed("statement");
    }
    discardResult();
    warningsCleared = 0;
  }

  /** Does the work, and stops the statement if it takes longer than this. Zero is no limit. */
  static <T extends @Nullable Object> T within(int seconds, Activity activity, Supplier<T> work) {
    if (seconds == 0) {
      return work.get();
    }
    Runnable stop =
        () ->
            activity.stop(
                EngineErrors.TIMED_OUT.error(
                    "the statement took more than " + seconds + " s.",
                    "Raise the query time-out."));
    // The JDK's own timer thread is a daemon, and forgets a deadline once its future is complete.
    CompletableFuture<Boolean> deadline =
        new CompletableFuture<Boolean>().completeOnTimeout(true, seconds, TimeUnit.SECONDS);
    CompletableFuture<Void> stopping = deadline.thenRun(stop);
    try {
      return work.get();
    } finally {
      stopping.cancel(false);
      deadline.cancel(false);
    }
  }

  /** Never blocks, so it can be called while another thread is running the statement. */
  void cancel() {
    activity.cancel();
  }

  synchronized @Nullable ResultSet result() {
    return result;
  }

  synchronized long updateCount() {
    return updateCount;
  }

  synchronized void discardResult() {
    if (result != null) {
      result.discard();
    }
    result = null;
    updateCount = -1;
  }

  synchronized @Nullable SQLWarning warnings() {
    return Errors.chain(activity.warnings().stream().skip(warningsCleared).toList());
  }

  synchronized void clearWarnings() {
    warningsCleared = activity.warnings().size();
  }

  boolean isClosed() {
    return closed;
  }

  /** Stops whatever is running, and waits until it has let go of everything. */
  void close() {
    closed = true;
    cancel();
    discardResult();
    connection.executions().remove(this);
  }
}
