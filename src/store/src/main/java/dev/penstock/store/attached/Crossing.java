package dev.penstock.store.attached;

import dev.penstock.api.PenstockException;
import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import org.jspecify.annotations.Nullable;

/** Moves single values to and from a driver, unchanged or not at all. */
final class Crossing {
  private static final int LAST_YEAR = 9999;

  private Crossing() {}

  static void bind(
      Dialect dialect,
      PreparedStatement statement,
      int parameter,
      AttachedColumn column,
      @Nullable Object value)
      throws SQLException {
    if (value == null) {
      dialect.bindNull(statement, parameter, column.type());
    } else if (value instanceof String text && column.form() == AttachedColumn.Form.OPEN) {
      dialect.bindDecimal(statement, parameter, number(text));
    } else if (value instanceof BigDecimal number) {
      dialect.bindDecimal(statement, parameter, number);
    } else if (value instanceof String text) {
      dialect.bindText(statement, parameter, text);
    } else if (value instanceof LocalDateTime time && column.form() == AttachedColumn.Form.ZONED) {
      dialect.bindInstant(statement, parameter, time.atOffset(ZoneOffset.UTC));
    } else if (value instanceof Temporal time) {
      dialect.bindTime(statement, parameter, time);
    } else if (value instanceof Double number && !Double.isFinite(number)) {
      // Drivers would write these into the SQL as bare words, or store NULL.
      dialect.bindText(statement, parameter, number.toString());
    } else {
      statement.setObject(parameter, value);
    }
  }

  private static BigDecimal number(String text) throws SQLException {
    try {
      return new BigDecimal(text.strip());
    } catch (NumberFormatException e) {
      throw new SQLDataException(PenstockException.quote(text) + " is not a number", "22018", e);
    }
  }

  /**
   * Reads a value into a row that is NULL so far.
   *
   * @return false if it had to be rounded
   * @throws PenstockException if our type cannot hold it
   */
  static boolean read(
      Dialect dialect, ResultSet result, int at, AttachedColumn column, Vector into, int row)
      throws SQLException {
    try {
      Object value = valueOf(dialect, result, at, column);
      into.set(row, value);
      return !(value instanceof BigDecimal exact) || exact.compareTo(into.getDecimal(row)) == 0;
    } catch (SQLException e) {
      if (Wording.isConnectionLost(e)) {
        throw e;
      }
      throw unfit(result, at, column);
    } catch (ArithmeticException
        | DateTimeException
        | IllegalArgumentException
        | PenstockException e) {
      throw unfit(result, at, column);
    }
  }

  /** For a value of a key. With digits past the microsecond dropped, it would find another row. */
  static void requireWhole(Dialect dialect, ResultSet result, int at, AttachedColumn column)
      throws SQLException {
    boolean hasFraction =
        column.type().kind() == Type.Kind.TIME || column.type().kind() == Type.Kind.TIMESTAMP;
    if (hasFraction
        && valueOf(dialect, result, at, column) instanceof Temporal time
        && time.get(ChronoField.NANO_OF_SECOND) % 1000 != 0) {
      throw AttachedErrors.BAD_VALUE.error(
          "the key " + time + " is finer than a microsecond, so its row could not be found again.",
          "Change this table with CALL execute_sql(...).");
    }
  }

  static PenstockException unfit(ResultSet result, int at, AttachedColumn column)
      throws SQLException {
    String text =
        (column.form() == AttachedColumn.Form.FLAG && !(result.getObject(at) instanceof String))
            ? String.valueOf(result.getLong(at))
            : String.valueOf(result.getString(at));
    return AttachedErrors.BAD_VALUE.error(
        PenstockException.quote(text) + " does not fit " + column.type() + ".",
        "CAST the column in that database, as to text, in the SQL of a query(...).");
  }

  private static @Nullable Object valueOf(
      Dialect dialect, ResultSet result, int at, AttachedColumn column) throws SQLException {
    return switch (column.type().kind()) {
      case BOOLEAN -> flag(result, at, column);
      case TINYINT, SMALLINT, INTEGER, BIGINT -> integer(result.getObject(at), column.type());
      case DECIMAL -> result.getBigDecimal(at);
      case REAL, DOUBLE -> floating(result.getObject(at));
      case VARBINARY -> result.getBytes(at);
      case DATE -> inRange(dialect.readTime(result, at, LocalDate.class));
      case TIME -> timeOfDay(result.getString(at));
      case TIMESTAMP ->
          inRange(
              column.form() == AttachedColumn.Form.ZONED
                  ? inUtc(result.getObject(at, OffsetDateTime.class))
                  : dialect.readTime(result, at, LocalDateTime.class));
      default -> text(result.getString(at), column);
    };
  }

  private static @Nullable Boolean flag(ResultSet result, int at, AttachedColumn column)
      throws SQLException {
    if (column.form() == AttachedColumn.Form.FLAG && result.getObject(at) instanceof String text) {
      if (!text.matches("(?i)t|true|1|f|false|0")) {
        throw new ArithmeticException();
      }
      return text.matches("(?i)t|true|1");
    }
    long value =
        column.form() == AttachedColumn.Form.FLAG
            ? result.getLong(at)
            : result.getBoolean(at) ? 1 : 0;
    if (value != 0 && value != 1) {
      throw new ArithmeticException();
    }
    return result.wasNull() ? null : value == 1;
  }

  /** By way of an object, since some drivers make 0 of text and cut off a fraction. */
  private static @Nullable Long integer(@Nullable Object value, Type type) {
    if (value == null) {
      return null;
    }
    long number =
        (value instanceof Long || value instanceof Integer || value instanceof Short)
            ? ((Number) value).longValue()
            : new BigDecimal(value.toString()).longValueExact();
    long narrowed =
        switch (type.kind()) {
          case TINYINT -> (byte) number;
          case SMALLINT -> (short) number;
          case INTEGER -> (int) number;
          default -> number;
        };
    if (narrowed != number) {
      throw new ArithmeticException();
    }
    return number;
  }

  private static @Nullable Double floating(@Nullable Object value) {
    if (value == null) {
      return null;
    }
    return value instanceof Number number
        ? number.doubleValue()
        : Double.parseDouble(value.toString());
  }

  /** As text, since drivers wrap 24:00 and MySQL's longer times around without a word. */
  private static @Nullable LocalTime timeOfDay(@Nullable String text) {
    return text == null ? null : LocalTime.parse(text);
  }

  private static @Nullable LocalDateTime inUtc(@Nullable OffsetDateTime time) {
    return time == null ? null : time.withOffsetSameInstant(ZoneOffset.UTC).toLocalDateTime();
  }

  private static @Nullable Temporal inRange(@Nullable Temporal time) {
    if (time != null
        && (time.get(ChronoField.YEAR) < 1 || time.get(ChronoField.YEAR) > LAST_YEAR)) {
      throw new ArithmeticException();
    }
    return time;
  }

  private static @Nullable String text(@Nullable String text, AttachedColumn column) {
    if (text == null || column.form() != AttachedColumn.Form.PADDED) {
      return text;
    }
    int end = text.length();
    while (end > 0 && text.charAt(end - 1) == ' ') {
      end--;
    }
    return text.substring(0, end);
  }
}
