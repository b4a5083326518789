package dev.penstock.engine.function;

import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import dev.penstock.engine.expression.Constant;
import dev.penstock.engine.expression.Expression;
import dev.penstock.engine.expression.Kernel;
import dev.penstock.engine.expression.ScalarFunction;
import java.io.Serializable;
import java.math.RoundingMode;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.DoubleUnaryOperator;

/** Rounding, powers and the other functions of numbers. */
final class MathFunctions {
  private static final int MOST_PLACES = 400;
  private static final List<Accepts> NUMBER = List.of(Accepts.NUMBER);

  private MathFunctions() {}

  static void defineIn(FunctionLibrary library) {
    library.define(
        "abs", NUMBER, operands -> sameType("abs", operands.get(0), Arithmetic::absolute));
    library.define(
        "sign",
        NUMBER,
        Type.INTEGER,
        (in, out, row) -> out.setLong(row, (long) Math.signum(in[0].getDouble(row))));
    defineRounding(library, "round", RoundingMode.HALF_UP);
    defineRounding(library, "trunc truncate", RoundingMode.DOWN);
    defineRounding(library, "floor", RoundingMode.FLOOR);
    defineRounding(library, "ceil ceiling", RoundingMode.CEILING);
    defineReal(library, "sqrt", Math::sqrt);
    defineReal(library, "exp", Math::exp);
    defineReal(library, "ln", Math::log);
    defineReal(library, "log10", Math::log10);
    defineReal(library, "log2", number -> Math.log(number) / Math.log(2));
    library.define(
        "power pow",
        List.of(Accepts.NUMBER, Accepts.NUMBER),
        Type.DOUBLE,
        (in, out, row) ->
            Numbers.setFloating(
                out,
                row,
                Math.pow(in[0].getDouble(row), in[1].getDouble(row)),
                in[0].getDouble(row)));
    library.define("pi", List.of(), operands -> new Constant(Type.DOUBLE, Math.PI));
    Kernel random = (in, out, row) -> out.setDouble(row, ThreadLocalRandom.current().nextDouble());
    library.define(
        "random rand",
        List.of(),
        operands -> new ScalarFunction("random", () -> random, false, true).call(Type.DOUBLE));
  }

  static Expression sameType(String pattern, Expression operand, Kernel kernel) {
    return ScalarFunction.of(pattern, kernel).call(operand.type().withNullable(true), operand);
  }

  private static void defineReal(FunctionLibrary library, String name, RealFunction function) {
    library.define(
        name,
        NUMBER,
        Type.DOUBLE,
        (in, out, row) ->
            Numbers.setFloating(
                out, row, function.applyAsDouble(in[0].getDouble(row)), in[0].getDouble(row)));
  }

  private static void defineRounding(FunctionLibrary library, String names, RoundingMode mode) {
    ScalarFunction function =
        ScalarFunction.of(names.split(" ", -1)[0], (in, out, row) -> round(in, out, row, mode));
    FunctionLibrary.Builder builder =
        operands -> {
          Expression places = operands.size() > 1 ? operands.get(1) : Constant.of(0);
          return function.call(
              roundedType(operands.get(0).type(), places), operands.get(0), places);
        };
    library.define(names, NUMBER, builder);
    library.define(names, List.of(Accepts.NUMBER, Accepts.INTEGER), builder);
  }

  private static Type roundedType(Type type, Expression places) {
    if (type.kind() != Type.Kind.DECIMAL) {
      return type.withNullable(true);
    }
    long kept =
        places instanceof Constant constant && constant.value() instanceof Long count
            ? count
            : type.scale();
    return Numbers.decimal(
        Numbers.wholeDigits(type) + 1, (int) Math.max(0, Math.min(type.scale(), kept)));
  }

  private static void round(Vector[] in, Vector out, int row, RoundingMode mode) {
    int places = (int) Math.max(-MOST_PLACES, Math.min(MOST_PLACES, in[1].getLong(row)));
    if (out.type().isInteger() ? places >= 0 : !Double.isFinite(in[0].getDouble(row))) {
      out.copy(row, in[0], row);
    } else {
      Numbers.setRounded(out, row, Numbers.exact(in[0], row).setScale(places, mode));
    }
  }

  private interface RealFunction extends DoubleUnaryOperator, Serializable {}
}
