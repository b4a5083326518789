package dev.penstock.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A name that one holder in all the processes of a workspace can have. It is a lock on one byte of
 * a file, so the system frees it when its process dies.
 */
public final class RunLock implements AutoCloseable {
  private static final long POSITIONS = 1L << 48;

  // Closing any channel on a file drops all of the process's locks on it, so there is only one.
  private static final Map<Path, LockFile> OPEN = new HashMap<>();

  private final Runnable release;

  private record LockFile(FileChannel channel, Set<Long> held) {}

  private RunLock(Runnable release) {
    this.release = release;
  }

  /** Empty if somebody has it. The workspace must exist, or be in memory. */
  public static Optional<RunLock> tryTake(Workspace workspace, String name) {
    if (workspace.folder().isEmpty()) {
      Set<String> names = workspace.namesHeldInMemory;
      return names.add(name)
          ? Optional.of(new RunLock(() -> names.remove(name)))
          : Optional.empty();
    }
    return tryLock(workspace.folder().orElseThrow(), name, /* shared= */ false);
  }

  static boolean isHeld(Workspace workspace, String name) {
    if (workspace.folder().isEmpty()) {
      return workspace.namesHeldInMemory.contains(name);
    }
    synchronized (OPEN) {
      Optional<RunLock> probe = tryLock(workspace.folder().orElseThrow(), name, /* shared= */ true);
      probe.ifPresent(RunLock::close);
      return probe.isEmpty();
    }
  }

  private static Optional<RunLock> tryLock(Path folder, String name, boolean shared) {
    long position =
        Math.floorMod(
            UUID.nameUUIDFromBytes(name.getBytes(UTF_8)).getLeastSignificantBits(), POSITIONS);
    synchronized (OPEN) {
      try {
        Path path = folder.toRealPath().resolve("runs.lock");
        LockFile file = open(path);
        FileLock lock =
            file.held().contains(position) ? null : tryByte(file.channel(), position, shared);
        if (lock == null) {
          closeIfUnused(path, file);
          return Optional.empty();
        }
        file.held().add(position);
        return Optional.of(new RunLock(() -> release(path, file, lock)));
      } catch (IOException e) {
        throw Workspace.unusable(folder, e);
      }
    }
  }

  private static @Nullable FileLock tryByte(FileChannel channel, long position, boolean shared)
      throws IOException {
    try {
      return channel.tryLock(position, 1, shared);
    } catch (OverlappingFileLockException heldUnderAnotherClassLoader) {
      return null;
    }
  }

  private static LockFile open(Path path) throws IOException {
    LockFile file = OPEN.get(path);
    if (file == null) {
      file =
          new LockFile(
              FileChannel.open(
                  path,
                  StandardOpenOption.CREATE,
                  StandardOpenOption.READ,
                  StandardOpenOption.WRITE),
              new HashSet<>());
      OPEN.put(path, file);
    }
    return file;
  }

  private static void release(Path path, LockFile file, FileLock lock) {
    synchronized (OPEN) {
      try {
        file.held().remove(lock.position());
        lock.release();
        closeIfUnused(path, file);
      } catch (IOException e) {
        throw Workspace.unusable(path, e);
      }
    }
  }

  private static void closeIfUnused(Path path, LockFile file) throws IOException {
    if (file.held().isEmpty()) {
      OPEN.remove(path);
      file.channel().close();
    }
  }

  @Override
  public void close() {
    release.run();
  }
}
