package dev.penstock.engine.expression;

import dev.penstock.api.Batch;
import dev.penstock.api.Vector;
import java.util.List;

/** Conditions tested one after another, each on the rows that passed those before it. */
public final class Predicates {
  private final List<Evaluator> conditions;
  private final Selection tested = new Selection();
  private final Selection passing = new Selection();

  public Predicates(List<Expression> conditions) {
    this.conditions = conditions.stream().map(Expression::open).toList();
  }

  /** The rows for which all are true; valid until the next call. */
  public Selection select(Batch batch) {
    passing.selectAll(batch.size());
    for (Evaluator condition : conditions) {
      Vector truth = condition.evaluate(batch, passing);
      tested.selectSame(passing);
      tested.moveWhere(truth, true, passing);
    }
    return passing;
  }
}
