package dev.penstock.store;

import java.sql.Connection;
import java.sql.SQLException;
import org.h2.jdbc.JdbcConnection;

/** An H2 database that this process has open, in a file or in memory. */
final class OpenDatabase implements Database {
  private static final int LOCK_TIMEOUT_MILLIS = 10_000;

  private final String url;

  // H2 closes a database with its last connection.
  private final Connection anchor;

  OpenDatabase(String name) throws SQLException {
    // H2's own shutdown hook would close the database under a statement that is rolling back.
    this.url = "jdbc:h2:" + name + ";DB_CLOSE_ON_EXIT=FALSE;TRACE_LEVEL_FILE=0";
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
        url + ";LOCK_TIMEOUT=" + LOCK_TIMEOUT_MILLIS, null, "penstock", "", false);
  }

  @Override
  public Connection connect() throws SQLException {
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
