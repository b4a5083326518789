package dev.penstock.json;

import dev.penstock.api.records.TextWindow;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Steps through the lines of a stream, knowing the byte offset of each. */
final class ByteLines {
  private final InputStream in;
  private final int limit;
  private byte[] bytes = new byte[32 << 10];
  private long base;
  private int start;
  private int end;
  private int next;
  private int filled;
  private long number;

  /** Starts on a stream that stands at this offset of its file, after so many line ends. */
  ByteLines(InputStream in, long offset, long linesBefore, int limit) {
    this.in = in;
    this.base = offset;
    this.number = linesBefore;
    this.limit = limit;
  }

  /** The offset after the current line and its line end, where a later read could resume. */
  long nextOffset() {
    return base + next;
  }

  /** The number of the current line, from 1. */
  long number() {
    return number;
  }

  /** The current line, without its line feed. It is valid until the next step. */
  ByteBuffer line() {
    return ByteBuffer.wrap(bytes, start, end - start);
  }

  /** Passes over the rest of a line, and says whether another starts before this offset. */
  boolean skipToLineBefore(long offset) throws IOException {
    while (nextOffset() < offset && (next < filled || fill())) {
      if (bytes[next++] == '\n') {
        number++;
        return nextOffset() < offset;
      }
    }
    return false;
  }

  /** Moves to the next line, if there is one. */
  boolean advance() throws IOException {
    number++;
    int length = 0;
    while (true) {
      int at = next + length;
      while (at < filled && bytes[at] != '\n') {
        at++;
      }
      length = at - next;
      if (length > limit) {
        throw TextWindow.tooLong(limit);
      }
      boolean ended = at < filled;
      if (ended || !fill()) {
        start = next;
        end = start + length;
        next = ended ? end + 1 : end;
        return ended || length > 0;
      }
    }
  }

  private boolean fill() throws IOException {
    if (next > 0) {
      System.arraycopy(bytes, next, bytes, 0, filled - next);
      base += next;
      filled -= next;
      next = 0;
    } else if (filled == bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.min(2 * bytes.length, limit + 1));
    }
    int count = in.read(bytes, filled, Math.min(bytes.length - filled, 64 << 10));
    filled += Math.max(count, 0);
    return count >= 0;
  }
}
