package dev.penstock.jdbc;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.Type;
import dev.penstock.api.ValueText;
import dev.penstock.engine.expression.Constant;
import dev.penstock.engine.function.Casts;
import dev.penstock.parser.Parameter;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.Types;
import java.util.HexFormat;
import java.util.OptionalInt;

/** Converts a parameter to the JDBC type that {@code setObject} names, as CAST would. */
final class TargetTypes {
  private TargetTypes() {}

  /** The scale counts only for a decimal. Without one, a decimal keeps its digits. */
  static Parameter convert(Parameter value, int sqlType, OptionalInt scale) {
    String text = value.text();
    if (text == null || sqlType == Types.OTHER || sqlType == Types.JAVA_OBJECT) {
      return value;
    }
    Type.Kind kind = kind(sqlType);
    if (kind == Type.Kind.DECIMAL) {
      return decimal(value, text, scale);
    }
    return kind == value.type().kind() ? value : cast(value.type(), text, Type.of(kind));
  }

  private static Parameter decimal(Parameter value, String text, OptionalInt scale) {
    Parameter exact;
    try {
      exact =
          value.type().isNumeric() || value.type().kind() == Type.Kind.VARCHAR
              ? JavaValues.toParameter(new BigDecimal(text.strip()))
              : cast(value.type(), text, Type.decimal(Type.MAX_DECIMAL_DIGITS, 0));
    } catch (NumberFormatException e) {
      // Let the cast word the error.
      exact = cast(value.type(), text, Type.decimal(Type.MAX_DECIMAL_DIGITS, 0));
    }
    if (scale.isEmpty()) {
      return exact;
    }
    if (scale.getAsInt() < 0 || scale.getAsInt() > Type.MAX_DECIMAL_DIGITS) {
      throw ErrorCode.OUT_OF_RANGE.error(
          "a scale cannot be " + scale.getAsInt() + ".",
          "Give 0 to " + Type.MAX_DECIMAL_DIGITS + ".");
    }
    return JavaValues.toParameter(
        new BigDecimal(requireNonNull(exact.text()))
            .setScale(scale.getAsInt(), RoundingMode.HALF_UP));
  }

  private static Parameter cast(Type from, String text, Type to) {
    Constant given =
        from.kind() == Type.Kind.VARBINARY
            ? new Constant(from, HexFormat.of().parseHex(text))
            : Constant.evaluate(Casts.to(from, new Constant(Type.VARCHAR, text)));
    return new Parameter(
        to, ValueText.of(requireNonNull(Constant.evaluate(Casts.to(to, given)).value())));
  }

  private static Type.Kind kind(int sqlType) {
    return switch (sqlType) {
      case Types.BIT, Types.BOOLEAN -> Type.Kind.BOOLEAN;
      case Types.TINYINT -> Type.Kind.TINYINT;
      case Types.SMALLINT -> Type.Kind.SMALLINT;
      case Types.INTEGER -> Type.Kind.INTEGER;
      case Types.BIGINT -> Type.Kind.BIGINT;
      case Types.DECIMAL, Types.NUMERIC -> Type.Kind.DECIMAL;
      case Types.REAL -> Type.Kind.REAL;
      case Types.FLOAT, Types.DOUBLE -> Type.Kind.DOUBLE;
      case Types.CHAR,
          Types.VARCHAR,
          Types.LONGVARCHAR,
          Types.CLOB,
          Types.NCHAR,
          Types.NVARCHAR,
          Types.LONGNVARCHAR,
          Types.NCLOB ->
          Type.Kind.VARCHAR;
      case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> Type.Kind.VARBINARY;
      case Types.DATE -> Type.Kind.DATE;
      case Types.TIME, Types.TIME_WITH_TIMEZONE -> Type.Kind.TIME;
      case Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE -> Type.Kind.TIMESTAMP;
      default ->
          throw ErrorCode.NOT_SUPPORTED.error(
              "a parameter cannot have the JDBC type " + sqlType + ".",
              "Give a type for text, bytes, a number or a time.");
    };
  }
}
