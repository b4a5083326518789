package dev.penstock.iis;

import dev.penstock.api.bytes.Separators;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** A reused buffer that is filled from a stream with whole lines. */
final class Block {
  /** IIS itself writes at most 64 KB. */
  static final int LONGEST_LINE = 1 << 20;

  // The JDK reads through a native buffer. One of this size stays in the processor's cache.
  private static final int LARGEST_READ = 64 << 10;
  private static final int READ_AHEAD = 4 << 10;

  private InputStream source = InputStream.nullInputStream();
  private byte[] bytes = new byte[Separators.OVERREACH];
  private int start;
  private int end;
  private int filled;

  /** Starts on a stream whose first byte begins a line. */
  void open(InputStream stream) {
    source = stream;
    start = 0;
    end = 0;
    filled = 0;
  }

  /** Moves on to the lines that begin in the next so many bytes. False if there are none. */
  boolean next(int length) throws IOException {
    System.arraycopy(bytes, end, bytes, 0, filled - end);
    filled -= end;
    fill(length);
    start = 0;
    end = lineStart(length, length + LONGEST_LINE + 2);
    return end > 0;
  }

  /**
   * Takes the lines that begin in a range of a seekable file, however far the last one runs. False
   * if the file ends before the range does.
   */
  boolean load(LogFile file, long from, long to) throws IOException {
    // Whether a line begins at a position depends on the byte before it.
    int lead = from == 0 ? 0 : 1;
    int length = Math.toIntExact(to - from) + lead;
    open(file.textFrom(from - lead));
    fill(length);
    start = lead == 0 ? 0 : lineStart(lead, length);
    end = start >= length ? start : lineStart(length, length + LONGEST_LINE + 2);
    return filled >= length;
  }

  /** The buffer, with room for {@link Separators#OVERREACH} past {@link #end}. */
  byte[] bytes() {
    return bytes;
  }

  int start() {
    return start;
  }

  int end() {
    return end;
  }

  /** NUL is among these because IIS pads a log with it, and then starts a new header. */
  static boolean endsLine(byte value) {
    return value == '\n' || value == '\r' || value == 0;
  }

  /** The first start of a line from a position on; failing that, the limit or the stream's end. */
  private int lineStart(int from, int limit) throws IOException {
    for (int at = from; at < limit; at++) {
      if (at >= filled) {
        fill(at + READ_AHEAD);
        if (at >= filled) {
          return filled;
        }
      }
      if (endsLine(bytes[at - 1]) && !(bytes[at - 1] == '\r' && bytes[at] == '\n')) {
        return at;
      }
    }
    return Math.min(limit, filled);
  }

  private void fill(int wanted) throws IOException {
    while (filled < wanted) {
      int length = Math.min(wanted - filled, LARGEST_READ);
      int needed = filled + length + Separators.OVERREACH;
      if (needed > bytes.length) {
        bytes = Arrays.copyOf(bytes, Math.max(wanted, needed) + LARGEST_READ);
      }
      int count = source.read(bytes, filled, length);
      if (count < 0) {
        // A live log may grow after this, but the rest of its line must not become a new one.
        source = InputStream.nullInputStream();
        return;
      }
      filled += count;
    }
  }
}
