package dev.penstock.engine.function;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.Micros;
import dev.penstock.api.PenstockException;
import dev.penstock.engine.Names;
import dev.penstock.engine.expression.Expression;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.util.List;
import java.util.stream.Stream;

/** The units and fields of a timestamp, with the short names that SQL Server gives them. */
enum DatePart {
  MICROSECOND(1, 0, "mcs", "us"),
  MILLISECOND(1000, 0, "ms"),
  SECOND(Micros.PER_SECOND, 0, "ss", "s"),
  MINUTE(Micros.PER_MINUTE, 0, "mi", "n"),
  HOUR(Micros.PER_HOUR, 0, "hh"),
  DAY(Micros.PER_DAY, 0, "dd", "d"),
  WEEK(7 * Micros.PER_DAY, 0, "wk", "ww"),
  ISOWEEK(7 * Micros.PER_DAY, 0, "iso_week", "isowk", "isoww"),
  MONTH(0, 1, "mm", "m"),
  QUARTER(0, 3, "qq", "q"),
  YEAR(0, 12, "yy", "yyyy"),
  DECADE(0, 120),
  DOY(Micros.PER_DAY, 0, "dayofyear", "dy", "y"),
  /** Sunday is 1. */
  WEEKDAY(Micros.PER_DAY, 0, "dayofweek", "dw"),
  /** Sunday is 0. */
  DOW(Micros.PER_DAY, 0),
  /** Monday is 1. */
  ISODOW(Micros.PER_DAY, 0),
  ISOYEAR(0, 0),
  EPOCH(Micros.PER_SECOND, 0);

  /** A Monday at midnight, from which weeks and time buckets are counted. */
  static final long ORIGIN = Micros.of(LocalDateTime.of(2000, 1, 3, 0, 0));

  final long micros;
  final int months;

  @SuppressWarnings("ImmutableEnumChecker")
  private final List<String> shortNames;

  DatePart(long micros, int months, String... shortNames) {
    this.micros = micros;
    this.months = months;
    this.shortNames = List.of(shortNames);
  }

  /** The part that a fixed text operand names. */
  static DatePart field(Expression name) {
    String key = Names.key(Accepts.fixedText(name));
    for (DatePart part : values()) {
      if (key.equals(part.toString()) || key.equals(part + "s") || part.shortNames.contains(key)) {
        return part;
      }
    }
    throw ErrorCode.BAD_ARGUMENT.error(
        PenstockException.quote(key) + " is not a part of a date or time.",
        Names.suggestion(key, Stream.of(values()).map(DatePart::toString).toList()));
  }

  /** The same, where the part must be a length of time. */
  static DatePart unit(Expression name) {
    DatePart part = field(name);
    if (part == ISOYEAR) {
      throw ErrorCode.BAD_ARGUMENT.error("isoyear is not a length of time.", "Use year.");
    }
    return part;
  }

  static LocalDate dateOf(long timestamp) {
    return LocalDate.ofEpochDay(Math.floorDiv(timestamp, Micros.PER_DAY));
  }

  /** The months from the year 0 to a timestamp. */
  static long monthOf(long timestamp) {
    return dateOf(timestamp).getLong(ChronoField.PROLEPTIC_MONTH);
  }

  static long startOfMonth(long month) {
    return LocalDate.of(0, 1, 1).plusMonths(month).toEpochDay() * Micros.PER_DAY;
  }

  /**
   * This field of a timestamp. Milliseconds and microseconds include the seconds, as EXTRACT's do.
   */
  long of(long timestamp) {
    return switch (this) {
      case MICROSECOND, MILLISECOND, SECOND -> Math.floorMod(timestamp, Micros.PER_MINUTE) / micros;
      case MINUTE -> Math.floorMod(timestamp, Micros.PER_HOUR) / micros;
      case HOUR -> Math.floorMod(timestamp, Micros.PER_DAY) / micros;
      case DAY -> dateOf(timestamp).getDayOfMonth();
      case WEEK, ISOWEEK -> dateOf(timestamp).get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
      case MONTH -> dateOf(timestamp).getMonthValue();
      case QUARTER -> (dateOf(timestamp).getMonthValue() + 2) / 3;
      case YEAR -> dateOf(timestamp).getYear();
      case DECADE -> dateOf(timestamp).getYear() / 10;
      case DOY -> dateOf(timestamp).getDayOfYear();
      case WEEKDAY -> DOW.of(timestamp) + 1;
      case DOW -> ISODOW.of(timestamp) % 7;
      case ISODOW -> dateOf(timestamp).getDayOfWeek().getValue();
      case ISOYEAR -> dateOf(timestamp).get(IsoFields.WEEK_BASED_YEAR);
      case EPOCH -> Math.floorDiv(timestamp, Micros.PER_SECOND);
    };
  }

  /** Which of these units a timestamp is in, counted from a fixed point. */
  long index(long timestamp) {
    return months > 0
        ? Math.floorDiv(monthOf(timestamp), months)
        : Math.floorDiv(timestamp - ORIGIN, micros);
  }

  /** The start of the unit that a timestamp is in. */
  long floor(long timestamp) {
    return months > 0
        ? startOfMonth(index(timestamp) * months)
        : ORIGIN + index(timestamp) * micros;
  }

  /** Adds some of these units. The 31st becomes the last day of a shorter month. */
  long add(long timestamp, long count) {
    return months > 0
        ? Micros.of(Micros.toDateTime(timestamp).plusMonths(Math.multiplyExact(count, months)))
        : Math.addExact(timestamp, Math.multiplyExact(count, micros));
  }

  @Override
  public String toString() {
    return Names.key(name());
  }
}
