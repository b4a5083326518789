package dev.penstock.engine.expression;

import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import java.util.List;

/**
 * The result that goes with the first true condition. Only that result is computed.
 *
 * @param operands each condition followed by its result, and last the result for all other rows
 */
public record Case(List<Expression> operands, Type type) implements Expression {
  @Override
  public Evaluator open() {
    List<Evaluator> evaluators = operands.stream().map(Expression::open).toList();
    Vector out = Vector.of(type, 0);
    Selection undecided = new Selection();
    Selection chosen = new Selection();
    return (batch, rows) -> {
      out.ensureCapacity(batch.size());
      undecided.selectSame(rows);
      for (int when = 0; when + 1 < evaluators.size() && undecided.size() > 0; when += 2) {
        Vector truth = evaluators.get(when).evaluate(batch, undecided);
        undecided.moveWhere(truth, true, chosen);
        chosen.borrow(evaluators.get(when + 1).evaluate(batch, chosen), out);
      }
      undecided.borrow(evaluators.get(evaluators.size() - 1).evaluate(batch, undecided), out);
      return out;
    };
  }

  @Override
  public String toString() {
    StringBuilder text = new StringBuilder("CASE");
    for (int when = 0; when + 1 < operands.size(); when += 2) {
      text.append(" WHEN ")
          .append(operands.get(when))
          .append(" THEN ")
          .append(operands.get(when + 1));
    }
    return text + " ELSE " + operands.get(operands.size() - 1) + " END";
  }
}
