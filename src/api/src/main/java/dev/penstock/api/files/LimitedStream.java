package dev.penstock.api.files;

import java.io.IOException;
import java.io.InputStream;

/** The first so many bytes of a stream. */
final class LimitedStream extends InputStream {
  private final InputStream in;
  private long left;

  LimitedStream(InputStream in, long limit) {
    this.in = in;
    this.left = limit;
  }

  @Override
  public int read() throws IOException {
    int value = left > 0 ? in.read() : -1;
    left -= value < 0 ? 0 : 1;
    return value;
  }

  @Override
  public int read(byte[] into, int start, int length) throws IOException {
    int count = left > 0 || length == 0 ? in.read(into, start, (int) Math.min(length, left)) : -1;
    left -= Math.max(count, 0);
    return count;
  }

  @Override
  public long skip(long bytes) throws IOException {
    long count = in.skip(Math.min(bytes, left));
    left -= count;
    return count;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
