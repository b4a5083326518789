package dev.penstock.engine.function;

import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import dev.penstock.engine.expression.Expression;
import dev.penstock.engine.expression.Kernel;
import dev.penstock.engine.expression.ScalarFunction;
import java.io.Serializable;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.BinaryOperator;

/** The operators on numbers. Overflow and division by zero are errors, for every type. */
final class Arithmetic {
  private static final int QUOTIENT_SCALE = 16;
  private static final int LARGEST_PRODUCT_SCALE = 20;
  private static final List<Accepts> TWO_NUMBERS = List.of(Accepts.NUMBER, Accepts.NUMBER);

  private Arithmetic() {}

  private interface ResultType extends BinaryOperator<Type>, Serializable {}

  /** An operator's kernel for each way of storing numbers, and the type of its decimal result. */
  private record Operator(
      String pattern,
      Kernel onIntegers,
      Kernel onDecimals,
      Kernel onDoubles,
      ResultType decimalType) {
    Expression apply(List<Expression> operands) {
      Type left = operands.get(0).type();
      Type right = operands.get(1).type();
      Type common = Numbers.common(left, right);
      Kernel kernel =
          common.isInteger() ? onIntegers : common.isFloating() ? onDoubles : onDecimals;
      Type result =
          common.isInteger()
              ? Numbers.common(common, Type.INTEGER)
              : common.isFloating() ? common : decimalType.apply(left, right);
      return ScalarFunction.of(pattern, kernel).call(result, operands.get(0), operands.get(1));
    }
  }

  static void defineIn(FunctionLibrary library) {
    Operator plus =
        new Operator(
            "(%s + %s)",
            (in, out, row) ->
                Numbers.setInteger(out, row, Math.addExact(in[0].getLong(row), in[1].getLong(row))),
            (in, out, row) -> out.setDecimal(row, in[0].getDecimal(row).add(in[1].getDecimal(row))),
            (in, out, row) -> store(in, out, row, in[0].getDouble(row) + in[1].getDouble(row)),
            Arithmetic::sumType);
    Operator minus =
        new Operator(
            "(%s - %s)",
            (in, out, row) ->
                Numbers.setInteger(
                    out, row, Math.subtractExact(in[0].getLong(row), in[1].getLong(row))),
            (in, out, row) ->
                out.setDecimal(row, in[0].getDecimal(row).subtract(in[1].getDecimal(row))),
            (in, out, row) -> store(in, out, row, in[0].getDouble(row) - in[1].getDouble(row)),
            Arithmetic::sumType);
    Operator times =
        new Operator(
            "(%s * %s)",
            (in, out, row) ->
                Numbers.setInteger(
                    out, row, Math.multiplyExact(in[0].getLong(row), in[1].getLong(row))),
            (in, out, row) ->
                out.setDecimal(row, in[0].getDecimal(row).multiply(in[1].getDecimal(row))),
            (in, out, row) -> store(in, out, row, in[0].getDouble(row) * in[1].getDouble(row)),
            Arithmetic::productType);
    Operator divide =
        new Operator(
            "(%s / %s)",
            Arithmetic::divideIntegers,
            (in, out, row) ->
                out.setDecimal(
                    row,
                    in[0]
                        .getDecimal(row)
                        .divide(
                            divisor(in, row).getDecimal(row),
                            out.type().scale(),
                            RoundingMode.HALF_UP)),
            (in, out, row) ->
                store(in, out, row, in[0].getDouble(row) / divisor(in, row).getDouble(row)),
            (left, right) ->
                Type.decimal(Type.MAX_DECIMAL_DIGITS, Math.max(left.scale(), QUOTIENT_SCALE)));
    Operator remainder =
        new Operator(
            "(%s %% %s)",
            (in, out, row) -> out.setLong(row, in[0].getLong(row) % divisor(in, row).getLong(row)),
            (in, out, row) ->
                out.setDecimal(
                    row, in[0].getDecimal(row).remainder(divisor(in, row).getDecimal(row))),
            (in, out, row) ->
                store(in, out, row, in[0].getDouble(row) % divisor(in, row).getDouble(row)),
            Numbers::common);
    library.define("+", TWO_NUMBERS, plus::apply);
    library.define("-", TWO_NUMBERS, minus::apply);
    library.define("*", TWO_NUMBERS, times::apply);
    library.define("/", TWO_NUMBERS, divide::apply);
    library.define("% mod", TWO_NUMBERS, remainder::apply);
    library.define("+", List.of(Accepts.ANY), operands -> operands.get(0));
    library.define(
        "-",
        List.of(Accepts.NUMBER),
        operands -> MathFunctions.sameType("-%s", operands.get(0), Arithmetic::negate));
  }

  private static void negate(Vector[] in, Vector out, int row) {
    if (out.type().isInteger()) {
      Numbers.setInteger(out, row, Math.negateExact(in[0].getLong(row)));
    } else if (out.type().isFloating()) {
      out.setDouble(row, -in[0].getDouble(row));
    } else {
      out.setDecimal(row, in[0].getDecimal(row).negate());
    }
  }

  static void absolute(Vector[] in, Vector out, int row) {
    if (in[0].getDouble(row) < 0) {
      negate(in, out, row);
    } else {
      out.copy(row, in[0], row);
    }
  }

  private static void divideIntegers(Vector[] in, Vector out, int row) {
    long dividend = in[0].getLong(row);
    long divisor = divisor(in, row).getLong(row);
    Numbers.setInteger(out, row, divisor == -1 ? Math.negateExact(dividend) : dividend / divisor);
  }

  private static Vector divisor(Vector[] in, int row) {
    if (in[1].getDouble(row) == 0) {
      throw Numbers.divisionByZero();
    }
    return in[1];
  }

  private static void store(Vector[] in, Vector out, int row, double value) {
    Numbers.setFloating(
        out, row, value, Math.max(Math.abs(in[0].getDouble(row)), Math.abs(in[1].getDouble(row))));
  }

  private static Type sumType(Type left, Type right) {
    Type common = Numbers.common(left, right);
    return Numbers.decimal(Numbers.wholeDigits(common) + 1, common.scale());
  }

  private static Type productType(Type left, Type right) {
    int largest = Math.max(LARGEST_PRODUCT_SCALE, Math.max(left.scale(), right.scale()));
    return Numbers.decimal(
        Numbers.wholeDigits(left) + Numbers.wholeDigits(right),
        Math.min(left.scale() + right.scale(), largest));
  }
}
