package dev.penstock.engine.function;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.Type;
import dev.penstock.engine.Names;
import dev.penstock.engine.expression.Constant;
import dev.penstock.engine.expression.Expression;

/** What a function's parameter takes. A loose fit, such as text for a number, is a last resort. */
enum Accepts {
  ANY,
  BOOLEAN,
  TEXT,
  /** Text, and nothing that would have to be converted to it. */
  ONLY_TEXT,
  BINARY,
  INTEGER,
  NUMBER,
  DATE,
  TIME,
  /** Also a DATE, as its midnight. */
  TIMESTAMP,
  INTERVAL,
  /** Text that is known before any row is read, such as the name of a unit. */
  FIXED_TEXT;

  boolean fits(Expression operand, boolean loosely) {
    if (fitsAsItIs(operand)) {
      return true;
    }
    Type.Kind kind = operand.type().kind();
    return switch (this) {
      case TIMESTAMP -> kind == Type.Kind.DATE || (loosely && kind == Type.Kind.VARCHAR);
      case TEXT -> loosely && kind != Type.Kind.VARBINARY;
      case INTEGER -> loosely && (kind == Type.Kind.VARCHAR || operand.type().isNumeric());
      case BOOLEAN, NUMBER, DATE -> loosely && kind == Type.Kind.VARCHAR;
      default -> loosely && this != FIXED_TEXT && Casts.isNull(operand);
    };
  }

  private boolean fitsAsItIs(Expression operand) {
    Type type = operand.type();
    return switch (this) {
      case ANY -> true;
      case TEXT, ONLY_TEXT -> type.kind() == Type.Kind.VARCHAR && !Casts.isNull(operand);
      case INTEGER -> type.isInteger();
      case NUMBER -> type.isNumeric();
      case INTERVAL ->
          type.kind() == Type.Kind.INTERVAL_DAY || type.kind() == Type.Kind.INTERVAL_MONTH;
      case FIXED_TEXT -> operand instanceof Constant constant && constant.value() instanceof String;
      default -> type.kind() == target().kind();
    };
  }

  Expression convert(Expression operand) {
    if (fitsAsItIs(operand)) {
      return operand;
    }
    return Casts.to(this == NUMBER && Casts.isNull(operand) ? Type.INTEGER : target(), operand);
  }

  private Type target() {
    return switch (this) {
      case BOOLEAN -> Type.BOOLEAN;
      case BINARY -> Type.of(Type.Kind.VARBINARY);
      case INTEGER -> Type.BIGINT;
      case NUMBER -> Type.DOUBLE;
      case DATE -> Type.DATE;
      case TIME -> Type.TIME;
      case TIMESTAMP -> Type.TIMESTAMP;
      case INTERVAL -> Type.of(Type.Kind.INTERVAL_DAY);
      case ANY, TEXT, ONLY_TEXT, FIXED_TEXT -> Type.VARCHAR;
    };
  }

  /** The value of an operand that was taken as {@link #FIXED_TEXT}. */
  static String fixedText(Expression operand) {
    return (String) requireNonNull(((Constant) operand).value());
  }

  @Override
  public String toString() {
    return this == ONLY_TEXT ? "text" : Names.key(name()).replace('_', ' ');
  }
}
