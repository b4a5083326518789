package dev.penstock.engine.function;

import dev.penstock.api.Vector;
import dev.penstock.api.bytes.Words;

/** Counts and finds characters in a vector's text without decoding it. */
final class Utf8 {
  private Utf8() {}

  static boolean startsCharacter(byte unit) {
    return (unit & 0xC0) != 0x80;
  }

  /** The number of code points. */
  static int length(Vector text, int row) {
    return countBefore(text, row, text.length(row));
  }

  /** The number of code points before a byte offset. */
  static int countBefore(Vector text, int row, int offset) {
    byte[] bytes = text.bytes(row);
    int start = text.start(row);
    if (Words.isAscii(bytes, start, start + offset)) {
      return offset;
    }
    int count = 0;
    for (int at = start; at < start + offset; at++) {
      count += startsCharacter(bytes[at]) ? 1 : 0;
    }
    return count;
  }

  /** The byte offset after this many code points, or the text's length if it has fewer. */
  static int offsetOf(Vector text, int row, long characters) {
    byte[] bytes = text.bytes(row);
    int start = text.start(row);
    int length = text.length(row);
    int ascii = (int) Math.max(0, Math.min(characters, length));
    if (Words.isAscii(bytes, start, start + ascii)) {
      return ascii;
    }
    long left = characters;
    for (int offset = 0; offset < length; offset++) {
      if (startsCharacter(bytes[start + offset]) && left-- <= 0) {
        return offset;
      }
    }
    return length;
  }

  /** The byte offset of the first match at or after an offset, or -1. */
  static int indexOf(Vector text, Vector sought, int row, int from) {
    int start = text.start(row);
    int found =
        Words.indexOf(
            text.bytes(row),
            start + from,
            start + text.length(row),
            sought.bytes(row),
            sought.start(row),
            sought.length(row));
    return found < 0 ? -1 : found - start;
  }

  static boolean matchesAt(Vector text, Vector sought, int row, int offset) {
    int length = sought.length(row);
    if (offset < 0 || offset + length > text.length(row)) {
      return false;
    }
    return Words.same(
        text.bytes(row), text.start(row) + offset, sought.bytes(row), sought.start(row), length);
  }

  /**
   * Changes the case of the 26 letters from this one on, where they lie. The bytes after the text
   * stay as they are. Returns whether it was all ASCII.
   */
  static boolean flipCase(byte[] bytes, int start, int end, char firstLetter) {
    long seen = 0;
    int at = start;
    for (; at < end && at <= bytes.length - Long.BYTES; at += Long.BYTES) {
      long word = Words.first(bytes, at, Math.min(Long.BYTES, end - at));
      long letters = Words.below(word, firstLetter + 26) & ~Words.below(word, firstLetter);
      Words.set(bytes, at, Words.get(bytes, at) ^ (letters >>> 2));
      seen |= word;
    }
    for (; at < end; at++) {
      seen |= bytes[at];
      bytes[at] ^= (byte) (bytes[at] >= firstLetter && bytes[at] < firstLetter + 26 ? 0x20 : 0);
    }
    return (seen & Words.HIGH_BITS) == 0;
  }

  /** Sets the result to a range of the text's bytes. */
  static void slice(Vector text, int row, int from, int to, Vector out) {
    out.borrowBytes(row, text.bytes(row), text.start(row) + from, Math.max(0, to - from));
  }
}
