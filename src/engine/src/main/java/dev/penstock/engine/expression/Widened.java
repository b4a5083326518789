package dev.penstock.engine.expression;

import dev.penstock.api.Type;
import java.util.List;

/** A cast that changes no value and no bit, as from INTEGER to BIGINT. It costs nothing. */
public record Widened(Expression operand, Type type) implements Expression {
  /** The expression under any such casts. */
  public static Expression strip(Expression expression) {
    return expression instanceof Widened widened ? strip(widened.operand()) : expression;
  }

  @Override
  public List<Expression> operands() {
    return List.of(operand);
  }

  @Override
  public Evaluator open() {
    return operand.open();
  }

  @Override
  public String toString() {
    return operand.toString();
  }
}
