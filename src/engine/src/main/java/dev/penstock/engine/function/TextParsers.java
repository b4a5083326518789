package dev.penstock.engine.function;

import static java.util.Objects.requireNonNullElse;

import dev.penstock.api.PenstockException;
import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import dev.penstock.engine.EngineErrors;
import dev.penstock.engine.Names;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads text as a value of another type, for CAST. Spaces around it are ignored. */
final class TextParsers {
  private static final int LONGEST_NUMBER = 1000;
  private static final String CLOCK =
      "(?<hour>\\d{1,2}):(?<minute>\\d\\d)(?::(?<second>\\d\\d)(?:[.,](?<fraction>\\d{1,9}))?)?";
  private static final Pattern TIME = Pattern.compile(CLOCK);
  private static final Pattern TIMESTAMP =
      Pattern.compile(
          "(?:(?<year>\\d{4})[-/](?<month>\\d{1,2})[-/](?<day>\\d{1,2})|(?<compact>\\d{8}))"
              + "(?:[T ]"
              + CLOCK
              + " ?(?<offset>Z|UTC|[+-]\\d\\d(?::?\\d\\d)?)?)?");
  private static final Pattern NOT_FINITE = Pattern.compile("(?i)nan|[+-]?inf(?:inity)?");

  private TextParsers() {}

  static void parse(String text, Vector out, int row) {
    String value = text.strip();
    try {
      switch (out.type().kind()) {
        case BOOLEAN -> out.setBoolean(row, parseBoolean(value));
        case DECIMAL -> out.setDecimal(row, number(value));
        case REAL, DOUBLE -> parseFloating(value, out, row);
        case DATE -> out.set(row, date(match(TIMESTAMP, value)));
        case TIME -> out.set(row, time(match(TIME, value)));
        case TIMESTAMP -> out.set(row, timestamp(match(TIMESTAMP, value)));
        case TINYINT, SMALLINT, INTEGER, BIGINT ->
            Numbers.setInteger(out, row, number(value).longValueExact());
        default -> throw new IllegalArgumentException();
      }
    } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
      throw EngineErrors.BAD_CAST.error(
          PenstockException.quote(text) + " is not a valid " + out.type() + ".",
          form(out.type()) + "TRY_CAST gives NULL for such values.",
          e);
    }
  }

  private static String form(Type type) {
    return switch (type.kind()) {
      case DATE, TIMESTAMP ->
          "Write it as 2026-03-01 14:05:00, or read other forms with strptime. ";
      case TIME -> "Write it as 14:05:00. ";
      default -> "";
    };
  }

  private static BigDecimal number(String value) {
    if (value.length() > LONGEST_NUMBER) {
      throw new NumberFormatException("too long");
    }
    return new BigDecimal(value);
  }

  private static void parseFloating(String value, Vector out, int row) {
    if (NOT_FINITE.matcher(value).matches()) {
      out.setDouble(
          row,
          value.equalsIgnoreCase("nan")
              ? Double.NaN
              : (value.startsWith("-") ? -1 : 1) * Double.POSITIVE_INFINITY);
    } else {
      Numbers.setFloating(out, row, number(value).doubleValue(), 0);
    }
  }

  private static boolean parseBoolean(String value) {
    return switch (Names.key(value)) {
      case "true", "t", "yes", "y", "1" -> true;
      case "false", "f", "no", "n", "0" -> false;
      default -> throw new IllegalArgumentException();
    };
  }

  private static Matcher match(Pattern pattern, String value) {
    Matcher parts = pattern.matcher(value);
    if (!parts.matches()) {
      throw new IllegalArgumentException();
    }
    return parts;
  }

  private static LocalDate date(Matcher parts) {
    return parts.group("compact") != null
        ? LocalDate.parse(parts.group("compact"), DateTimeFormatter.BASIC_ISO_DATE)
        : LocalDate.of(part(parts, "year"), part(parts, "month"), part(parts, "day"));
  }

  private static LocalTime time(Matcher parts) {
    String nanos = (requireNonNullElse(parts.group("fraction"), "") + "000000000").substring(0, 9);
    return LocalTime.of(
        part(parts, "hour"), part(parts, "minute"), part(parts, "second"), Integer.parseInt(nanos));
  }

  /** A time with an offset becomes the same moment in UTC. */
  private static LocalDateTime timestamp(Matcher parts) {
    String offset = requireNonNullElse(parts.group("offset"), "Z").replace("UTC", "Z");
    return date(parts).atTime(time(parts)).minusSeconds(ZoneOffset.of(offset).getTotalSeconds());
  }

  private static int part(Matcher parts, String name) {
    return parts.group(name) == null ? 0 : Integer.parseInt(parts.group(name));
  }
}
