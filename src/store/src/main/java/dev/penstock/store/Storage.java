package dev.penstock.store;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** Keeps the H2 table behind a stored table for as long as anyone uses it, and then drops it. */
final class Storage {
  private Storage() {}

  /**
   * Keeps the storage until the connection's transaction ends. A DELETE of nothing takes H2's
   * shared lock on the table, which holds off DROP and nothing else, and goes if the process dies.
   */
  static boolean hold(Connection connection, StoredTable table) throws SQLException {
    String lock = "DELETE FROM " + H2Dialect.table(table.storage()) + " WHERE FALSE";
    Transaction.execute(connection, lock);
    // H2 grants the lock even on a table that went meanwhile. This fails if it did.
    return Transaction.execute(connection, lock);
  }

  /** Drops these, and any that were still held at an earlier try. The connection auto-commits. */
  static void discard(Connection connection, List<String> unused) throws SQLException {
    for (String storage : unused) {
      if (!drop(connection, storage)) {
        Catalog.update(connection, "INSERT INTO penstock.discarded VALUES (?)", storage);
      }
    }
    for (String storage : Catalog.texts(connection, "SELECT storage FROM penstock.discarded")) {
      if (drop(connection, storage)) {
        Catalog.update(connection, "DELETE FROM penstock.discarded WHERE storage = ?", storage);
      }
    }
  }

  private static boolean drop(Connection connection, String storage) throws SQLException {
    try {
      Transaction.execute(connection, H2Dialect.dropTable(storage));
      return true;
    } catch (SQLException e) {
      if (LockWaits.metLock(e)) {
        return false;
      }
      throw e;
    }
  }
}
