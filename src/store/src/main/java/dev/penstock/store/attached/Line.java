package dev.penstock.store.attached;

import dev.penstock.engine.run.Activity;
import dev.penstock.engine.run.Threads;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** An open connection to an attached database, whose calls end when the statement is cancelled. */
final class Line implements AutoCloseable {
  private static final Duration CANCEL_PATIENCE = Duration.ofSeconds(2);
  private static final Duration CANCEL_PAUSE = Duration.ofMillis(50);
  private static final int SELF_WAIT_SECONDS = 5;

  final Connection connection;
  final Dialect dialect;
  final Wording wording;
  private final Set<Statement> statements = ConcurrentHashMap.newKeySet();
  private volatile Activity activity;
  private volatile @Nullable Activity busyFor;
  private @Nullable String address;
  private @Nullable String twin;

  /** Calls to the driver. */
  interface Work<T> {
    T on(Line line) throws SQLException;
  }

  private Line(Connection connection, Dialect dialect, Wording wording, Activity activity) {
    this.connection = connection;
    this.dialect = dialect;
    this.wording = wording;
    this.activity = activity;
  }

  static Line over(Connection connection, Wording wording, Activity activity) throws SQLException {
    try {
      Line line = new Line(connection, Dialects.of(connection.getMetaData()), wording, activity);
      line.watch(activity);
      for (String setting : line.dialect.settings()) {
        line.execute(setting);
      }
      return line;
    } catch (SQLException | RuntimeException e) {
      connection.close();
      throw e;
    }
  }

  /** Names the statement that now uses the line. */
  void workFor(Activity statement) {
    if (statement != activity) {
      activity = statement;
      watch(statement);
    }
  }

  private void watch(Activity statement) {
    statement.onCancel(
        () -> {
          if (busyFor == statement) {
            aside(() -> interrupt(statement));
          }
        });
  }

  /** Asks the server to stop, and hangs up on one that does not. */
  private void interrupt(Activity cancelled) {
    long deadline = System.nanoTime() + CANCEL_PATIENCE.toNanos();
    aside(
        () -> {
          while (busyFor == cancelled && System.nanoTime() - deadline < 0) {
            quietly(line -> line.dialect.cancel(connection, List.copyOf(statements)));
            LockSupport.parkNanos(CANCEL_PAUSE.toNanos());
          }
        });
    while (busyFor == cancelled && System.nanoTime() - deadline < 0) {
      LockSupport.parkNanos(CANCEL_PAUSE.toNanos());
    }
    if (busyFor == cancelled) {
      hangUp();
    }
  }

  void checkCancelled() {
    activity.checkCancelled();
  }

  /** Does the work, and words any failure for the user. */
  <T> T call(Work<T> work) {
    Activity outer = busyFor;
    busyFor = activity;
    try {
      activity.checkCancelled();
      return work.on(this);
    } catch (SQLException e) {
      activity.checkCancelled();
      if (twin != null && dialect.lockWaits().orElseThrow().isTimeOut().test(Wording.root(e))) {
        throw wording.selfWait(twin, SELF_WAIT_SECONDS);
      }
      throw wording.explain(e);
    } finally {
      busyFor = outer;
    }
  }

  /** What tells this database from others, if a wait for its locks could be endless. */
  Optional<String> address() throws SQLException {
    Optional<Dialect.LockWaits> waits = dialect.lockWaits();
    if (address == null && waits.isPresent()) {
      address = valueOf(waits.get().address());
    }
    return Optional.ofNullable(address);
  }

  /** Bounds the waits for locks, since the transaction holds some under that other name. */
  boolean beware(String name) throws SQLException {
    if (twin == null) {
      execute(
          String.format(Locale.ROOT, dialect.lockWaits().orElseThrow().limit(), SELF_WAIT_SECONDS));
      twin = name;
    }
    return true;
  }

  /** Goes back to a savepoint, which in PostgreSQL also undoes settings. */
  void rollBackTo(Savepoint savepoint) throws SQLException {
    connection.rollback(savepoint);
    twin = null;
  }

  /** The one value that a query gives. */
  String valueOf(String sql) throws SQLException {
    try (Statement query = plain();
        ResultSet row = query.executeQuery(sql)) {
      row.next();
      return String.valueOf(row.getString(1));
    }
  }

  /** A statement that is sent as it is written. The caller closes it. */
  Statement plain() throws SQLException {
    Statement statement = watched(connection.createStatement());
    dialect.sendAsWritten(statement);
    return statement;
  }

  PreparedStatement prepare(String sql) throws SQLException {
    return watched(connection.prepareStatement(sql));
  }

  /** One that gives back these columns of the rows that it inserts. */
  PreparedStatement prepare(String sql, String[] keys) throws SQLException {
    return watched(connection.prepareStatement(sql, keys));
  }

  private <T extends Statement> T watched(T statement) throws SQLException {
    for (Statement earlier : List.copyOf(statements)) {
      if (earlier.isClosed()) {
        statements.remove(earlier);
      }
    }
    statements.add(statement);
    return statement;
  }

  /** Runs SQL to its end, since a later part may yet fail, and returns the rows that it changed. */
  long execute(String sql) throws SQLException {
    try (Statement statement = plain()) {
      if (dialect instanceof SqliteDialect) {
        // Its execute would run only the first of several statements.
        return statement.executeUpdate(sql);
      }
      long changed = 0;
      for (boolean rows = statement.execute(sql); ; rows = statement.getMoreResults()) {
        int count = rows ? 0 : statement.getUpdateCount();
        changed += Math.max(0, count);
        if (count < 0 || !dialect.hasMoreResults()) {
          return changed;
        }
      }
    }
  }

  /** Ends the connection without reading what the server is still sending. */
  void hangUp() {
    quietly(
        line -> {
          connection.abort(Runnable::run);
          return true;
        });
  }

  /** Undoes what was not committed, which some drivers would commit on closing. */
  @Override
  public void close() {
    quietly(
        line -> {
          try (connection) {
            if (!connection.isClosed() && !connection.getAutoCommit()) {
              connection.rollback();
            }
          }
          return true;
        });
  }

  private void quietly(Work<?> work) {
    try {
      work.on(this);
    } catch (SQLException | RuntimeException e) {
      // The server ends a broken connection's transaction by itself.
    }
  }

  static void aside(Runnable work) {
    Threads.start("penstock-database", work);
  }
}
