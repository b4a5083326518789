package dev.penstock.jdbc;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.Type;
import dev.penstock.api.ValueText;
import dev.penstock.parser.Parameter;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URL;
import java.nio.file.Path;
import java.sql.Date;
import java.sql.Time;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.util.Calendar;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Java objects as parameters. */
public final class JavaValues {
  private static final Map<Class<?>, Type> PLAIN_TYPES =
      Map.of(
          String.class, Type.VARCHAR,
          Boolean.class, Type.BOOLEAN,
          Byte.class, Type.INTEGER,
          Short.class, Type.INTEGER,
          Integer.class, Type.INTEGER,
          Long.class, Type.BIGINT,
          Float.class, Type.of(Type.Kind.REAL),
          Double.class, Type.DOUBLE,
          byte[].class, Type.of(Type.Kind.VARBINARY));
  private static final Map<Class<?>, Type> TIME_TYPES =
      Map.of(
          LocalDate.class,
          Type.DATE,
          LocalTime.class,
          Type.TIME,
          LocalDateTime.class,
          Type.TIMESTAMP,
          Duration.class,
          Type.of(Type.Kind.INTERVAL_DAY),
          Period.class,
          Type.of(Type.Kind.INTERVAL_MONTH));

  private JavaValues() {}

  public static Parameter toParameter(@Nullable Object given) {
    if (given == null) {
      return new Parameter(Type.VARCHAR, null);
    }
    Object value;
    try {
      value = modern(given);
    } catch (DateTimeException e) {
      throw ErrorCode.OUT_OF_RANGE.error(
          "a parameter is not a day of the calendar.", "Give one in the years 1 to 9999.", e);
    }
    if (value instanceof BigDecimal number) {
      int scale = Math.max(0, number.scale());
      long digits = Math.max(scale, (long) number.precision() - number.scale() + scale);
      if (digits > Type.MAX_DECIMAL_DIGITS) {
        throw ErrorCode.OUT_OF_RANGE.error(
            "a parameter has more than " + Type.MAX_DECIMAL_DIGITS + " digits.",
            "Round it, or set it as a double.");
      }
      return new Parameter(Type.decimal((int) digits, scale), number.toPlainString());
    }
    if (value instanceof Period period && period.get(ChronoUnit.DAYS) != 0) {
      throw ErrorCode.BAD_ARGUMENT.error(
          "an interval cannot be the period " + period + ".",
          "Give years and months as a Period, and days as a Duration.");
    }
    Type type = PLAIN_TYPES.getOrDefault(value.getClass(), TIME_TYPES.get(value.getClass()));
    if (type == null) {
      throw ErrorCode.NOT_SUPPORTED.error(
          "a " + value.getClass().getName() + " cannot be a parameter.",
          "Give text, a number or a java.time value.");
    }
    return new Parameter(type, requireWellFormed("the parameter", ValueText.of(value)));
  }

  /** Half of a surrogate pair has no UTF-8, and Java would write a question mark for it. */
  static String requireWellFormed(String what, String text) {
    for (int at = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
      if (Character.getType(text.codePointAt(at)) == Character.SURROGATE) {
        throw ErrorCode.BAD_ARGUMENT.error(
            String.format(
                Locale.ROOT,
                "%s has half of a surrogate pair, U+%04X, at index %d.",
                what,
                text.codePointAt(at),
                at),
            "Look for where the text was cut in the middle of a character.");
      }
    }
    return text;
  }

  /** A moment that knows its zone becomes the time in UTC, which is what logs hold. */
  private static Object modern(Object value) {
    if (value instanceof java.util.Date legacy) {
      LocalDateTime local = new LegacyTimes(null).toLocal(legacy);
      return value instanceof Date
          ? local.toLocalDate()
          : value instanceof Time ? local.toLocalTime() : local;
    }
    if (value instanceof Calendar calendar) {
      return new LegacyTimes(calendar).toLocal(calendar.getTime());
    }
    if (value instanceof OffsetTime time) {
      return time.withOffsetSameInstant(ZoneOffset.UTC).toLocalTime();
    }
    if (value instanceof TemporalAccessor moment
        && moment.isSupported(ChronoField.INSTANT_SECONDS)) {
      return LocalDateTime.ofInstant(Instant.from(moment), ZoneOffset.UTC);
    }
    if (value instanceof BigInteger whole) {
      return new BigDecimal(whole);
    }
    return value instanceof Character
            || value instanceof UUID
            || value instanceof Path
            || value instanceof URL
        ? value.toString()
        : value;
  }
}
