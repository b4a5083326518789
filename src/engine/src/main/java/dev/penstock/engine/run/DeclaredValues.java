package dev.penstock.engine.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.penstock.api.Column;
import dev.penstock.api.Micros;
import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import dev.penstock.engine.EngineErrors;
import dev.penstock.engine.buffer.Buffer;
import dev.penstock.engine.flow.Node;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import org.jspecify.annotations.Nullable;

/**
 * Checks that an adapter's values are of the types that it declared, which all later work trusts.
 */
final class DeclaredValues {
  private static final long FIRST_DAY = LocalDate.of(1, 1, 1).toEpochDay();
  private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();

  private DeclaredValues() {}

  /** For a value on its way to {@link Vector#set}, which would cut a fraction off. */
  static void requireClass(Column column, Object value) {
    Class<?> wanted =
        switch (column.type().kind()) {
          case BOOLEAN -> Boolean.class;
          case TINYINT, SMALLINT, INTEGER, BIGINT -> Long.class;
          case REAL, DOUBLE -> Number.class;
          case DECIMAL -> BigDecimal.class;
          case VARCHAR -> String.class;
          case VARBINARY -> byte[].class;
          case DATE -> LocalDate.class;
          case TIME -> LocalTime.class;
          case TIMESTAMP -> LocalDateTime.class;
          case INTERVAL_DAY -> Duration.class;
          case INTERVAL_MONTH -> Period.class;
        };
    boolean smaller = value instanceof Integer || value instanceof Short || value instanceof Byte;
    if (!wanted.isInstance(value) && !(smaller && wanted == Long.class)) {
      throw new IllegalArgumentException(
          "column %s is %s, which takes %s and not %s"
              .formatted(
                  column.name(),
                  column.type(),
                  wanted.getSimpleName(),
                  value.getClass().getSimpleName()));
    }
  }

  /** For the rows of a buffer that are not dropped. */
  static void check(Node node, Buffer buffer) {
    for (Column column : node.outputs()) {
      Vector values = buffer.vector(column);
      for (int row = 0; row < buffer.size(); row++) {
        String misfit = buffer.isDropped(row) ? null : misfit(column.type(), values, row);
        if (misfit != null) {
          throw EngineErrors.misbehaved(
              node.name(),
              "put %s in column %s, which is %s%s"
                  .formatted(
                      misfit,
                      column.name(),
                      column.type(),
                      column.type().nullable() ? "" : " NOT NULL"));
        }
      }
    }
  }

  private static @Nullable String misfit(Type type, Vector values, int row) {
    if (values.isNull(row)) {
      return type.nullable() ? null : "NULL";
    }
    if (type.isCounted()) {
      long value = values.getLong(row);
      return fits(type, value) ? null : type.isInteger() ? "" + value : "a value out of range";
    }
    if (type.kind() == Type.Kind.VARBINARY) {
      int length = values.length(row);
      return type.precision() > 0 && length > type.precision() ? length + " bytes" : null;
    }
    return type.kind() == Type.Kind.VARCHAR ? textMisfit(type, values, row) : null;
  }

  private static boolean fits(Type type, long value) {
    return switch (type.kind()) {
      case BOOLEAN -> value == 0 || value == 1;
      case TINYINT -> value == (byte) value;
      case SMALLINT -> value == (short) value;
      case INTEGER, INTERVAL_MONTH -> value == (int) value;
      case DATE -> value >= FIRST_DAY && value <= LAST_DAY;
      case TIME -> value >= 0 && value < Micros.PER_DAY;
      case TIMESTAMP -> fits(Type.DATE, Math.floorDiv(value, Micros.PER_DAY));
      default -> true;
    };
  }

  private static @Nullable String textMisfit(Type type, Vector values, int row) {
    byte[] bytes = values.bytes(row);
    int start = values.start(row);
    int length = values.length(row);
    int bits = 0;
    for (int at = start; at < start + length; at++) {
      bits |= bytes[at];
    }

    long characters = length;
    if (bits < 0) {
      try {
        characters =
            UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes, start, length)).codePoints().count();
      } catch (CharacterCodingException e) {
        return "bytes that are not UTF-8";
      }
    }
    return type.precision() > 0 && characters > type.precision()
        ? "text of " + characters + " characters"
        : null;
  }
}
