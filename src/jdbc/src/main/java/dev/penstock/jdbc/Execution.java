package dev.penstock.jdbc;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.PenstockException;
import dev.penstock.engine.run.Activity;
import dev.penstock.jdbc.backend.Backend;
import dev.penstock.jdbc.backend.Deadline;
import dev.penstock.jdbc.backend.ListedPages;
import dev.penstock.jdbc.backend.Pages;
import dev.penstock.sql.listing.Listing;
import java.sql.BatchUpdateException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.avatica.AvaticaStatement;
import org.jspecify.annotations.Nullable;

/** Runs SQL for one JDBC statement, and holds what came of it. */
final class Execution {
  private final PenstockConnection connection;
  private final AvaticaStatement owner;
  private final boolean scrolls;
  private volatile Activity activity = new Activity();
  private @Nullable StreamResultSet result;
  private @Nullable StreamResultSet keys;
  private long updateCount = -1;
  private int warningsCleared;
  private volatile boolean closed;

  /** The command of a call. Making it is part of the call, so a cancel meanwhile is not lost. */
  interface Work {
    Backend.Command command() throws SQLException;
  }

  Execution(PenstockConnection connection, AvaticaStatement owner, boolean scrolls) {
    this.scrolls = scrolls;
    this.connection = connection;
    this.owner = owner;
    connection.executions().add(this);
  }

  /** True if the outcome is a result set. */
  synchronized boolean run(Work work, Backend.Expect expect) throws SQLException {
    begin();
    Backend.Command command = work.command();
    int seconds = owner.getQueryTimeout();
    int mostBytes = owner.getMaxFieldSize();
    Backend.Wishes wishes =
        new Backend.Wishes(expect, owner.getLargeMaxRows(), owner.getFetchSize());
    Backend.Answer answer =
        Errors.get(
            () ->
                Deadline.within(
                    seconds, activity, () -> connection.backend.run(command, wishes, activity)));
    keep(answer, seconds, mostBytes);
    return result != null;
  }

  synchronized ResultSet list(Function<Activity, Pages> listing) throws SQLException {
    begin();
    keep(new Backend.Answer(Errors.get(() -> listing.apply(activity)), -1), 0, 0);
    return requireNonNull(result);
  }

  private void keep(Backend.Answer answer, int seconds, int mostBytes) throws SQLException {
    updateCount = answer.count();
    Pages rows = answer.rows();
    if (rows != null && updateCount >= 0) {
      keepKeys(rows, seconds);
    } else if (rows != null) {
      Pages cut = CutPages.of(rows, mostBytes);
      result =
          open(
              scrolls
                  ? new ScrollCursor(cut, activity, seconds)
                  : new BufferCursor(cut, activity, seconds));
    }
  }

  private void keepKeys(Pages generated, int seconds) {
    try {
      keys = open(new BufferCursor(generated, activity, seconds));
    } catch (SQLException closedMeanwhile) {
      // Nobody can ask for them now, but the caller must still hear which rows stand.
    }
  }

  private StreamResultSet open(RowCursor rows) throws SQLException {
    try {
      return new StreamResultSet(owner, rows);
    } catch (SQLException closedMeanwhile) {
      rows.close();
      throw closedMeanwhile;
    }
  }

  /** Those of the last run. With none, a result that has no columns. */
  synchronized ResultSet keys() throws SQLException {
    if (keys == null) {
      keys =
          open(new BufferCursor(new ListedPages(new Listing(List.of(), List.of())), activity, 0));
    }
    return keys;
  }

  synchronized long[] runBatch(List<Backend.Command> entries) throws SQLException {
    begin();
    int seconds = owner.getQueryTimeout();
    Backend.Counts counts =
        Errors.get(() -> connection.backend.runBatch(entries, seconds, activity));
    Pages generated = counts.keys();
    if (generated != null) {
      keepKeys(generated, seconds);
    }
    long[] kept = counts.kept().stream().mapToLong(Long::longValue).toArray();
    PenstockException failure = counts.failure();
    if (failure != null) {
      throw new BatchUpdateException(
          failure.getMessage(), failure.code().sqlState(), 0, kept, failure);
    }
    return kept;
  }

  private void begin() throws SQLException {
    // In this order, a close from another thread either is seen here or cancels the new activity.
    activity = new Activity();
    if (owner.isClosed()) {
      connection.checkOpen();
      throw Errors.closed("statement");
    }
    discardResult();
    discardKeys();
    warningsCleared = 0;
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

  private synchronized void discardKeys() {
    if (keys != null) {
      keys.discard();
    }
    keys = null;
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

  /** Stops whatever is running, and waits for its call to end. */
  void close() {
    closed = true;
    cancel();
    discardResult();
    discardKeys();
    connection.executions().remove(this);
  }
}
