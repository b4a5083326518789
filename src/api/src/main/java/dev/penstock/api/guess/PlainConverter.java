package dev.penstock.api.guess;

import dev.penstock.api.Micros;
import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import dev.penstock.api.bytes.Digits;
import dev.penstock.api.bytes.LastDate;

/**
 * Reads straight from UTF-8 bytes the values that mean the same in every notation: text, plain
 * whole numbers, and dates and times as ISO 8601 has them. The rest need a {@link TextConverter}.
 */
public final class PlainConverter {
  private static final int DATE_LENGTH = "YYYY-MM-DD".length();
  private static final int TIME_LENGTH = "HH:MM:SS".length();
  private static final int MOST_DIGITS = 18;

  private final Type type;
  private final boolean hasDateFormat;
  private final LastDate dates = new LastDate();

  /** With a format that the user gave, a date may mean something else, so none is read here. */
  public PlainConverter(Type type, boolean hasDateFormat) {
    this.type = type;
    this.hasDateFormat = hasDateFormat;
  }

  /** Sets the value that a text converter would, or else returns false and sets nothing. */
  public boolean set(Vector into, int row, byte[] bytes, int start, int end) {
    if (type.kind() == Type.Kind.VARCHAR) {
      boolean fits = type.precision() == 0 || end - start <= type.precision();
      if (fits) {
        into.setBytes(row, bytes, start, end - start);
      }
      return fits;
    }
    long value =
        switch (type.kind()) {
          case INTEGER, BIGINT -> integer(bytes, start, end);
          case DATE -> hasDateFormat ? Digits.BAD : dates.date(bytes, start, end);
          case TIME -> time(bytes, start, end);
          case TIMESTAMP -> timestamp(bytes, start, end);
          default -> Digits.BAD;
        };
    if (value != Digits.BAD) {
      into.setLong(row, value);
    }
    return value != Digits.BAD;
  }

  private long integer(byte[] bytes, int start, int end) {
    int first = start < end && bytes[start] == '-' ? start + 1 : start;
    if (first == end || end - first > MOST_DIGITS || (bytes[first] == '0' && end - start > 1)) {
      return Digits.BAD;
    }
    long value = Digits.integer(bytes, start, end);
    return type.kind() == Type.Kind.INTEGER && value != (int) value ? Digits.BAD : value;
  }

  private long time(byte[] bytes, int start, int end) {
    return hasDateFormat || end - start != TIME_LENGTH || bytes[start + 2] != ':'
        ? Digits.BAD
        : Digits.time(bytes, start, end);
  }

  private long timestamp(byte[] bytes, int start, int end) {
    int gap = start + DATE_LENGTH;
    if (gap >= end || (bytes[gap] != ' ' && bytes[gap] != 'T')) {
      return Digits.BAD;
    }
    long day = dates.date(bytes, start, gap);
    long time = time(bytes, gap + 1, end);
    return day == Digits.BAD || time == Digits.BAD ? Digits.BAD : day * Micros.PER_DAY + time;
  }
}
