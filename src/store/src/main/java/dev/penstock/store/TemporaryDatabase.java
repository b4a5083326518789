package dev.penstock.store;

import dev.penstock.engine.buffer.SpilledRows;
import dev.penstock.engine.run.Activity;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The database of one connection's temporary tables, in a file that has no name once it is open.
 */
final class TemporaryDatabase implements Database {
  private static final String ENDING = ".mv.db";
  // The file is deleted while it is open, and H2 must never make it anew.
  private static final String ONLY_THIS_FILE = ";IFEXISTS=TRUE";
  // No crash is recovered from, so old pages can be written over at once.
  private static final String SETTINGS = "SET CACHE_SIZE 8192; SET RETENTION_TIME 0";

  private final Path folder;
  private final Path file;
  private final String url;
  private @Nullable Connection anchor;

  TemporaryDatabase() throws SQLException {
    try {
      // H2 looks the name up for each connection, so nobody else may be able to put a link there.
      folder = Files.createTempDirectory("penstock-");
      file = Files.createFile(folder.resolve("temporary" + ENDING));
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
      // The system keeps an open file until it is closed, or the process is killed.
      delete(file);
      Transaction.execute(anchor, SETTINGS);
      Catalog.setUp(anchor);
    } catch (SQLException | RuntimeException e) {
      close();
      throw e;
    }
  }

  @Override
  public synchronized Connection connect(Supplier<Activity> user) throws SQLException {
    if (anchor == null || OpenDatabase.hasCrashed(anchor) || anchor.isClosed()) {
      throw StoreErrors.TEMPORARY_LOST.error(
          "this connection's temporary tables were lost, since memory or the disk of "
              + folder.getParent()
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
      if (anchor != null && !OpenDatabase.hasCrashed(anchor)) {
        Transaction.execute(anchor, "SHUTDOWN IMMEDIATELY");
      }
    } catch (SQLException e) {
      // It is shut down already.
    }
    delete(file);
    delete(folder);
  }

  private static void delete(Path path) {
    try {
      Files.deleteIfExists(path);
    } catch (IOException e) {
      // Windows may hold the file until it is closed, and then this is called again.
    }
  }
}
