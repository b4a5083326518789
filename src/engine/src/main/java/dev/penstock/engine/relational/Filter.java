package dev.penstock.engine.relational;

import static java.util.stream.Collectors.joining;

import dev.penstock.api.Binder;
import dev.penstock.api.Step;
import dev.penstock.api.Transform;
import dev.penstock.engine.expression.Expression;
import dev.penstock.engine.expression.Predicates;
import dev.penstock.engine.expression.Selection;
import dev.penstock.engine.flow.BuiltIn;
import java.util.List;

/**
 * Keeps the rows for which every condition is true. Each sees only rows that passed those before.
 */
public record Filter(List<Expression> conditions) implements Transform, BuiltIn {
  @Override
  public Step bind(Binder binder) {
    Predicates predicates = new Predicates(conditions);
    return (batch, task) -> {
      Selection kept = predicates.select(batch);
      int row = 0;
      for (int index = 0; index <= kept.size(); index++, row++) {
        for (int next = index < kept.size() ? kept.row(index) : batch.size(); row < next; row++) {
          batch.drop(row);
        }
      }
    };
  }

  @Override
  public boolean isRowWise() {
    return true;
  }

  @Override
  public String name() {
    return "filter";
  }

  @Override
  public String detail() {
    return conditions.stream().map(Expression::toString).collect(joining(" AND "));
  }
}
