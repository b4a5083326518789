package dev.penstock.api;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.penstock.api.bytes.TextBuffer;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes values as text, the same in every locale and zone, and in a form that CAST reads back. */
public final class ValueText {
  private static final int MOST_LISTED = 8;
  private static final int MOST_PLAIN_DIGITS = 20;

  private ValueText() {}

  /** Whether values of this type are written as text that might look like anything. */
  public static boolean isFreeText(Type type) {
    return type.kind() == Type.Kind.VARCHAR || type.kind() == Type.Kind.VARBINARY;
  }

  /** The text of a value that is not NULL. */
  public static String of(Vector vector, int row) {
    return switch (vector.type().kind()) {
      case VARCHAR -> vector.getText(row);
      case TINYINT, SMALLINT, INTEGER, BIGINT -> Long.toString(vector.getLong(row));
      case DATE, TIME, TIMESTAMP -> {
        TextBuffer text = new TextBuffer();
        text.append(vector, row);
        yield text.toString();
      }
      case REAL -> floating(Float.toString((float) vector.getDouble(row)));
      default -> of(requireNonNull(vector.get(row)));
    };
  }

  /** The text of an object that {@link Vector#get} gives. */
  public static String of(Object value) {
    if (value instanceof Double number) {
      return floating(number.toString());
    }
    if (value instanceof BigDecimal number) {
      return number.toPlainString();
    }
    if (value instanceof LocalDateTime time) {
      return time.toLocalDate() + " " + of(time.toLocalTime());
    }
    if (value instanceof LocalTime time) {
      return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
    }
    if (value instanceof Duration length) {
      Duration size = length.abs();
      LocalTime rest = LocalTime.MIDNIGHT.plus(size.minusDays(size.toDays()));
      return (length.isNegative() ? "-" : "") + size.toDays() + " " + of(rest);
    }
    if (value instanceof Period period) {
      long months = Math.abs(period.toTotalMonths());
      return (period.isNegative() ? "-" : "") + months / 12 + "-" + months % 12;
    }
    return value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : value.toString();
  }

  /** Java turns to exponents at ten million; people do so much later. */
  private static String floating(String shortest) {
    int mark = shortest.indexOf('E');
    if (mark < 0 || Math.abs(Integer.parseInt(shortest.substring(mark + 1))) > MOST_PLAIN_DIGITS) {
      return shortest;
    }
    BigDecimal exact = new BigDecimal(shortest).stripTrailingZeros();
    return exact.toPlainString() + (exact.scale() <= 0 ? ".0" : "");
  }

  /** A value as a plan or a message shows it. */
  public static String literal(@Nullable Object value) {
    if (value == null) {
      return "NULL";
    }
    return value instanceof Number || value instanceof Boolean
        ? of(value)
        : "'" + of(value).replace("'", "''") + "'";
  }

  /** The first few of a list of values, in brackets. */
  public static String literals(List<?> values) {
    String more = values.size() > MOST_LISTED ? ", ... " + values.size() + " values" : "";
    return values.stream()
        .limit(MOST_LISTED)
        .map(ValueText::literal)
        .collect(joining(", ", "(", more + ")"));
  }
}
