package dev.penstock.engine.expression;

import static java.util.stream.Collectors.joining;

import dev.penstock.api.Type;
import java.util.List;
import java.util.Locale;

/**
 * The code behind a {@link Call}.
 *
 * @param pattern how a plan shows it, with {@code %s} for each operand; or just its name
 * @param kernels makes a kernel for one thread
 * @param takesNull whether the kernel is called when an operand is NULL; if not, the result is NULL
 * @param varies whether the same operands can give different results
 */
public record ScalarFunction(
    String pattern, KernelMaker kernels, boolean takesNull, boolean varies) {
  /** An ordinary function, whose kernel has no state. */
  public static ScalarFunction of(String pattern, Kernel kernel) {
    return withState(pattern, () -> kernel);
  }

  /** An ordinary function, whose kernel keeps something for its thread. */
  public static ScalarFunction withState(String pattern, KernelMaker kernels) {
    return new ScalarFunction(pattern, kernels, false, false);
  }

  /** The same, but called for NULL operands too. */
  public ScalarFunction takingNull() {
    return new ScalarFunction(pattern, kernels, true, varies);
  }

  /** A call with this type of result, or its value if that is already known. */
  public Expression call(Type result, Expression... operands) {
    return Constant.fold(new Call(this, List.of(operands), result));
  }

  String show(List<?> operands) {
    return pattern.contains("%s")
        ? String.format(Locale.ROOT, pattern, operands.toArray())
        : operands.stream().map(String::valueOf).collect(joining(", ", pattern + "(", ")"));
  }
}
