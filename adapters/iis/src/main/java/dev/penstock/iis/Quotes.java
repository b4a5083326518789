package dev.penstock.iis;

/** Strings as the W3C draft writes them: in double quotes, with a quote inside doubled. */
final class Quotes {
  private Quotes() {}

  /** The position after the quote that closes the one at {@code start}, or -1. */
  static int end(byte[] bytes, int start, int limit) {
    int at = start + 1;
    while (at < limit) {
      if (bytes[at++] == '"') {
        if (at == limit || bytes[at] != '"') {
          return at;
        }
        at++;
      }
    }
    return -1;
  }

  /** Copies the inside of a string with its doubled quotes made single, and gives the length. */
  static int undouble(byte[] bytes, int start, int end, byte[] into) {
    int length = 0;
    for (int at = start; at < end; at += bytes[at] == '"' ? 2 : 1) {
      into[length++] = bytes[at];
    }
    return length;
  }
}
