package dev.penstock.iis;

import java.util.Arrays;

/**
 * Where the lines of a block are, and the values on them. Runs of spaces and tabs separate values.
 * Blank lines are left out, so a line's position here is not its number in the file.
 */
final class LineIndex {
  private static final int MASKS_AT_ONCE = 128;
  private static final long BLANKS = 1L << ' ' | 1L << '\t' | 1L << '\r' | 1L << '\n' | 1L;

  private final long[] lowBytes = new long[MASKS_AT_ONCE];
  private byte[] bytes = new byte[0];
  private int blockEnd;
  private boolean ascii;

  // A value ends before the blanks that lead to the next start. One more start follows the last.
  private int[] starts = new int[0];
  private int valueCount;

  private int[] firstValues = new int[0];
  private int[] widths = new int[0];
  private int[] breaksBefore = new int[0];
  private int lineCount;

  private int breaks;
  private int breaksBeforeOverlong;
  private int openLineStart;
  private int openLineValue;
  private int openValueStart;

  void index(Block block) {
    scan(block);
    if (!ascii && blankByteOrderMarks()) {
      scan(block);
    }
  }

  byte[] bytes() {
    return bytes;
  }

  /** True only if no byte of the block is past ASCII. */
  boolean isAscii() {
    return ascii;
  }

  int lineCount() {
    return lineCount;
  }

  /** The line breaks in the block, with CRLF as one. */
  int breaks() {
    return breaks;
  }

  int breaksBefore(int line) {
    return breaksBefore[line];
  }

  /** The breaks before the first line that is longer than the limit, or -1 if none is. */
  int breaksBeforeOverlong() {
    return breaksBeforeOverlong;
  }

  /** How many values a line has. */
  int width(int line) {
    return widths[line];
  }

  int start(int line, int field) {
    return starts[firstValues[line] + field];
  }

  int end(int line, int field) {
    int end = starts[firstValues[line] + field + 1];
    while (isBlank(bytes[end - 1])) {
      end--;
    }
    return end;
  }

  int lineEnd(int line) {
    return end(line, widths[line] - 1);
  }

  /** Whether CR or LF follows a line, rather than padding or the end of the file. */
  boolean isFinished(int line) {
    int at = lineEnd(line);
    while (at < blockEnd && !Block.endsLine(bytes[at])) {
      at++;
    }
    return at < blockEnd && bytes[at] != 0;
  }

  /** Makes one value of each stretch in double quotes. A quote that is never closed is data. */
  void joinQuoted(int line) {
    int first = firstValues[line];
    int last = first + widths[line];
    int lineEnd = lineEnd(line);
    int kept = first;
    for (int value = first; value < last; ) {
      int start = starts[value++];
      starts[kept++] = start;
      int end = bytes[start] == '"' ? Quotes.end(bytes, start, lineEnd) : -1;
      if (end >= 0 && (end == lineEnd || isBlank(bytes[end]))) {
        while (starts[value] < end) {
          value++;
        }
      }
    }
    starts[kept] = starts[last];
    widths[line] = kept - first;
  }

  long retainedBytes() {
    return (long) Integer.BYTES * (starts.length + 3L * widths.length);
  }

  private void scan(Block block) {
    bytes = block.bytes();
    blockEnd = block.end();
    ascii = true;
    valueCount = 0;
    lineCount = 0;
    breaks = 0;
    breaksBeforeOverlong = -1;
    openLineStart = block.start();
    openLineValue = 0;
    openValueStart = block.start();
    makeRoom(0);
    for (int at = block.start(); at < blockEnd; at += MASKS_AT_ONCE * ByteMasks.WIDTH) {
      int length = Math.min(blockEnd - at, MASKS_AT_ONCE * ByteMasks.WIDTH);
      int masks = (length + ByteMasks.WIDTH - 1) / ByteMasks.WIDTH;
      ascii &= ByteMasks.markLow(bytes, at, masks, lowBytes);
      lowBytes[masks - 1] &= -1L >>> (masks * ByteMasks.WIDTH - length);
      makeRoom(length);
      scanMasks(at, masks);
    }
    if (openValueStart < blockEnd) {
      starts[valueCount++] = openValueStart;
    }
    closeLine(blockEnd, valueCount);
    starts[valueCount] = blockEnd;
  }

  private void scanMasks(int start, int masks) {
    byte[] text = bytes;
    int[] found = starts;
    int count = valueCount;
    int valueStart = openValueStart;
    for (int mask = 0; mask < masks; mask++) {
      int base = start + mask * ByteMasks.WIDTH;
      for (long rest = lowBytes[mask]; rest != 0; rest &= rest - 1) {
        int at = base + Long.numberOfTrailingZeros(rest);
        byte value = text[at];
        if (value != ' ' && !isBlank(value)) {
          continue;
        }
        if (at > valueStart) {
          found[count++] = valueStart;
        }
        valueStart = at + 1;
        if (value != ' ' && value != '\t') {
          closeLine(at, count);
          boolean beforeFeed = at + 1 < blockEnd && text[at + 1] == '\n';
          if (value == '\n' || (value == '\r' && !beforeFeed)) {
            breaks++;
          }
        }
      }
    }
    valueCount = count;
    openValueStart = valueStart;
  }

  private void closeLine(int end, int valuesSoFar) {
    if (valuesSoFar > openLineValue) {
      firstValues[lineCount] = openLineValue;
      widths[lineCount] = valuesSoFar - openLineValue;
      breaksBefore[lineCount++] = breaks;
      openLineValue = valuesSoFar;
    }
    if (end - openLineStart > Block.LONGEST_LINE && breaksBeforeOverlong < 0) {
      breaksBeforeOverlong = breaks;
    }
    openLineStart = end + 1;
  }

  /** Makes sure that so many more bytes cannot overflow an array. */
  private void makeRoom(int length) {
    int most = length / 2 + ByteMasks.WIDTH;
    if (valueCount + most > starts.length) {
      starts = Arrays.copyOf(starts, 2 * (valueCount + most));
    }
    if (lineCount + most > widths.length) {
      int size = 2 * (lineCount + most);
      firstValues = Arrays.copyOf(firstValues, size);
      widths = Arrays.copyOf(widths, size);
      breaksBefore = Arrays.copyOf(breaksBefore, size);
    }
  }

  /** Any line can have one, since people join files end to end. True if some line did. */
  private boolean blankByteOrderMarks() {
    boolean found = false;
    for (int line = 0; line < lineCount; line++) {
      int at = start(line, 0);
      if (at + 3 <= blockEnd
          && bytes[at] == (byte) 0xEF
          && bytes[at + 1] == (byte) 0xBB
          && bytes[at + 2] == (byte) 0xBF) {
        Arrays.fill(bytes, at, at + 3, (byte) ' ');
        found = true;
      }
    }
    return found;
  }

  private static boolean isBlank(byte value) {
    return (value & 0xFF) <= ' ' && (BLANKS >>> value & 1) != 0;
  }
}
