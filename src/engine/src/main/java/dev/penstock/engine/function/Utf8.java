package dev.penstock.engine.function;

import dev.penstock.api.Vector;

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
    for (int offset = from; offset <= text.length(row) - sought.length(row); offset++) {
      if (matchesAt(text, sought, row, offset)) {
        return offset;
      }
    }
    return -1;
  }

  static boolean matchesAt(Vector text, Vector sought, int row, int offset) {
    int length = sought.length(row);
    if (offset < 0 || offset + length > text.length(row)) {
      return false;
    }
    byte[] bytes = text.bytes(row);
    byte[] other = sought.bytes(row);
    int start = text.start(row) + offset;
    int otherStart = sought.start(row);
    int same = 0;
    while (same < length && bytes[start + same] == other[otherStart + same]) {
      same++;
    }
    return same == length;
  }

  /** Sets the result to a range of the text's bytes. */
  static void slice(Vector text, int row, int from, int to, Vector out) {
    out.borrowBytes(row, text.bytes(row), text.start(row) + from, Math.max(0, to - from));
  }
}
