package dev.penstock.sql.lower;

import dev.penstock.api.Column;
import dev.penstock.api.Condition;
import dev.penstock.api.ErrorCode;
import dev.penstock.api.Type;
import dev.penstock.engine.aggregate.AggregateCall;
import dev.penstock.engine.aggregate.AggregateFunction;
import dev.penstock.engine.aggregate.HashAggregate;
import dev.penstock.engine.expression.Case;
import dev.penstock.engine.expression.Constant;
import dev.penstock.engine.expression.Expression;
import dev.penstock.engine.expression.Reference;
import dev.penstock.engine.flow.FlowPath;
import dev.penstock.engine.function.Choices;
import dev.penstock.engine.relational.DerivedColumn;
import dev.penstock.engine.sort.SortKey;
import dev.penstock.sql.operator.EngineAggregate;
import dev.penstock.sql.types.TypeFactory;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Lowers GROUP BY and DISTINCT. */
final class Aggregates {
  private Aggregates() {}

  static Relation lower(Lowering lowering, Aggregate aggregate) {
    Relation input = lowering.input(aggregate, 0);
    List<Integer> keys = aggregate.getGroupSet().asList();
    List<Set<Integer>> sets =
        aggregate.getGroupSets().stream()
            .map(set -> Set.copyOf(set.asList().stream().map(keys::indexOf).toList()))
            .toList();
    ImmutableBitSet usedCalls = lowering.used(aggregate).except(ImmutableBitSet.range(keys.size()));
    List<AggregateCall> calls = new ArrayList<>();
    for (int field : usedCalls) {
      if (callAt(aggregate, field).getAggregation().getKind() != SqlKind.GROUPING) {
        calls.add(call(aggregate, field, input));
      }
    }
    FlowPath grouped =
        lowering.flow.add(
            new HashAggregate(keys.stream().map(input::column).toList(), sets, calls),
            input.path());
    Iterator<Column> results =
        grouped.columns().listIterator(grouped.columns().size() - calls.size());
    List<DerivedColumn.Definition> fields = new ArrayList<>();
    for (int field : lowering.used(aggregate)) {
      Expression value =
          field < keys.size()
              ? new Reference(grouped.columns().get(field))
              : callAt(aggregate, field).getAggregation().getKind() == SqlKind.GROUPING
                  ? grouping(aggregate, callAt(aggregate, field).getArgList(), grouped)
                  : new Reference(results.next());
      fields.add(
          new DerivedColumn.Definition(
              Projections.nameFor(aggregate.getRowType().getFieldNames().get(field), value),
              value));
    }
    return Relation.of(
        Projections.derive(lowering.flow, grouped, fields), lowering.used(aggregate));
  }

  private static org.apache.calcite.rel.core.AggregateCall callAt(Aggregate aggregate, int field) {
    return aggregate.getAggCallList().get(field - aggregate.getGroupCount());
  }

  private static AggregateCall call(Aggregate aggregate, int field, Relation input) {
    org.apache.calcite.rel.core.AggregateCall call = callAt(aggregate, field);
    return call(
        call.getAggregation(),
        aggregate.getRowType().getFieldList().get(field),
        call.getArgList().stream().map(input::column).toList(),
        call.isDistinct(),
        call.hasFilter() ? input.column(call.filterArg) : null,
        Sorts.keys(call.getCollation(), input));
  }

  /** One of Calcite's aggregate calls as the engine's. */
  static AggregateCall call(
      SqlAggFunction operator,
      RelDataTypeField result,
      List<Column> arguments,
      boolean distinct,
      @Nullable Column filter,
      List<SortKey> order) {
    AggregateFunction function = functionOf(operator);
    List<Column> inputs = arguments;
    List<SortKey> ranking = order;
    if (function == AggregateFunction.PERCENTILE_CONT
        || function == AggregateFunction.PERCENTILE_DISC
        || function == AggregateFunction.MODE) {
      inputs = arguments.subList(0, arguments.size() - 1);
      ranking =
          List.of(
              new SortKey(
                  arguments.get(inputs.size()),
                  operator.getName().endsWith(EngineAggregate.DESCENDING_SUFFIX),
                  false));
    }
    Type type = TypeFactory.toEngine(result.getType());
    AggregateCall unnamed =
        new AggregateCall("", type, function, inputs, distinct, filter, ranking);
    return new AggregateCall(
        Projections.nameFor(result.getName(), unnamed),
        type,
        function,
        inputs,
        distinct,
        filter,
        ranking);
  }

  private static AggregateFunction functionOf(SqlAggFunction operator) {
    if (operator instanceof EngineAggregate ours) {
      return ours.function();
    }
    return switch (operator.getKind()) {
      case COUNT -> AggregateFunction.COUNT;
      default ->
          throw ErrorCode.NOT_SUPPORTED.error(
              "the aggregate " + operator.getName() + " is not supported.", "");
    };
  }

  /** GROUPING(a, b): a bit for each argument, set where the row's grouping set leaves it out. */
  private static Expression grouping(
      Aggregate aggregate, List<Integer> arguments, FlowPath grouped) {
    List<Expression> branches = new ArrayList<>();
    List<ImmutableBitSet> sets = aggregate.getGroupSets();
    for (int set = 0; set < sets.size(); set++) {
      long bits = 0;
      for (int argument : arguments) {
        bits = bits * 2 + (sets.get(set).get(argument) ? 0 : 1);
      }
      if (set < sets.size() - 1) {
        branches.add(
            Choices.compare(
                new Reference(grouped.columns().get(aggregate.getGroupCount())),
                Condition.Operator.EQUAL,
                Constant.of(set)));
      }
      branches.add(Constant.of(bits));
    }
    return Constant.fold(new Case(branches, Type.BIGINT));
  }
}
