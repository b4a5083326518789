package dev.penstock.api.internal;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Writes a file, and has the disk take a large one while the rest is still being made. Closing it
 * leaves the channel open.
 */
public final class WriteBehind extends OutputStream {
  private static final long BYTES_BETWEEN_FORCES = 16 << 20;

  private final FileChannel channel;
  private final OutputStream out;
  private long unforced;
  private CompletableFuture<?> forcing = CompletableFuture.completedFuture(null);
  // The system reports a failed write to one force only, so it must be kept for the last.
  private volatile @Nullable IOException failure;

  public WriteBehind(FileChannel channel) {
    this.channel = channel;
    this.out = Channels.newOutputStream(channel);
  }

  @Override
  public void write(int value) throws IOException {
    out.write(value);
  }

  @Override
  public void write(byte[] bytes, int start, int length) throws IOException {
    out.write(bytes, start, length);
    unforced += length;
    if (unforced >= BYTES_BETWEEN_FORCES && forcing.isDone()) {
      unforced = 0;
      forcing = CompletableFuture.runAsync(this::forceSoFar, WriteBehind::startThread);
    }
  }

  private static void startThread(Runnable work) {
    Thread thread = new Thread(work, "penstock-disk");
    thread.setDaemon(true);
    thread.start();
  }

  private void forceSoFar() {
    try {
      channel.force(false);
    } catch (IOException e) {
      failure = e;
    }
  }

  /** Waits for the work in the background, whatever came of it. */
  public void awaitDisk() {
    forcing.join();
  }

  /** Puts all that was written on the disk. */
  public void force() throws IOException {
    awaitDisk();
    IOException earlier = failure;
    if (earlier != null) {
      throw earlier;
    }
    channel.force(true);
  }
}
