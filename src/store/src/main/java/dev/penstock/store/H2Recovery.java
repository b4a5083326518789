package dev.penstock.store;

import java.sql.Connection;
import java.sql.SQLException;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;
import org.h2.message.DbException;
import org.h2.mvstore.MVStoreException;
import org.h2.mvstore.tx.UnfinishedCommits;

/** Does what H2 leaves undone when it opens a file after a crash. */
public final class H2Recovery {
  private H2Recovery() {}

  /**
   * Finishes any commit that was cut short, if this connection has just opened an H2 file. It then
   * returns true, and the file must be opened again: H2 has already read its list of tables, which
   * such a commit may have changed.
   */
  public static boolean finishCommits(Connection first) throws SQLException {
    if (!(first instanceof JdbcConnection h2 && h2.getSession() instanceof SessionLocal session)) {
      return false;
    }
    org.h2.engine.Database database = session.getDatabase();
    try {
      return database.getSessionCount() == 1
          && !database.isReadOnly()
          && UnfinishedCommits.finish(database.getStore().getTransactionStore());
    } catch (MVStoreException e) {
      database.shutdownImmediately();
      throw DbException.toSQLException(e);
    }
  }
}
