package dev.penstock.csv;

import dev.penstock.api.Vector;
import dev.penstock.api.bytes.TextBuffer;
import dev.penstock.api.bytes.Words;

/** Writes the values that need no escape and no guard straight from their bytes. */
final class PlainValues {
  private PlainValues() {}

  /**
   * Appends a value just as commons-csv would write it, or else returns false and appends nothing.
   * The separator must be one of the usual ones, which no number or date holds.
   */
  static boolean append(Vector values, int row, char separator, boolean mustQuote, TextBuffer out) {
    return switch (values.type().kind()) {
      case VARCHAR ->
          appendText(
              values.bytes(row), values.start(row), values.length(row), separator, mustQuote, out);
      case VARBINARY -> false;
      default -> {
        if (!mustQuote) {
          out.append(values, row);
        }
        yield !mustQuote;
      }
    };
  }

  private static boolean appendText(
      byte[] text, int start, int length, char separator, boolean mustQuote, TextBuffer out) {
    if (length == 0 || !isPlainStart(text[start] & 0xFF) || text[start + length - 1] == ' ') {
      return false;
    }
    long separators = 0;
    long oddities = 0;
    for (int done = 0; done < length; done += Long.BYTES) {
      // The bytes past the end become a letter.
      long past = length - done < Long.BYTES ? -1L << ((length - done) * Byte.SIZE) : 0;
      long word = (Words.reaching(text, start + done) & ~past) | (past & ('a' * Words.ONES));
      separators |= Words.equalTo(word, separator);
      oddities |= Words.equalTo(word, '"') | Words.below(word, ' ');
    }
    if (oddities != 0) {
      return false;
    }
    boolean quoted = mustQuote || separators != 0;
    if (quoted) {
      out.append('"');
    }
    out.append(text, start, length);
    if (quoted) {
      out.append('"');
    }
    return true;
  }

  /** No sign of a formula or a comment, nor the first byte of any space or byte-order mark. */
  private static boolean isPlainStart(int first) {
    return switch (first) {
      case '=', '+', '-', '@', 0xC2, 0xE1, 0xE2, 0xE3, 0xEF -> false;
      default -> first > '#';
    };
  }
}
