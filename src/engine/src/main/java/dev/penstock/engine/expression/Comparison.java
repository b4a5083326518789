package dev.penstock.engine.expression;

import dev.penstock.api.Condition;
import dev.penstock.api.Type;
import java.util.List;

/** Compares two values that are stored alike. */
public record Comparison(Expression left, Condition.Operator operator, Expression right)
    implements Expression {
  @Override
  public Type type() {
    return Type.BOOLEAN;
  }

  @Override
  public List<Expression> operands() {
    return List.of(left, right);
  }

  @Override
  public Evaluator open() {
    boolean ifLess = operator.holds(-1);
    boolean ifEqual = operator.holds(0);
    boolean ifGreater = operator.holds(1);
    Kernel compare =
        (in, out, row) -> {
          int order = in[0].compare(row, in[1], row);
          out.setBoolean(row, order == 0 ? ifEqual : order < 0 ? ifLess : ifGreater);
        };
    return new Call(ScalarFunction.of(operator.symbol(), compare), operands(), Type.BOOLEAN).open();
  }

  @Override
  public String toString() {
    return left + " " + operator.symbol() + " " + right;
  }
}
