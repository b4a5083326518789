package dev.penstock.store;

import dev.penstock.engine.run.Activity;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.function.Supplier;
import org.h2.jdbc.JdbcConnection;

/** An H2 database that this process has open, in a file or in memory. */
final class OpenDatabase implements Database {
  // H2's own shutdown hook would close the database under a statement that is rolling back. Its
  // statistics are gathered inside a commit, where they could meet a lock or a dropped table.
  private static final String SETTINGS =
      ";DB_CLOSE_ON_EXIT=FALSE;TRACE_LEVEL_FILE=0;ANALYZE_AUTO=0";

  private final String url;

  // H2 closes a database with its last connection.
  private final Connection anchor;

  OpenDatabase(String name) throws SQLException {
    this.url = "jdbc:h2:" + name + SETTINGS;
    this.anchor = connectTo(url);
    try {
      Catalog.setUp(anchor);
    } catch (SQLException e) {
      close();
      throw e;
    }
  }

  static Connection connectTo(String url) throws SQLException {
    return new JdbcConnection(
        url + ";LOCK_TIMEOUT=" + LockWaits.LONGEST.toMillis(), null, "penstock", "", false);
  }

  @Override
  public Connection connect(Supplier<Activity> user) throws SQLException {
    return connectTo(url);
  }

  @Override
  public void close() {
    try {
      anchor.close();
    } catch (SQLException e) {
      // Every commit is already on disk, and the next open repairs the rest.
    }
  }
}
