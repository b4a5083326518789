package dev.penstock.csv;

import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import dev.penstock.api.bytes.TextBuffer;
import dev.penstock.api.bytes.Words;

/**
 * One column's values in a buffer, each just as commons-csv would write it and with the sign that
 * follows it. A value that needs an escape or a guard is left out. The separator must be one of the
 * usual ones, which no number or date holds.
 */
final class PlainFields {
  /** How far past a field's start a copy may reach, even if the field is shorter. */
  static final int SLACK = 2 * Long.BYTES;

  private static final int LEFT_OUT = -1;

  private final TextBuffer text = new TextBuffer();
  private final char separator;
  private int[] starts = new int[0];
  private int[] ends = new int[0];

  PlainFields(char separator) {
    this.separator = separator;
  }

  /** Takes some rows of a vector, in place of those before, and numbers them from 0. */
  void take(Vector values, int first, int rows, boolean mustQuote) {
    if (starts.length < rows) {
      starts = new int[rows];
      ends = new int[rows];
    }
    text.setSize(0);
    if (values.type().kind() == Type.Kind.VARCHAR) {
      takeTexts(values, first, rows, mustQuote);
    } else {
      takeOthers(values, first, rows, mustQuote || values.type().kind() == Type.Kind.VARBINARY);
    }
    text.reserve(SLACK);
  }

  /** The most bytes that all the fields can need where they are copied to. */
  int room() {
    return text.size();
  }

  /** Copies a field and a separator, and gives where they end; or -1 if it was left out. */
  int copyTo(byte[] out, int at, int row) {
    int start = starts[row];
    if (start == LEFT_OUT) {
      return LEFT_OUT;
    }
    int length = ends[row] - start;
    if (length <= SLACK) {
      Words.set(out, at, Words.get(text.bytes(), start));
      Words.set(out, at + Long.BYTES, Words.get(text.bytes(), start + Long.BYTES));
    } else {
      System.arraycopy(text.bytes(), start, out, at, length);
    }
    return at + length;
  }

  private void takeOthers(Vector values, int first, int rows, boolean leavesOut) {
    for (int row = 0; row < rows; row++) {
      starts[row] = text.size();
      if (!values.isNull(first + row)) {
        if (leavesOut) {
          starts[row] = LEFT_OUT;
        } else {
          text.append(values, first + row);
        }
      }
      text.append(separator);
      ends[row] = text.size();
    }
  }

  private void takeTexts(Vector values, int first, int rows, boolean mustQuote) {
    for (int row = 0; row < rows; row++) {
      if (values.isNull(first + row)) {
        starts[row] = text.size();
        text.append(separator);
      } else {
        starts[row] =
            appendText(
                values.bytes(first + row),
                values.start(first + row),
                values.length(first + row),
                mustQuote);
      }
      ends[row] = text.size();
    }
  }

  /** Copies while it checks, after a quote that may go unused. Gives the field's start. */
  private int appendText(byte[] bytes, int start, int length, boolean mustQuote) {
    if (length == 0 || !isPlainStart(bytes[start] & 0xFF) || bytes[start + length - 1] == ' ') {
      return LEFT_OUT;
    }
    text.reserve(length + SLACK);
    byte[] out = text.bytes();
    int body = text.size() + 1;
    long separators = 0;
    long oddities = 0;
    int last = length - Long.BYTES;
    if (last < 0) {
      // The bytes past the end become a letter.
      long word = Words.first(bytes, start, length) | ('a' * Words.ONES) << (length * Byte.SIZE);
      Words.set(out, body, word);
      separators = separators(word);
      oddities = oddities(word);
    } else {
      int done = 0;
      do {
        int near = Math.min(done, last);
        int far = Math.min(done + Long.BYTES, last);
        long one = Words.get(bytes, start + near);
        long other = Words.get(bytes, start + far);
        Words.set(out, body + near, one);
        Words.set(out, body + far, other);
        separators |= separators(one) | separators(other);
        oddities |= oddities(one) | oddities(other);
        done += 2 * Long.BYTES;
      } while (done < length);
    }
    if ((oddities & Words.HIGH_BITS) != 0) {
      return LEFT_OUT;
    }
    int quotes = mustQuote ? 1 : Long.signum((separators & Words.HIGH_BITS) >>> 1);
    out[body - 1] = '"';
    out[body + length] = '"';
    out[body + length + quotes] = (byte) separator;
    text.setSize(body + length + quotes + 1);
    return body - quotes;
  }

  private long separators(long word) {
    return Words.anyBelow(word ^ (separator * Words.ONES), 1);
  }

  private static long oddities(long word) {
    return Words.anyBelow(word ^ ('"' * Words.ONES), 1) | Words.anyBelow(word, ' ');
  }

  /** No sign of a formula or a comment, nor the first byte of any space or byte-order mark. */
  private static boolean isPlainStart(int first) {
    return first < 0x80
        ? first > '#' && first != '=' && first != '+' && first != '-' && first != '@'
        : first != 0xC2 && (first < 0xE1 || first > 0xE3) && first != 0xEF;
  }
}
