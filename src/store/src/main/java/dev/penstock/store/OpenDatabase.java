package dev.penstock.store;

import dev.penstock.engine.run.Activity;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;
import org.h2.message.DbException;
import org.h2.mvstore.MVStore;

/** An H2 database that this process has open, in a file or in memory. */
final class OpenDatabase implements Database {
  // H2's own shutdown hook would close the database under a statement that is rolling back. Its
  // statistics are gathered inside a commit, where they could meet a lock or a dropped table.
  // In the legacy mode, an identity column goes on past the numbers that it is given.
  private static final String SETTINGS =
      ";DB_CLOSE_ON_EXIT=FALSE;TRACE_LEVEL_FILE=0;ANALYZE_AUTO=0;MODE=LEGACY";

  // H2 never writes over a page, so a load with scattered keys leaves many dead copies of each.
  private static final String MOSTLY_UNUSED =
      """
      SELECT 1 FROM information_schema.settings
      HAVING max(CASE setting_name WHEN 'info.FILE_SIZE' THEN CAST(setting_value AS BIGINT) END) > 16e6
        AND max(CASE setting_name WHEN 'info.FILL_RATE' THEN CAST(setting_value AS INT) END)
          * max(CASE setting_name WHEN 'info.CHUNKS_FILL_RATE' THEN CAST(setting_value AS INT) END)
          < 25 * 100
      """;

  private final String url;

  // H2 closes a database with its last connection.
  private Connection anchor;

  OpenDatabase(String name) throws SQLException {
    this.url = urlOf(name);
    this.anchor = open(url);
    try {
      Catalog.setUp(anchor);
    } catch (SQLException e) {
      close();
      throw e;
    }
  }

  static String urlOf(String name) {
    return "jdbc:h2:" + name + SETTINGS;
  }

  /** Opens the database, for as long as this connection lasts. */
  static Connection open(String url) throws SQLException {
    JdbcConnection first = (JdbcConnection) connectTo(url);
    MVStore file = fileOf((SessionLocal) first.getSession());
    // H2's background writers queue up pages in memory, and can outlive a failure of one of them.
    // Zero waits for them to stop. Below zero, H2's internal commits do not each write the file.
    file.setAutoCommitDelay(0);
    file.setAutoCommitDelay(-1);
    FusedChannel.fit(file);
    if (H2Recovery.finishCommits(first)) {
      first.close();
      return open(url);
    }
    return first;
  }

  private static MVStore fileOf(SessionLocal session) {
    return session.getDatabase().getStore().getMvStore();
  }

  static Connection connectTo(String url) throws SQLException {
    return new JdbcConnection(
        url + ";LOCK_TIMEOUT=" + LockWaits.LONGEST.toMillis(), null, "penstock", "", false);
  }

  /**
   * Whether H2 has given up on the file, as when memory ran out. If so it is shut down, to be
   * opened anew. The connection must then be left alone: a rollback or a close could spin for ever.
   */
  static boolean hasCrashed(Connection connection) {
    if (!(((JdbcConnection) connection).getSession() instanceof SessionLocal session)
        || session.isClosed()) {
      return false;
    }
    MVStore file = fileOf(session);
    if (file.getPanicException() == null && !file.isClosed()) {
      return false;
    }
    session.getDatabase().shutdownImmediately();
    return true;
  }

  /** Why H2 has given up on the file, if it has. What it throws afterwards may not say. */
  static Optional<SQLException> crashOf(Connection connection) {
    return ((JdbcConnection) connection).getSession() instanceof SessionLocal session
            && !session.isClosed()
        ? Optional.ofNullable(fileOf(session).getPanicException()).map(DbException::toSQLException)
        : Optional.empty();
  }

  @Override
  public synchronized Connection connect(Supplier<Activity> user) throws SQLException {
    reopenIfCrashed();
    return connectTo(url);
  }

  synchronized void reopenIfCrashed() throws SQLException {
    if (hasCrashed(anchor)) {
      anchor = open(url);
    }
  }

  /** Only a file has room to give back, and {@link SharedDatabase} sees to that. */
  @Override
  public void compact(Activity activity) {}

  /**
   * Compacts the file if no connection is open, and holds new ones off meanwhile.
   *
   * @param clear holds off other processes too, and says whether it could
   */
  synchronized void compactIfIdle(BooleanSupplier clear) throws SQLException {
    if (Catalog.texts(anchor, "SELECT 1 FROM information_schema.sessions").size() > 1
        || !clear.getAsBoolean()) {
      return;
    }
    try (Connection last = anchor) {
      Transaction.execute(last, "SHUTDOWN COMPACT");
    } finally {
      anchor = open(url);
    }
  }

  @Override
  public synchronized void close() {
    if (hasCrashed(anchor)) {
      return;
    }
    try (Connection last = anchor) {
      if (!Catalog.texts(last, MOSTLY_UNUSED).isEmpty()) {
        // Copies what is in use to a new file, forces that to disk, and renames it over the old.
        Transaction.execute(last, "SHUTDOWN COMPACT");
      }
    } catch (SQLException e) {
      // Every commit is already on disk, and the next open repairs the rest.
    }
  }
}
