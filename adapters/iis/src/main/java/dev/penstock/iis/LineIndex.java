package dev.penstock.iis;

import dev.penstock.api.bytes.Separators;
import java.util.Arrays;
import java.util.BitSet;

/**
 * Where the lines of a block are, and the values on them. Runs of spaces and tabs separate values.
 * Blank lines are left out, so a line's position here is not its number in the file.
 */
final class LineIndex {
  private static final long BLANKS = 1L << ' ' | 1L << '\t' | 1L << '\r' | 1L << '\n' | 1L;

  private static final int LINES_AT_ONCE = 64;

  private final Separators separators = new Separators();
  private byte[] bytes = new byte[0];
  private int blockEnd;

  // For each line, the place before each of its values and then one after the last.
  private int[] bounds = new int[0];
  // Whether more than one blank may stand between a value and the bound after it.
  private boolean loose;
  private int[] firstValues = new int[0];
  private int[] widths = new int[0];
  private int[] breaksBefore = new int[0];
  private final BitSet directives = new BitSet();
  private int lineCount;
  private int breaks;
  private int breaksBeforeOverlong;

  void index(Block block) {
    scan(block);
    if (!isAscii() && blankByteOrderMarks()) {
      scan(block);
    }
  }

  byte[] bytes() {
    return bytes;
  }

  /** True only if no byte of the block is past ASCII. */
  boolean isAscii() {
    return separators.isAscii();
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

  /** The first line from this one on that starts with #, or -1. */
  int nextDirective(int line) {
    return directives.nextSetBit(line);
  }

  int start(int line, int field) {
    return bounds[firstValues[line] + field] + 1;
  }

  int end(int line, int field) {
    int end = bounds[firstValues[line] + field + 1];
    while (loose && isBlank(bytes[end - 1])) {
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
      int start = bounds[value++] + 1;
      bounds[kept++] = start - 1;
      int end = bytes[start] == '"' ? Quotes.end(bytes, start, lineEnd) : -1;
      if (end >= 0 && (end == lineEnd || isBlank(bytes[end]))) {
        while (bounds[value] < end) {
          value++;
        }
      }
    }
    bounds[kept] = bounds[last];
    widths[line] = kept - first;
  }

  long retainedBytes() {
    return (long) Integer.BYTES * (bounds.length + 3L * widths.length);
  }

  private void scan(Block block) {
    bytes = block.bytes();
    blockEnd = block.end();
    separators.findBlanks(bytes, block.start(), blockEnd);
    bounds = separators.places();
    loose = false;
    directives.clear();
    lineCount = 0;
    breaks = 0;
    breaksBeforeOverlong = -1;
    // A NUL ends the last line, so that no loop need look out for the end of the block.
    byte displaced = bytes[blockEnd];
    bytes[blockEnd] = 0;
    for (int first = 0; first < separators.count() - 1; ) {
      int next = takeLine(first);
      first = takeLinesLike(next, next - first);
    }
    bytes[blockEnd] = displaced;
  }

  /** Takes the line after a bound, and gives the bound before the next line. */
  private int takeLine(int first) {
    byte[] text = bytes;
    int start = bounds[first] + 1;
    int last = first + 1;
    while (!Block.endsLine(text[bounds[last]])) {
      last++;
    }
    int end = bounds[last];
    int width = closeGaps(first, last);
    if (width > 0) {
      addLine(first, width);
    }
    if (end - start > Block.LONGEST_LINE && breaksBeforeOverlong < 0) {
      breaksBeforeOverlong = breaks;
    }
    breaks += text[end] == 0 ? 0 : 1;
    return text[end] == '\r' && text[end + 1] == '\n' ? last + 1 : last;
  }

  /**
   * Most lines have as many bounds as the one before, end as it does, and have one space between
   * values. This guesses so for some lines, and then checks them all in one loop.
   */
  private int takeLinesLike(int first, int stride) {
    byte[] text = bytes;
    int[] places = bounds;
    int returns = places[first] > 0 && text[places[first] - 1] == '\r' && stride > 1 ? 1 : 0;
    int most = Math.min(LINES_AT_ONCE, (separators.count() - 1 - first) / stride);
    int lines = 0;
    int last = first;
    while (lines < most
        && text[places[last + stride]] == '\n'
        && (returns == 0 || text[places[last + stride] - 1] == '\r')) {
      lines++;
      last += stride;
    }
    if (places[last] - places[first] <= Block.LONGEST_LINE
        && arePlain(first, last, lines, returns)) {
      for (int line = first; line < last; line += stride) {
        addLine(line, stride - returns);
        breaks++;
      }
      return last;
    }
    int next = first;
    while (next < last) {
      next = takeLine(next);
    }
    return next;
  }

  /** Whether the lines' ends account for every bound that is no space, or that follows another. */
  private boolean arePlain(int first, int last, int lines, int returns) {
    byte[] text = bytes;
    int[] places = bounds;
    int signs = 0;
    for (int next = first + 1; next <= last; next++) {
      signs += text[places[next]];
    }
    int adjacent = 0;
    for (int next = first; next < last; next++) {
      adjacent += (places[next + 1] - places[next] - 2) >>> 31;
    }
    int belowSpace = ' ' * (last - first) - signs;
    return adjacent == lines * returns
        && belowSpace == lines * (' ' - '\n' + returns * (' ' - '\r'));
  }

  /** Drops the bounds that lead to no value, or that are no blanks. Gives the line's width. */
  private int closeGaps(int first, int last) {
    int kept = first;
    int before = bounds[first];
    for (int next = first + 1; next <= last; next++) {
      int at = bounds[next];
      if (isBlank(bytes[at])) {
        if (at > before + 1) {
          bounds[kept++] = before;
        }
        before = at;
      }
    }
    if (kept > first) {
      bounds[kept] = bounds[last];
      loose |= kept < last;
    }
    return kept - first;
  }

  private void addLine(int first, int width) {
    if (lineCount == widths.length) {
      int size = Math.max(64, 2 * lineCount);
      firstValues = Arrays.copyOf(firstValues, size);
      widths = Arrays.copyOf(widths, size);
      breaksBefore = Arrays.copyOf(breaksBefore, size);
    }
    if (bytes[bounds[first] + 1] == '#') {
      directives.set(lineCount);
    }
    firstValues[lineCount] = first;
    widths[lineCount] = width;
    breaksBefore[lineCount++] = breaks;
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
