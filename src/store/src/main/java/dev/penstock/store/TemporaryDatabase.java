package dev.penstock.store;

import dev.penstock.engine.buffer.SpilledRows;
import dev.penstock.engine.run.Activity;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.function.Supplier;

/**
 * The database of one connection's temporary tables, in a file that has no name once it is open.
 */
final class TemporaryDatabase implements Database {
  private static final String ENDING = ".mv.db";
  // The file is deleted while it is open, and H2 must never make it anew.
  private static final String ONLY_THIS_FILE = ";IFEXISTS=TRUE";
  // No crash is recovered from, so old pages can be written over at once.
  private static final String SETTINGS = "SET CACHE_SIZE 8192; SET RETENTION_TIME 0";

  private final Path file;
  private final String url;
  private final Connection anchor;

  TemporaryDatabase() throws SQLException {
    try {
      file = Files.createTempFile("penstock-", ".tables" + ENDING);
    } catch (IOException e) {
      throw SpilledRows.failed(e);
    }
    String name = file.toAbsolutePath().toString();
    url =
        OpenDatabase.urlOf("file:" + name.substring(0, name.length() - ENDING.length()))
            + ONLY_THIS_FILE;
    try {
      // H2 would take what follows one for settings.
      if (name.contains(";")) {
        throw SpilledRows.failed(new IOException("its path has a semicolon"));
      }
      anchor = OpenDatabase.open(url);
    } finally {
      // The system keeps an open file until it is closed, or the process is killed.
      delete();
    }
    try {
      Transaction.execute(anchor, SETTINGS);
      Catalog.setUp(anchor);
    } catch (SQLException e) {
      close();
      throw e;
    }
  }

  @Override
  public synchronized Connection connect(Supplier<Activity> user) throws SQLException {
    if (OpenDatabase.hasCrashed(anchor) || anchor.isClosed()) {
      throw StoreErrors.TEMPORARY_LOST.error(
          "this connection's temporary tables were lost, since memory or the disk of "
              + file.getParent()
              + " ran out.",
          "Open another connection.");
    }
    return OpenDatabase.connectTo(url);
  }

  @Override
  public void compact(Activity activity) {}

  @Override
  public synchronized void close() {
    try {
      if (!OpenDatabase.hasCrashed(anchor)) {
        Transaction.execute(anchor, "SHUTDOWN IMMEDIATELY");
      }
    } catch (SQLException e) {
      // It is shut down already.
    }
    delete();
  }

  private void delete() {
    try {
      Files.deleteIfExists(file);
    } catch (IOException e) {
      // Windows may hold it until it is closed, and then this is called again.
    }
  }
}
