package dev.penstock.excel;

import dev.penstock.api.Micros;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Type;
import dev.penstock.api.ValueText;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.OptionalDouble;

/** Excel's dates and times, which are counts of days, good to the millisecond. */
final class Serials {
  private static final long MILLIS_PER_DAY = 86_400_000;
  private static final LocalDate ZERO_1900 = LocalDate.of(1899, 12, 30);
  private static final LocalDate ZERO_1904 = LocalDate.of(1904, 1, 1);

  /** Excel has a 29 February 1900, so that the days before it are out by one. */
  private static final int FALSE_LEAP_DAY = 60;

  private static final double BEYOND_ANY_DATE = 1e8;
  private static final int LONGEST_TIME_IN_DAYS = 366;

  private Serials() {}

  /** What a number with that format stands for. No part is dropped because the format hides it. */
  static Value read(double serial, CellFormat.Shows shows, boolean from1904) {
    if (Math.abs(serial) > BEYOND_ANY_DATE) {
      throw noSuchDate(serial);
    }
    long millis = Math.round(serial * MILLIS_PER_DAY);
    long days = Math.floorDiv(millis, MILLIS_PER_DAY);
    LocalTime time =
        LocalTime.MIDNIGHT.plus(Duration.ofMillis(Math.floorMod(millis, MILLIS_PER_DAY)));
    boolean isClock = shows == CellFormat.Shows.TIME;
    if (shows == CellFormat.Shows.DURATION
        || (isClock && days != 0 && days < LONGEST_TIME_IN_DAYS)) {
      return new Value(Value.DURATION, ValueText.of(Duration.ofMillis(millis)));
    }
    if (days == 0 && (isClock || (!from1904 && millis > 0))) {
      return new Value(Type.TIME, ValueText.of(time));
    }
    LocalDate date =
        from1904
            ? ZERO_1904.plusDays(days)
            : ZERO_1900.plusDays(days > 0 && days < FALSE_LEAP_DAY ? days + 1 : days);
    if (date.getYear() < 1
        || date.getYear() > 9999
        || (!from1904 && (days == 0 || days == FALSE_LEAP_DAY))) {
      throw noSuchDate(serial);
    }
    return shows == CellFormat.Shows.DATE && time.equals(LocalTime.MIDNIGHT)
        ? new Value(Type.DATE, date.toString())
        : new Value(Type.TIMESTAMP, ValueText.of(date.atTime(time)));
  }

  private static PenstockException noSuchDate(double serial) {
    return ExcelErrors.BAD_VALUE.error(
        "the cell is formatted as a date, but its number, "
            + ValueText.of(serial)
            + ", is no day of the calendar.",
        "Correct it, read such cells as NULL with errors_as_null => true, or declare the column DOUBLE with types.");
  }

  /** The number for a date, time or duration, unless a spreadsheet would hold another value. */
  static OptionalDouble write(Type.Kind kind, long value) {
    long micros = kind == Type.Kind.DATE ? value * Micros.PER_DAY : value;
    long first = 0;
    if (kind == Type.Kind.DATE || kind == Type.Kind.TIMESTAMP) {
      micros -= ZERO_1900.toEpochDay() * Micros.PER_DAY;
      first = (FALSE_LEAP_DAY + 1) * Micros.PER_DAY;
    }
    long end = (LocalDate.of(10_000, 1, 1).toEpochDay() - ZERO_1900.toEpochDay()) * Micros.PER_DAY;
    long millis = micros / 1000;
    return micros < first || micros >= end || micros % 1000 != 0
        ? OptionalDouble.empty()
        : OptionalDouble.of((double) millis / MILLIS_PER_DAY);
  }
}
