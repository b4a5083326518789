package dev.penstock.transforms;

import dev.penstock.api.Column;
import dev.penstock.api.ErrorCode;
import dev.penstock.api.Micros;
import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import java.util.EnumSet;

/**
 * Two columns that a lookup compares.
 *
 * @param common the type that both are brought to, so that equal values hash alike
 */
record LookupKey(Column input, Column reference, Type common) {
  static LookupKey of(Column input, Column reference) {
    Type one = input.type();
    Type other = reference.type();
    if (one.isNumeric() && other.isNumeric()) {
      return new LookupKey(input, reference, commonNumber(one, other));
    }
    if (one.kind() == other.kind()) {
      return new LookupKey(input, reference, Type.of(one.kind()));
    }
    if (EnumSet.of(one.kind(), other.kind())
        .equals(EnumSet.of(Type.Kind.DATE, Type.Kind.TIMESTAMP))) {
      return new LookupKey(input, reference, Type.TIMESTAMP);
    }
    throw ErrorCode.WRONG_TYPE.error(
        String.format(
            "the input's %s is %s, and the reference's %s is %s.",
            input.name(), one, reference.name(), other),
        "CAST one of them to the other's type.");
  }

  private static Type commonNumber(Type one, Type other) {
    if (one.isFloating() || other.isFloating()) {
      return Type.DOUBLE;
    }
    // Twice the digits of any column: room for the whole part of one and the fraction of the other.
    return one.isInteger() && other.isInteger()
        ? Type.BIGINT
        : Type.decimal(2 * Type.MAX_DECIMAL_DIGITS, Math.max(one.scale(), other.scale()));
  }

  /** The first rows of either column, in the common type. */
  Vector comparable(Vector values, int rows) {
    Type type = values.type();
    if (type.isInteger()
        ? common.isInteger()
        : type.kind() == common.kind() && type.scale() == common.scale()) {
      return values;
    }
    Vector converted = Vector.of(common, rows);
    for (int row = 0; row < rows; row++) {
      if (!values.isNull(row)) {
        switch (common.kind()) {
          case DOUBLE -> converted.setDouble(row, values.getDouble(row));
          case DECIMAL -> converted.setDecimal(row, values.getDecimal(row));
          default -> converted.setLong(row, values.getLong(row) * Micros.PER_DAY);
        }
      }
    }
    return converted;
  }
}
