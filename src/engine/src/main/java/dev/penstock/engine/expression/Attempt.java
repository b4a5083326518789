package dev.penstock.engine.expression;

import dev.penstock.api.PenstockException;
import java.time.DateTimeException;

/** An expression whose errors become NULL, as in TRY_CAST. Its operands' errors remain errors. */
public final class Attempt {
  private Attempt() {}

  /** Wraps the outermost call of an expression, if it has one. */
  public static Expression of(Expression expression) {
    if (!(expression instanceof Call call)) {
      return expression;
    }
    ScalarFunction strict = call.function();
    KernelMaker kernels =
        () -> {
          Kernel kernel = strict.kernels().get();
          return (in, out, row) -> {
            try {
              kernel.apply(in, out, row);
            } catch (PenstockException | ArithmeticException | DateTimeException e) {
              out.setNull(row);
            }
          };
        };
    return new ScalarFunction(
            "TRY_" + strict.pattern(), kernels, strict.takesNull(), strict.varies())
        .call(call.type().withNullable(true), call.operands().toArray(Expression[]::new));
  }
}
