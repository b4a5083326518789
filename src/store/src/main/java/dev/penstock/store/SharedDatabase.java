package dev.penstock.store;

import dev.penstock.engine.EngineErrors;
import dev.penstock.engine.run.Activity;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A workspace's database file. H2 lets one process open it, so whichever holds the lock file is the
 * owner and serves the others. A guest keeps no connection between statements, which lets it find
 * the next owner, or become it, with each one.
 */
final class SharedDatabase implements Database {
  // For an owner that is opening or closing the database, and serves nobody meanwhile.
  private static final Duration PATIENCE = Duration.ofMinutes(2);
  private static final long RETRY_MILLIS = 40;
  private static final String COMPACTION_REQUEST = "compact";

  // One for each folder: closing a second channel to the lock file would give up the lock.
  private static final Map<Path, SharedDatabase> IN_USE = new HashMap<>();

  private final Path folder;
  private int users;
  private @Nullable FileChannel lockFile;
  private @Nullable Ownership ownership;

  private record Ownership(OpenDatabase database, GuestServer server) {}

  private SharedDatabase(Path folder) {
    this.folder = folder;
  }

  static SharedDatabase use(Path realFolder) {
    SharedDatabase database;
    synchronized (IN_USE) {
      database = IN_USE.computeIfAbsent(realFolder, SharedDatabase::new);
    }
    synchronized (database) {
      database.users++;
    }
    return database;
  }

  @Override
  public Connection connect(Supplier<Activity> user) throws SQLException {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    int silences = 0;
    while (silences < OwnerLine.MOST_SILENCES && System.nanoTime() - deadline < 0) {
      user.get().checkCancelled();
      try {
        Ownership owned = ownIfFree();
        if (owned != null) {
          return owned.database().connect(user);
        }
        Optional<String> owner = GuestServer.urlOfOwner(folder);
        Optional<Connection> asGuest =
            owner.isPresent() ? OwnerLine.open(owner.get(), user) : Optional.empty();
        if (asGuest.isPresent()) {
          return asGuest.get();
        }
        Thread.sleep(RETRY_MILLIS);
      } catch (SocketTimeoutException e) {
        silences++;
      } catch (IOException e) {
        throw Workspace.unusable(folder, e);
      } catch (InterruptedException e) {
        throw EngineErrors.CANCELLED.error("the wait for the workspace was interrupted.", "", e);
      }
    }
    throw StoreErrors.WORKSPACE_UNUSABLE.error(
        "another process holds the workspace " + folder + " and does not answer.",
        "Resume that process if it is suspended, or end it. A workspace can be shared only on one machine.");
  }

  private synchronized @Nullable Ownership ownIfFree() throws IOException, SQLException {
    if (ownership != null) {
      return ownership;
    }
    if (lockFile == null || !lockFile.isOpen()) {
      lockFile =
          FileChannel.open(
              folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    }
    FileLock lock = tryLock(lockFile);
    if (lock == null) {
      return null;
    }
    OpenDatabase database = null;
    try {
      database = new OpenDatabase(name());
      ownership = new Ownership(database, serve(database));
    } catch (SQLException e) {
      if (e.getErrorCode() != org.h2.api.ErrorCode.DATABASE_ALREADY_OPEN_1) {
        throw e;
      }
    } finally {
      if (ownership == null) {
        Optional.ofNullable(database).ifPresent(OpenDatabase::close);
        lock.release();
      }
    }
    return ownership;
  }

  private String name() {
    return "file:" + folder.resolve("main");
  }

  private GuestServer serve(OpenDatabase database) throws IOException {
    return new GuestServer(folder, name(), database, this::afterGuest);
  }

  /** Only the owner can compact. A guest leaves a file that asks for it, and knocks. */
  @Override
  public void compact(Activity activity) throws SQLException {
    Path request = folder.resolve(COMPACTION_REQUEST);
    long deadline = System.nanoTime() + LockWaits.LONGEST.toNanos();
    try (Closeable unused = () -> Files.deleteIfExists(request)) {
      Files.write(request, new byte[0]);
      while (true) {
        connect(() -> activity).close();
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(RETRY_MILLIS));
        compactIfAsked();
        if (!Files.exists(request)) {
          // The owner takes the request as it begins, and lets nobody in until it is done.
          connect(() -> activity).close();
          return;
        }
        if (System.nanoTime() - deadline > 0) {
          throw StoreErrors.TABLE_BUSY.error(
              "the workspace cannot be compacted while a statement, a result or a transaction is open on it.",
              "Try again when they have ended.");
        }
      }
    } catch (IOException e) {
      throw Workspace.unusable(folder, e);
    }
  }

  private void afterGuest() {
    try {
      compactIfAsked();
    } catch (SQLException | IOException e) {
      // H2 keeps the old file. The guest sees that it is no smaller.
    }
  }

  private synchronized void compactIfAsked() throws SQLException, IOException {
    Ownership owned = ownership;
    File request = folder.resolve(COMPACTION_REQUEST).toFile();
    if (owned == null || users == 0 || !request.exists()) {
      return;
    }
    try {
      owned.database().compactIfIdle(() -> owned.server().closeIfIdle() && request.delete());
    } finally {
      if (owned.server().isClosed()) {
        ownership = new Ownership(owned.database(), serve(owned.database()));
      }
    }
  }

  private static @Nullable FileLock tryLock(FileChannel file) throws IOException {
    try {
      return file.tryLock();
    } catch (OverlappingFileLockException e) {
      // Another class loader of this JVM is the owner, and we are its guest like any other.
      return null;
    }
  }

  @Override
  public synchronized void close() {
    if (--users > 0) {
      return;
    }
    // While the guests finish, a new user in this process may join them, and keep the database.
    while (ownership != null && users == 0 && !ownership.server().closeIfIdle()) {
      try {
        wait(RETRY_MILLIS);
      } catch (InterruptedException e) {
        ownership.server().close();
      }
    }
    if (users > 0) {
      return;
    }
    if (ownership != null) {
      ownership.database().close();
      ownership = null;
    }
    try {
      if (lockFile != null) {
        lockFile.close();
      }
    } catch (IOException e) {
      throw Workspace.unusable(folder, e);
    }
  }
}
