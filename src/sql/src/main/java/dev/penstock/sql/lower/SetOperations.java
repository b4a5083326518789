package dev.penstock.sql.lower;

import dev.penstock.api.Column;
import dev.penstock.api.Type;
import dev.penstock.engine.aggregate.AggregateCall;
import dev.penstock.engine.aggregate.AggregateFunction;
import dev.penstock.engine.aggregate.HashAggregate;
import dev.penstock.engine.expression.Constant;
import dev.penstock.engine.expression.Expression;
import dev.penstock.engine.expression.Reference;
import dev.penstock.engine.flow.FlowBuilder;
import dev.penstock.engine.flow.FlowPath;
import dev.penstock.engine.function.FunctionLibrary;
import dev.penstock.engine.relational.DerivedColumn;
import dev.penstock.engine.relational.Repeat;
import dev.penstock.engine.relational.UnionAll;
import dev.penstock.sql.types.TypeFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Intersect;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/** Lowers UNION, INTERSECT and EXCEPT. */
final class SetOperations {
  private SetOperations() {}

  static Relation lower(Lowering lowering, SetOp operation) {
    boolean isUnion = operation instanceof Union;
    if (isUnion
        && operation.all
        && operation.getInputs().stream().allMatch(SetOperations::isOneConstantRow)) {
      return Scans.constants(
          lowering,
          operation,
          operation.getInputs().stream()
              .<List<? extends RexNode>>map(SetOperations::cellsOf)
              .toList());
    }
    ImmutableBitSet fields = FieldUse.ofInput(operation, 0, lowering.used(operation));
    List<Column> columns =
        fields.asList().stream().map(TypeFactory.columnsOf(operation.getRowType())::get).toList();
    List<FlowPath> inputs =
        IntStream.range(0, operation.getInputs().size())
            .mapToObj(
                input ->
                    Projections.conform(
                        lowering.flow, lowering.input(operation, input).path(), columns))
            .toList();
    if (!isUnion) {
      return Relation.of(
          inputs.stream()
              .reduce((left, right) -> compareCounts(lowering.flow, operation, left, right))
              .orElseThrow(),
          fields);
    }
    FlowPath all = lowering.flow.add(new UnionAll(inputs.size()), inputs.toArray(FlowPath[]::new));
    return Relation.of(
        operation.all ? all : lowering.flow.add(new HashAggregate(all.columns(), List.of()), all),
        fields);
  }

  /** Counts each distinct row on both sides, and emits it as often as the operation leaves it. */
  private static FlowPath compareCounts(
      FlowBuilder flow, SetOp operation, FlowPath left, FlowPath right) {
    int width = left.columns().size();
    FlowPath both =
        flow.add(
            new UnionAll(2),
            withLast(flow, left, Constant.of(true)),
            withLast(flow, right, new Constant(Type.BOOLEAN, null)));
    List<AggregateCall> counts =
        List.of(
            AggregateCall.of("in all", Type.BIGINT, AggregateFunction.COUNT),
            AggregateCall.of(
                "on the left", Type.BIGINT, AggregateFunction.COUNT, both.columns().get(width)));
    FlowPath counted = flow.add(new HashAggregate(both.columns().subList(0, width), counts), both);
    FunctionLibrary library = FunctionLibrary.standard();
    Expression onLeft = new Reference(counted.columns().get(width + 1));
    Expression onRight = library.call("-", new Reference(counted.columns().get(width)), onLeft);
    Expression kept = operation.all ? onLeft : library.call("least", onLeft, Constant.of(1));
    Expression times = library.call(operation instanceof Intersect ? "least" : "-", kept, onRight);
    FlowPath withTimes = withLast(flow, counted, times);
    List<Column> repeated = new ArrayList<>(withTimes.columns().subList(0, width));
    repeated.add(withTimes.columns().get(width + 2));
    return flow.add(new Repeat(), withTimes.with(repeated));
  }

  private static FlowPath withLast(FlowBuilder flow, FlowPath path, Expression value) {
    return flow.add(
        new DerivedColumn(List.of(new DerivedColumn.Definition(value.toString(), value))), path);
  }

  /** Calcite makes such a union of a VALUES list that has more than literals in it. */
  private static boolean isOneConstantRow(RelNode input) {
    RelNode rows =
        input instanceof Project project
                && !project.containsOver()
                && RelOptUtil.InputFinder.bits(project.getProjects(), null).isEmpty()
            ? project.getInput()
            : input;
    return rows instanceof Values values && values.getTuples().size() == 1;
  }

  private static List<? extends RexNode> cellsOf(RelNode input) {
    return input instanceof Project project
        ? project.getProjects()
        : ((Values) input).getTuples().get(0);
  }
}
