package dev.penstock.iis;

import org.jspecify.annotations.Nullable;

/** Splits a line of IIS's own format: fifteen values, each followed by a comma and a space. */
final class NativeLine {
  private static final int VALUES = 15;

  private NativeLine() {}

  /** A comma ends its first word, and its third value could be a date. */
  static boolean isOne(byte[] bytes, int start, int end) {
    int first = Bytes.find(bytes, start, end, ',');
    if (first >= Bytes.findBlank(bytes, start, end)) {
      return false;
    }
    int second = Bytes.find(bytes, first + 1, end, ',');
    int date = Bytes.skipBlanks(bytes, second + 1, end);
    int third = Bytes.find(bytes, date, end, ',');
    return third < end
        && Bytes.isDigit(bytes[date])
        && third - date <= "2024-12-31".length()
        && Bytes.find(bytes, date, third, ' ') == third
        && !isNcsaList(bytes, third, end);
  }

  /** Behind a proxy, an NCSA line too can start with values that commas divide. */
  private static boolean isNcsaList(byte[] bytes, int comma, int end) {
    int time = Bytes.skipBlanks(bytes, comma + 1, end);
    return !Bytes.startsLike(bytes, time, end, "9:")
        && !Bytes.startsLike(bytes, time, end, "99:")
        && NcsaLine.findTime(bytes, time, end) < end;
  }

  static @Nullable Misfit split(byte[] bytes, int start, int end, Cells into) {
    // A comma with no space is part of a URL, except in a copy that has lost all its spaces.
    boolean spaced = Bytes.isBlank(bytes[Bytes.find(bytes, start, end, ',') + 1]);
    int count = 0;
    for (int at = start; at < end; count++) {
      int comma = Bytes.find(bytes, at, end, ',');
      while (spaced && comma + 1 < end && !Bytes.isBlank(bytes[comma + 1])) {
        comma = Bytes.find(bytes, comma + 1, end, ',');
      }
      if (count < VALUES) {
        into.setIfLogged(count, bytes, at, Bytes.trimEnd(bytes, at, comma));
      }
      at = Bytes.skipBlanks(bytes, comma + 1, end);
    }
    return count == VALUES ? null : Misfit.count(count, "the native IIS format has", VALUES);
  }
}
