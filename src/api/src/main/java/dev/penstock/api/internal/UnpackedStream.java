package dev.penstock.api.internal;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

/** The content of a packed file, refused once it has grown as only a made-up file does. */
public final class UnpackedStream extends FilterInputStream {
  private static final long ALWAYS_ALLOWED_BYTES = 256L << 20;
  private static final long LARGEST_RATIO = 500;

  private final String name;
  private long allowed;

  public UnpackedStream(InputStream content, String name, long packedBytes) {
    super(content);
    this.name = name;
    this.allowed = allowance(packedBytes);
  }

  public static long allowance(long packedBytes) {
    return Math.max(ALWAYS_ALLOWED_BYTES, LARGEST_RATIO * packedBytes);
  }

  public static PenstockException tooLarge(String name) {
    return ErrorCode.TOO_LARGE.error(
        name + " unpacks to more than 256 MiB and " + LARGEST_RATIO + " times its size.",
        "If it is real data, unpack it first.");
  }

  @Override
  public int read() throws IOException {
    spend(1);
    return in.read();
  }

  @Override
  public int read(byte[] into, int start, int length) throws IOException {
    int count = in.read(into, start, length);
    spend(Math.max(count, 0));
    return count;
  }

  private void spend(int bytes) {
    allowed -= bytes;
    if (allowed < 0) {
      throw tooLarge(name);
    }
  }
}
