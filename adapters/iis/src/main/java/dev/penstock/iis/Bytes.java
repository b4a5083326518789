package dev.penstock.iis;

/** Searches within one line. Each method gives {@code end} if it finds nothing. */
final class Bytes {
  private Bytes() {}

  static int find(byte[] bytes, int start, int end, char wanted) {
    int at = start;
    while (at < end && bytes[at] != wanted) {
      at++;
    }
    return at;
  }

  static int findBlank(byte[] bytes, int start, int end) {
    int at = start;
    while (at < end && !isBlank(bytes[at])) {
      at++;
    }
    return at;
  }

  static int skipBlanks(byte[] bytes, int start, int end) {
    int at = start;
    while (at < end && isBlank(bytes[at])) {
      at++;
    }
    return at;
  }

  /** The end of a stretch without the blanks that close it. */
  static int trimEnd(byte[] bytes, int start, int end) {
    int at = end;
    while (at > start && isBlank(bytes[at - 1])) {
      at--;
    }
    return at;
  }

  /** Whether a stretch starts with this ASCII text, in which 9 stands for any digit. */
  static boolean startsLike(byte[] bytes, int start, int end, String pattern) {
    if (end - start < pattern.length()) {
      return false;
    }
    for (int at = 0; at < pattern.length(); at++) {
      char wanted = pattern.charAt(at);
      if (wanted == '9' ? !isDigit(bytes[start + at]) : bytes[start + at] != wanted) {
        return false;
      }
    }
    return true;
  }

  static boolean isBlank(byte value) {
    return value == ' ' || value == '\t';
  }

  static boolean isDigit(byte value) {
    return value >= '0' && value <= '9';
  }
}
