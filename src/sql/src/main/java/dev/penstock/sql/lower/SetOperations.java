package dev.penstock.sql.lower;

import dev.penstock.api.Column;
import dev.penstock.api.ErrorCode;
import dev.penstock.engine.aggregate.HashAggregate;
import dev.penstock.engine.flow.FlowPath;
import dev.penstock.engine.relational.UnionAll;
import dev.penstock.sql.types.TypeFactory;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/** Lowers UNION. */
final class SetOperations {
  private SetOperations() {}

  static Relation lower(Lowering lowering, SetOp operation) {
    if (!(operation instanceof Union)) {
      throw ErrorCode.NOT_SUPPORTED.error(operation.kind + " is not supported.", "");
    }
    if (operation.all && operation.getInputs().stream().allMatch(SetOperations::isOneConstantRow)) {
      return Scans.constants(
          lowering,
          operation,
          operation.getInputs().stream()
              .<List<? extends RexNode>>map(SetOperations::cellsOf)
              .toList());
    }
    ImmutableBitSet fields = FieldUse.ofInput(operation, 0, lowering.used(operation));
    FlowPath all =
        lowering.flow.add(
            new UnionAll(operation.getInputs().size()),
            inputs(lowering, operation, fields).toArray(FlowPath[]::new));
    return Relation.of(
        operation.all ? all : lowering.flow.add(new HashAggregate(all.columns(), List.of()), all),
        fields);
  }

  private static List<FlowPath> inputs(Lowering lowering, SetOp operation, ImmutableBitSet fields) {
    List<Column> columns =
        fields.asList().stream().map(TypeFactory.columnsOf(operation.getRowType())::get).toList();
    return IntStream.range(0, operation.getInputs().size())
        .mapToObj(
            input ->
                Projections.conform(
                    lowering.flow, lowering.input(operation, input).path(), columns))
        .toList();
  }

  /** Calcite makes such a union of a VALUES list that has more than literals in it. */
  private static boolean isOneConstantRow(RelNode input) {
    RelNode rows =
        input instanceof Project project
                && !project.containsOver()
                && RelOptUtil.InputFinder.bits(project.getProjects(), null).isEmpty()
            ? project.getInput()
            : input;
    return rows instanceof org.apache.calcite.rel.core.Values values
        && values.getTuples().size() == 1;
  }

  private static List<? extends RexNode> cellsOf(RelNode input) {
    return input instanceof Project project
        ? project.getProjects()
        : ((org.apache.calcite.rel.core.Values) input).getTuples().get(0);
  }
}
