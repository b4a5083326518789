package dev.penstock.api.bytes;

import dev.penstock.api.Micros;
import java.time.Month;
import java.time.Year;

/** Reads numbers, dates and times straight from bytes, making no object. */
public final class Digits {
  /** The result for bytes that do not spell what was asked for. */
  public static final long BAD = Long.MIN_VALUE;

  /** The text 00:00:00, as a word. */
  static final long MIDNIGHT = 0x30303A30303A3030L;

  private static final int SAFE_DIGITS = 18;
  private static final int DAYS_FROM_YEAR_0_TO_1970 = 719_468;

  private Digits() {}

  /** Digits, perhaps after a minus sign. */
  public static long integer(byte[] bytes, int start, int end) {
    int length = end - start;
    if (length > 0 && length <= Long.BYTES && start <= bytes.length - Long.BYTES) {
      long digits =
          (Words.get(bytes, start) ^ ('0' * Words.ONES)) << (Long.SIZE - Byte.SIZE * length);
      if (Words.below(digits, 10) == Words.HIGH_BITS) {
        long twos = (digits * 10 + (digits >>> 8)) & 0x00FF00FF00FF00FFL;
        long fours = (twos * 100 + (twos >>> 16)) & 0x0000FFFF0000FFFFL;
        return (fours * 10_000 + (fours >>> 32)) & 0xFFFFFFFFL;
      }
    }
    return anyInteger(bytes, start, end);
  }

  private static long anyInteger(byte[] bytes, int start, int end) {
    if (start < end && bytes[start] == '-') {
      long size = unsigned(bytes, start + 1, end);
      return size == BAD ? BAD : -size;
    }
    return unsigned(bytes, start, end);
  }

  /** Seconds with an optional fraction, as the nearest number of milliseconds. */
  public static long secondsAsMillis(byte[] bytes, int start, int end) {
    int point = start;
    while (point < end && bytes[point] != '.') {
      point++;
    }
    long seconds = unsigned(bytes, start, point);
    long micros = fraction(bytes, point, end);
    return seconds == BAD || micros == BAD || seconds >= Long.MAX_VALUE / 1000
        ? BAD
        : seconds * 1000 + (micros + 500) / 1000;
  }

  /** YYYY-MM-DD, as days since 1970. */
  public static long date(byte[] bytes, int start, int end) {
    if (end - start != 10 || bytes[start + 4] != '-' || bytes[start + 7] != '-') {
      return BAD;
    }
    int century = pair(bytes, start);
    int yearOfCentury = pair(bytes, start + 2);
    int year = century * 100 + yearOfCentury;
    int month = pair(bytes, start + 5);
    int day = pair(bytes, start + 8);
    if ((century | yearOfCentury) < 0 || year == 0 || month < 1 || month > 12 || day < 1) {
      return BAD;
    }
    if (day > 28 && day > Month.of(month).length(Year.isLeap(year))) {
      return BAD;
    }
    // Years that start in March end with their leap day, and five of their months make 153 days.
    int years = month < 3 ? year - 1 : year;
    int months = month < 3 ? month + 9 : month - 3;
    int leapDays = years / 4 - years / 100 + years / 400;
    return 365L * years + leapDays + (153 * months + 2) / 5 + day - 1 - DAYS_FROM_YEAR_0_TO_1970;
  }

  /** H:MM or HH:MM, then perhaps :SS and a fraction, as microseconds since midnight. */
  public static long time(byte[] bytes, int start, int end) {
    if (end - start == Long.BYTES) {
      long digits = Words.get(bytes, start) ^ MIDNIGHT;
      if (Words.below(digits, 10) == Words.HIGH_BITS && (digits & 0x0000FF0000FF0000L) == 0) {
        long twos = digits * 10 + (digits >>> 8);
        return clock(twos & 0xFF, twos >>> 24 & 0xFF, twos >>> 48 & 0xFF);
      }
    }
    return anyTime(bytes, start, end);
  }

  private static long clock(long hour, long minute, long second) {
    return hour > 23 || minute > 59 || second > 59
        ? BAD
        : ((hour * 60 + minute) * 60 + second) * Micros.PER_SECOND;
  }

  private static long anyTime(byte[] bytes, int start, int end) {
    if (end - start < 4) {
      return BAD;
    }
    int colon = bytes[start + 1] == ':' ? start + 1 : start + 2;
    boolean hasSeconds = end - colon >= 6 && bytes[colon + 3] == ':';
    if (bytes[colon] != ':' || !(hasSeconds || end - colon == 3)) {
      return BAD;
    }
    long hour = unsigned(bytes, start, colon);
    int minute = pair(bytes, colon + 1);
    int second = hasSeconds ? pair(bytes, colon + 4) : 0;
    long micros = hasSeconds ? fraction(bytes, colon + 6, end) : 0;
    long whole = (hour | minute | second | micros) < 0 ? BAD : clock(hour, minute, second);
    return whole == BAD ? BAD : whole + micros;
  }

  /** Z, or a sign and then HHMM or HH:MM, as microseconds ahead of UTC. */
  public static long offset(byte[] bytes, int start, int end) {
    if (end - start == 1 && bytes[start] == 'Z') {
      return 0;
    }
    boolean fits = end - start == 5 || (end - start == 6 && bytes[start + 3] == ':');
    if (!fits || (bytes[start] != '+' && bytes[start] != '-')) {
      return BAD;
    }
    int hours = pair(bytes, start + 1);
    int minutes = pair(bytes, end - 2);
    return (hours | minutes) < 0 || hours > 18 || minutes > 59
        ? BAD
        : (bytes[start] == '-' ? -1 : 1) * (hours * 60L + minutes) * Micros.PER_MINUTE;
  }

  private static long unsigned(byte[] bytes, int start, int end) {
    long value = 0;
    int at = start;
    for (; at < end; at++) {
      int digit = bytes[at] - '0';
      if (digit < 0
          || digit > 9
          || (at - start >= SAFE_DIGITS && value > (Long.MAX_VALUE - digit) / 10)) {
        return BAD;
      }
      value = value * 10 + digit;
    }
    return at == start ? BAD : value;
  }

  /** Nothing, or a point and digits, as millionths. Digits past the sixth are dropped. */
  private static long fraction(byte[] bytes, int point, int end) {
    if (point == end) {
      return 0;
    }
    if (bytes[point] != '.' || point + 1 == end) {
      return BAD;
    }
    long micros = 0;
    long unit = Micros.PER_SECOND;
    for (int at = point + 1; at < end; at++) {
      int digit = bytes[at] - '0';
      if (digit < 0 || digit > 9) {
        return BAD;
      }
      unit /= 10;
      micros += digit * unit;
    }
    return micros;
  }

  /** Two digits, or -1. */
  private static int pair(byte[] bytes, int at) {
    int tens = bytes[at] - '0';
    int ones = bytes[at + 1] - '0';
    return (tens | ones | (9 - tens) | (9 - ones)) < 0 ? -1 : tens * 10 + ones;
  }
}
