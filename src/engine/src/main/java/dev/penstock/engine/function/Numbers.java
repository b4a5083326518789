package dev.penstock.engine.function;

import dev.penstock.api.PenstockException;
import dev.penstock.api.Type;
import dev.penstock.api.ValueText;
import dev.penstock.api.Vector;
import dev.penstock.engine.EngineErrors;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** The ranges of the numeric types. A value outside its range throws ArithmeticException. */
final class Numbers {
  private Numbers() {}

  static void setInteger(Vector out, int row, long value) {
    boolean fits =
        switch (out.type().kind()) {
          case TINYINT -> value == (byte) value;
          case SMALLINT -> value == (short) value;
          case INTEGER -> value == (int) value;
          default -> true;
        };
    if (!fits) {
      throw new ArithmeticException();
    }
    out.setLong(row, value);
  }

  /** A result may be infinite or NaN only if what it was computed from was. */
  static void setFloating(Vector out, int row, double value, double source) {
    double stored = out.type().kind() == Type.Kind.REAL ? (float) value : value;
    if (!Double.isFinite(stored) && Double.isFinite(source)) {
      throw new ArithmeticException();
    }
    out.setDouble(row, stored);
  }

  /** Stores a number in a vector of any numeric type, rounding halves away from zero. */
  static void setRounded(Vector out, int row, BigDecimal value) {
    if (out.type().isFloating()) {
      setFloating(out, row, value.doubleValue(), 0);
    } else if (out.type().isInteger()) {
      setInteger(out, row, value.setScale(0, RoundingMode.HALF_UP).longValueExact());
    } else {
      out.setDecimal(row, value);
    }
  }

  /** A number of any type as a decimal; a floating-point one by the digits that it prints as. */
  static BigDecimal exact(Vector number, int row) {
    if (!number.type().isFloating()) {
      return number.getDecimal(row);
    }
    if (!Double.isFinite(number.getDouble(row))) {
      throw new ArithmeticException();
    }
    return new BigDecimal(ValueText.of(number, row));
  }

  /** The most digits before the point in an integer or decimal type. */
  static int wholeDigits(Type type) {
    return switch (type.kind()) {
      case TINYINT -> 3;
      case SMALLINT -> 5;
      case INTEGER -> 10;
      case BIGINT -> 19;
      default -> type.precision() - type.scale();
    };
  }

  /** The decimal type with these digits before and after the point, or as many as there can be. */
  static Type decimal(int wholeDigits, int scale) {
    return Type.decimal(Math.max(1, Math.min(Type.MAX_DECIMAL_DIGITS, wholeDigits + scale)), scale);
  }

  static Type common(Type one, Type other) {
    if (one.isFloating() || other.isFloating()) {
      return one.kind() == other.kind() ? Type.of(one.kind()) : Type.DOUBLE;
    }
    if (one.isInteger() && other.isInteger()) {
      return Type.of(one.kind().compareTo(other.kind()) > 0 ? one.kind() : other.kind());
    }
    return decimal(
        Math.max(wholeDigits(one), wholeDigits(other)), Math.max(one.scale(), other.scale()));
  }

  static PenstockException divisionByZero() {
    return EngineErrors.DIVISION_BY_ZERO.error(
        "division by zero.", "Divide by NULLIF(divisor, 0) to get NULL instead.");
  }
}
