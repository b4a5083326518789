package dev.penstock.sql.lower;

import dev.penstock.api.Column;
import dev.penstock.engine.flow.FlowBuilder;
import dev.penstock.engine.flow.FlowPath;
import dev.penstock.engine.recursion.Recursion;
import dev.penstock.sql.rel.RecursiveQuery;
import dev.penstock.sql.rel.WorkTable;
import dev.penstock.sql.types.TypeFactory;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.util.ImmutableBitSet;

/** Lowers a recursive query. What its step reads besides the work table stays in the outer flow. */
final class Recursions {
  private Recursions() {}

  static Relation lower(Lowering outer, RecursiveQuery query) {
    List<RelNode> replayed = new ArrayList<>();
    findConstantParts(query.getRight(), query.workTable(), replayed);
    List<Column> columns = TypeFactory.columnsOf(query.getRowType());
    List<FlowPath> inputs =
        new ArrayList<>(
            replayed.stream()
                .map(part -> outer.lower(part).keeping(outer.used(part)).path())
                .toList());
    inputs.add(Projections.conform(outer.flow, outer.input(query, 0).path(), columns));
    FlowBuilder step = new FlowBuilder();
    Lowering inner =
        outer.into(
            step,
            node -> {
              int input = node.equals(query.workTable()) ? replayed.size() : replayed.indexOf(node);
              ImmutableBitSet fields =
                  input == replayed.size() ? FieldUse.allOf(node) : outer.used(node);
              return input < 0
                  ? null
                  : Relation.of(
                      Recursion.Replay.add(
                          step,
                          input,
                          input == replayed.size() ? columns : inputs.get(input).columns()),
                      fields);
            });
    FlowPath result = Projections.conform(step, inner.input(query, 1).path(), columns);
    Recursion recursion =
        new Recursion(query.name(), inputs.size(), step.build(), result, query.isDistinct());
    return Relation.of(
        outer.flow.add(recursion, inputs.toArray(FlowPath[]::new)), FieldUse.allOf(query));
  }

  private static void findConstantParts(RelNode node, WorkTable workTable, List<RelNode> found) {
    if (workTable.isIn(node)) {
      node.getInputs().forEach(input -> findConstantParts(input, workTable, found));
    } else if (!found.contains(node)) {
      found.add(node);
    }
  }
}
