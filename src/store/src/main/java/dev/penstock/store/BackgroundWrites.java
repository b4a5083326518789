package dev.penstock.store;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;
import org.h2.message.DbException;
import org.h2.mvstore.FileStore;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.MVStoreException;
import org.h2.util.Utils;
import org.jspecify.annotations.Nullable;

/**
 * Lets H2 write one set of a load's pages while the load fills the next.
 *
 * <p>H2's own background writers queue up many sets in memory, and its CHECKPOINT does not wait for
 * them. This stands in their place for one transaction, which ends it before its checkpoint. No
 * other session could do so, and so a write is put off only while there is no other.
 */
final class BackgroundWrites extends ThreadPoolExecutor {
  // The connection that keeps the database open, and the transaction's.
  private static final int SESSIONS_WHEN_ALONE = 2;

  private static final int WRITES_BETWEEN_FORCES = 8;
  private static final H2Field EXECUTOR = H2Field.of(FileStore.class, "serializationExecutor");

  private final org.h2.engine.Database database;
  private final MVStore file;
  private int writes;
  private CompletableFuture<?> last = CompletableFuture.completedFuture(null);

  private BackgroundWrites(org.h2.engine.Database database) {
    // On a thread of H2's group, a failure is left for the load's own thread to act on.
    super(
        0,
        1,
        1,
        TimeUnit.SECONDS,
        new LinkedBlockingQueue<>(),
        work -> Utils.createBackgroundThread("penstock-pages", work));
    this.database = database;
    this.file = database.getStore().getMvStore();
  }

  /** Begins, if this is the only session at work on a file that this process owns. */
  static Optional<BackgroundWrites> begin(Connection connection) throws SQLException {
    if (!(((JdbcConnection) connection).getSession() instanceof SessionLocal session)) {
      return Optional.empty();
    }
    BackgroundWrites writes = new BackgroundWrites(session.getDatabase());
    if (!writes.file.isPersistent() || !writes.isAlone()) {
      return Optional.empty();
    }
    writes.install(writes);
    return Optional.of(writes);
  }

  private boolean isAlone() {
    return database.getSessionCount() == SESSIONS_WHEN_ALONE;
  }

  /** H2 calls this under its store's lock, once it has chosen the pages. */
  @Override
  public Future<?> submit(Runnable write) {
    last.exceptionally(alreadyKnownToTheStore -> null).join();
    last =
        isAlone()
            ? CompletableFuture.runAsync(write, this).thenRunAsync(this::forceNowAndThen, this)
            : CompletableFuture.runAsync(write, Runnable::run);
    return last;
  }

  /** Leaves the commit less to wait for. The system reports a failed write to one force only. */
  private void forceNowAndThen() {
    if (++writes % WRITES_BETWEEN_FORCES == 0) {
      try {
        file.getFileStore().sync();
      } catch (MVStoreException e) {
        file.panic(e);
      }
    }
  }

  /** Waits until all is written, and throws if some of it failed. H2 then writes as before. */
  void end() throws SQLException {
    try {
      install(null);
    } finally {
      shutdown();
    }
  }

  private void install(@Nullable BackgroundWrites writer) throws SQLException {
    try {
      file.executeFilestoreOperation(() -> EXECUTOR.set(file.getFileStore(), writer));
    } catch (MVStoreException | DbException e) {
      throw DbException.toSQLException(e);
    }
  }
}
