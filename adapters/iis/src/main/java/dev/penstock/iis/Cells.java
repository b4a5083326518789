package dev.penstock.iis;

import java.util.Arrays;

/**
 * The values of lines that blanks do not divide, copied out with their quoting undone. Rows are
 * added one at a time, and a value that is not set is absent.
 */
final class Cells {
  private byte[] bytes = new byte[0];
  private int length;
  private int[] starts = new int[0];
  private int[] ends = new int[0];
  private int width;
  private int rowStart;

  void clear(int valuesPerRow) {
    width = valuesPerRow;
    rowStart = -width;
    length = 0;
  }

  /** Adds the row of a line, whose values together are no longer than it is. */
  void addRow(int lineLength) {
    rowStart += width;
    if (rowStart + width > starts.length) {
      starts = Arrays.copyOf(starts, 2 * (rowStart + width));
      ends = Arrays.copyOf(ends, starts.length);
    }
    if (length + lineLength >= bytes.length) {
      bytes = Arrays.copyOf(bytes, 2 * (length + lineLength));
    }
    Arrays.fill(starts, rowStart, rowStart + width, Run.ABSENT);
  }

  void set(int field, byte[] from, int start, int end) {
    starts[rowStart + field] = length;
    System.arraycopy(from, start, bytes, length, end - start);
    length += end - start;
    ends[rowStart + field] = length;
  }

  /** Leaves the value absent if it is empty or a dash. */
  void setIfLogged(int field, byte[] from, int start, int end) {
    if (end > start + 1 || (end > start && from[start] != '-')) {
      set(field, from, start, end);
    }
  }

  /** Drops each escape in a value that stands before a quote or before {@code escaped}. */
  void unescape(int field, char escape, char escaped) {
    int kept = starts[rowStart + field];
    if (kept == Run.ABSENT) {
      return;
    }
    int end = ends[rowStart + field];
    int at = kept;
    while (at < end) {
      if (bytes[at] == escape
          && at + 1 < end
          && (bytes[at + 1] == '"' || bytes[at + 1] == escaped)) {
        at++;
      }
      bytes[kept++] = bytes[at++];
    }
    ends[rowStart + field] = kept;
  }

  byte[] bytes() {
    return bytes;
  }

  int start(int row, int field) {
    return starts[row * width + field];
  }

  int end(int row, int field) {
    return ends[row * width + field];
  }

  long retainedBytes() {
    return bytes.length + 2L * Integer.BYTES * starts.length;
  }
}
