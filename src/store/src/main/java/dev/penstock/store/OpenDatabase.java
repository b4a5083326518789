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
    try (anchor) {
      if (!Catalog.texts(anchor, MOSTLY_UNUSED).isEmpty()) {
        // Copies what is in use to a new file, forces that to disk, and renames it over the old.
        Transaction.execute(anchor, "SHUTDOWN COMPACT");
      }
    } catch (SQLException e) {
      // Every commit is already on disk, and the next open repairs the rest.
    }
  }
}
