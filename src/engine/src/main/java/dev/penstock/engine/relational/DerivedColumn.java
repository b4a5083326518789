package dev.penstock.engine.relational;

import static java.util.stream.Collectors.joining;

import dev.penstock.api.Binder;
import dev.penstock.api.Column;
import dev.penstock.api.Step;
import dev.penstock.api.Transform;
import dev.penstock.api.Vector;
import dev.penstock.engine.expression.Evaluator;
import dev.penstock.engine.expression.Expression;
import dev.penstock.engine.expression.Selection;
import dev.penstock.engine.flow.BuiltIn;
import java.util.List;

/** Adds a column for each expression. */
public record DerivedColumn(List<Definition> definitions) implements Transform, BuiltIn {
  /** One added column. */
  public record Definition(String name, Expression expression) {}

  @Override
  public Step bind(Binder binder) {
    List<Column> outputs =
        definitions.stream()
            .map(added -> binder.output(added.name(), added.expression().type()))
            .toList();
    List<Evaluator> evaluators =
        definitions.stream().map(added -> added.expression().open()).toList();
    Selection everyRow = new Selection();
    return (batch, task) -> {
      everyRow.selectAll(batch.size());
      for (int column = 0; column < outputs.size(); column++) {
        Vector values = evaluators.get(column).evaluate(batch, everyRow);
        batch.vector(outputs.get(column)).borrowAll(values, batch.size());
      }
    };
  }

  @Override
  public boolean isRowWise() {
    return true;
  }

  @Override
  public String name() {
    return "derived column";
  }

  @Override
  public String detail() {
    return definitions.stream()
        .map(
            added ->
                added.expression().toString().equals(added.name())
                    ? added.name()
                    : added.name() + " = " + added.expression())
        .collect(joining(", "));
  }
}
