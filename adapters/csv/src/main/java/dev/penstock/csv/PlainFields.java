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
  private static final int LEFT_OUT = -1;

  private final TextBuffer text = new TextBuffer();
  private final char separator;
  private int[] starts = new int[0];
  private int[] ends = new int[0];

  PlainFields(char separator) {
    this.separator = separator;
  }

  /** Takes the first rows of a vector, in place of those before. */
  void take(Vector values, int rows, boolean mustQuote) {
    if (starts.length < rows) {
      starts = new int[rows];
      ends = new int[rows];
    }
    text.truncate(0);
    if (values.type().kind() == Type.Kind.VARCHAR) {
      takeTexts(values, rows, mustQuote);
    } else {
      takeOthers(values, rows, mustQuote || values.type().kind() == Type.Kind.VARBINARY);
    }
  }

  /** Appends a field and a separator, unless it was left out. */
  boolean appendTo(TextBuffer out, int row) {
    if (starts[row] == LEFT_OUT) {
      return false;
    }
    out.append(text.bytes(), starts[row], ends[row] - starts[row]);
    return true;
  }

  private void takeOthers(Vector values, int rows, boolean leavesOut) {
    for (int row = 0; row < rows; row++) {
      starts[row] = text.size();
      if (!values.isNull(row)) {
        if (leavesOut) {
          starts[row] = LEFT_OUT;
        } else {
          text.append(values, row);
        }
      }
      text.append(separator);
      ends[row] = text.size();
    }
  }

  private void takeTexts(Vector values, int rows, boolean mustQuote) {
    for (int row = 0; row < rows; row++) {
      starts[row] =
          values.isNull(row)
              ? text.size()
              : appendText(values.bytes(row), values.start(row), values.length(row), mustQuote);
      text.append(separator);
      ends[row] = text.size();
    }
  }

  /** Gives the field's start. It always has an opening quote in front, which may go unused. */
  private int appendText(byte[] bytes, int start, int length, boolean mustQuote) {
    if (length == 0 || !isPlainStart(bytes[start] & 0xFF) || bytes[start + length - 1] == ' ') {
      return LEFT_OUT;
    }
    long separators = 0;
    long oddities = 0;
    int last = start + length - Long.BYTES;
    if (last < start) {
      // The bytes past the end become a letter.
      long word = Words.first(bytes, start, length) | ('a' * Words.ONES) << (length * Byte.SIZE);
      separators = separators(word);
      oddities = oddities(word);
    } else {
      for (int at = start; at < start + length; at += 2 * Long.BYTES) {
        long one = Words.get(bytes, Math.min(at, last));
        long other = Words.get(bytes, Math.min(at + Long.BYTES, last));
        separators |= separators(one) | separators(other);
        oddities |= oddities(one) | oddities(other);
      }
    }
    if ((oddities & Words.HIGH_BITS) != 0) {
      return LEFT_OUT;
    }
    int bare = mustQuote || (separators & Words.HIGH_BITS) != 0 ? 0 : 1;
    int first = text.size();
    text.append('"');
    text.append(bytes, start, length);
    text.append('"');
    text.truncate(text.size() - bare);
    return first + bare;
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
