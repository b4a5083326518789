package dev.penstock.engine.function;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.Micros;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Type;
import dev.penstock.api.ValueText;
import dev.penstock.api.Vector;
import dev.penstock.engine.EngineErrors;
import dev.penstock.engine.expression.Constant;
import dev.penstock.engine.expression.Expression;
import dev.penstock.engine.expression.Kernel;
import dev.penstock.engine.expression.ScalarFunction;
import dev.penstock.engine.expression.Widened;
import java.util.EnumSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Conversions between types. One that would lose more than a fraction is an error. */
public final class Casts {
  private Casts() {}

  /** Whether this is the NULL literal, which fits any type. */
  public static boolean isNull(Expression expression) {
    return expression instanceof Constant constant && constant.value() == null;
  }

  /** CAST as the user writes it: text that is longer than its new type is cut. */
  public static Expression to(Type target, Expression value) {
    return convert(value, target, true);
  }

  /** The conversion into a table's column: text that is too long is an error. */
  public static Expression assign(Type target, Expression value) {
    return convert(value, target, false);
  }

  /** Whether CAST takes one type to another, for values that fit. */
  public static boolean exists(Type from, Type to) {
    return from.kind() == to.kind() || kernel(from, to, true) != null;
  }

  private static Expression convert(Expression value, Type wanted, boolean mayCut) {
    Type from = value.type().withNullable(true);
    Type target = wanted.withNullable(true);
    if (from.equals(target)) {
      return value;
    }
    if (isNull(value)) {
      return new Constant(target, null);
    }
    if (changesNothing(from, target)) {
      return Constant.fold(new Widened(value, target));
    }
    Kernel kernel = kernel(from, target, mayCut);
    if (kernel == null) {
      throw ErrorCode.WRONG_TYPE.error(
          from + " cannot be converted to " + target + ".",
          "Compute a value of that type instead.");
    }
    return ScalarFunction.of("CAST(%s AS " + target + ")", kernel).call(target, value);
  }

  private static boolean changesNothing(Type from, Type to) {
    if (from.isInteger() && to.isInteger()) {
      return from.kind().compareTo(to.kind()) <= 0;
    }
    boolean roomy =
        to.precision() == 0 || (from.precision() != 0 && from.precision() <= to.precision());
    return from.kind() == to.kind() && from.scale() == to.scale() && roomy;
  }

  private static @Nullable Kernel kernel(Type from, Type to, boolean mayCut) {
    if (to.kind() == Type.Kind.VARCHAR) {
      return from.kind() == Type.Kind.VARCHAR
          ? (in, out, row) -> limitText(in[0], out, row, mayCut)
          : (in, out, row) -> {
            out.setText(row, ValueText.of(in[0], row));
            limitText(out, out, row, false);
          };
    }
    if (to.kind() == Type.Kind.VARBINARY) {
      return from.kind() == Type.Kind.VARCHAR || from.kind() == to.kind() ? Casts::toBinary : null;
    }
    if (from.kind() == Type.Kind.VARCHAR) {
      return (in, out, row) -> TextParsers.parse(in[0].getText(row), out, row);
    }
    if (from.isNumeric() || from.kind() == Type.Kind.BOOLEAN) {
      return fromNumber(from, to);
    }
    if (from.kind() == Type.Kind.DATE && to.kind() == Type.Kind.TIMESTAMP) {
      return (in, out, row) -> out.setLong(row, in[0].getLong(row) * Micros.PER_DAY);
    }
    if (from.kind() != Type.Kind.TIMESTAMP) {
      return null;
    }
    return switch (to.kind()) {
      case DATE ->
          (in, out, row) -> out.setLong(row, Math.floorDiv(in[0].getLong(row), Micros.PER_DAY));
      case TIME ->
          (in, out, row) -> out.setLong(row, Math.floorMod(in[0].getLong(row), Micros.PER_DAY));
      default -> null;
    };
  }

  private static @Nullable Kernel fromNumber(Type from, Type to) {
    if (to.kind() == Type.Kind.BOOLEAN) {
      return (in, out, row) -> out.setBoolean(row, in[0].getDouble(row) != 0);
    }
    if (to.isFloating()) {
      return (in, out, row) ->
          Numbers.setFloating(out, row, in[0].getDouble(row), in[0].getDouble(row));
    }
    if (to.isInteger() && !from.isFloating() && from.kind() != Type.Kind.DECIMAL) {
      return (in, out, row) -> Numbers.setInteger(out, row, in[0].getLong(row));
    }
    return to.isNumeric()
        ? (in, out, row) -> Numbers.setRounded(out, row, Numbers.exact(in[0], row))
        : null;
  }

  private static void limitText(Vector text, Vector out, int row, boolean mayCut) {
    int limit = out.type().precision();
    int length =
        limit == 0 || text.length(row) <= limit
            ? text.length(row)
            : Utf8.offsetOf(text, row, limit);
    if (length < text.length(row) && !mayCut) {
      String shown = PenstockException.quote(text.getText(row));
      int characters = Utf8.length(text, row);
      out.setNull(row);
      throw EngineErrors.TEXT_TOO_LONG.error(
          shown + " has " + characters + " characters, too many for " + out.type() + ".",
          "Make the type longer, or cut the text on purpose with left(..., "
              + limit
              + ") or CAST(... AS "
              + out.type()
              + ").");
    }
    out.borrowBytes(row, text.bytes(row), text.start(row), length);
  }

  private static void toBinary(Vector[] in, Vector out, int row) {
    if (out.type().precision() != 0 && in[0].length(row) > out.type().precision()) {
      throw EngineErrors.TEXT_TOO_LONG.error(
          in[0].length(row) + " bytes are too many for " + out.type() + ".",
          "Make the type longer.");
    }
    out.borrow(row, in[0], row);
  }

  /** Converts values to one type that can hold them all. Text takes on the type of the others. */
  public static List<Expression> unify(List<Expression> values) {
    Type common =
        values.stream()
            .filter(value -> !isNull(value))
            .map(Expression::type)
            .reduce(Casts::common)
            .orElse(values.get(0).type());
    return values.stream().map(value -> to(common, value)).toList();
  }

  /** The narrowest type that holds both. */
  public static Type common(Type one, Type other) {
    if (one.withNullable(true).equals(other.withNullable(true))) {
      return one.withNullable(true);
    }
    if (one.isNumeric() && other.isNumeric()) {
      return Numbers.common(one, other);
    }
    if (one.kind() == other.kind()) {
      return Type.of(one.kind());
    }
    if (one.kind() == Type.Kind.VARCHAR || other.kind() == Type.Kind.VARCHAR) {
      return (one.kind() == Type.Kind.VARCHAR ? other : one).withNullable(true);
    }
    if (EnumSet.of(one.kind(), other.kind())
        .equals(EnumSet.of(Type.Kind.DATE, Type.Kind.TIMESTAMP))) {
      return Type.TIMESTAMP;
    }
    throw ErrorCode.WRONG_TYPE.error(
        one + " and " + other + " do not go together.", "CAST one of them.");
  }
}
