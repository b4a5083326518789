package dev.penstock.engine.expression;

import static java.util.stream.Collectors.joining;

import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import java.util.List;

/** The first operand that is not NULL. Those after it are not computed. */
public record Coalesce(List<Expression> operands, Type type) implements Expression {
  @Override
  public Evaluator open() {
    List<Evaluator> evaluators = operands.stream().map(Expression::open).toList();
    Vector out = Vector.of(type, 0);
    Selection undecided = new Selection();
    return (batch, rows) -> {
      out.ensureCapacity(batch.size());
      undecided.selectSame(rows);
      for (Evaluator evaluator : evaluators) {
        Vector values = evaluator.evaluate(batch, undecided);
        undecided.borrow(values, out);
        undecided.retainNull(values, true);
      }
      return out;
    };
  }

  @Override
  public String toString() {
    return operands.stream().map(Expression::toString).collect(joining(", ", "coalesce(", ")"));
  }
}
