package dev.penstock.store;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.concurrent.atomic.AtomicReference;
import org.h2.mvstore.DataUtils;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.MVStoreException;
import org.h2.store.fs.FileBaseDefault;
import org.jspecify.annotations.Nullable;

/**
 * Stands between H2 and its file, and lets nothing more through once a read has failed.
 *
 * <p>H2 gives up after a failed write, but goes on after a failed read. One in the middle of a
 * commit makes it throw away the log of what is left to do, and it would then save half of the
 * transaction. Cut off, the file is as after a crash, which {@link H2Recovery} mends.
 */
// Reads and writes at a position need no lock here, and a lock would make threads take turns.
@SuppressWarnings("UnsynchronizedOverridesSynchronized")
final class FusedChannel extends FileBaseDefault {
  private final FileChannel real;
  private final AtomicReference<MVStoreException> panic;
  private volatile @Nullable IOException failure;

  private FusedChannel(FileChannel real, AtomicReference<MVStoreException> panic) {
    this.real = real;
    this.panic = panic;
  }

  /** Fits one to a store that has just been opened, unless that is in memory. */
  @SuppressWarnings("unchecked")
  static void fit(MVStore store) {
    Object file = store.getFileStore();
    if (file == null) {
      return;
    }
    H2Field channel = H2Field.of(file.getClass(), "fileChannel");
    // MVStore.panic would close the store there and then, under whatever locks the reader holds.
    AtomicReference<MVStoreException> panic =
        (AtomicReference<MVStoreException>)
            requireNonNull(H2Field.of(MVStore.class, "panicException").get(store));
    channel.set(file, new FusedChannel((FileChannel) requireNonNull(channel.get(file)), panic));
  }

  private FileChannel intact() throws IOException {
    IOException earlier = failure;
    if (earlier != null) {
      throw earlier;
    }
    return real;
  }

  @Override
  public int read(ByteBuffer into, long position) throws IOException {
    try {
      return intact().read(into, position);
    } catch (IOException e) {
      failure = e;
      panic.compareAndSet(
          null, DataUtils.newMVStoreException(DataUtils.ERROR_READING_FAILED, "Reading failed", e));
      throw e;
    }
  }

  @Override
  public int write(ByteBuffer bytes, long position) throws IOException {
    return intact().write(bytes, position);
  }

  @Override
  public void force(boolean metaData) throws IOException {
    intact().force(metaData);
  }

  @Override
  protected void implTruncate(long size) throws IOException {
    intact().truncate(size);
  }

  @Override
  public long size() throws IOException {
    return real.size();
  }

  @Override
  protected void implCloseChannel() throws IOException {
    real.close();
  }
}
