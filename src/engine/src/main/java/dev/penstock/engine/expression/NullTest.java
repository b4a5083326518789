package dev.penstock.engine.expression;

import dev.penstock.api.Type;
import java.util.List;

/** IS NULL, or IS NOT NULL when negated. */
public record NullTest(Expression operand, boolean negated) implements Expression {
  @Override
  public Type type() {
    return Type.BOOLEAN;
  }

  @Override
  public List<Expression> operands() {
    return List.of(operand);
  }

  @Override
  public Evaluator open() {
    Kernel test = (in, out, row) -> out.setBoolean(row, in[0].isNull(row) != negated);
    return new Call(ScalarFunction.of("is null", test).takingNull(), operands(), Type.BOOLEAN)
        .open();
  }

  @Override
  public String toString() {
    return operand + (negated ? " IS NOT NULL" : " IS NULL");
  }
}
