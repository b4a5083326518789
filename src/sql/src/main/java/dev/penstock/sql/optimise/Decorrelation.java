package dev.penstock.sql.optimise;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import dev.penstock.api.ErrorCode;
import dev.penstock.api.Type;
import dev.penstock.sql.rel.OuterValue;
import dev.penstock.sql.rel.Rels;
import dev.penstock.sql.rel.Shared;
import dev.penstock.sql.types.TypeFactory;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexFieldCollation;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexWindow;
import org.apache.calcite.rex.RexWindowBounds;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.mapping.Mappings;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites a subquery to run for all its captured values at once. They are a table, the domain,
 * which is joined in as low as needed; each node above then carries them as its first fields, and
 * groups, ranks and joins within them. This is the method of Neumann and Kemper's "Unnesting
 * Arbitrary Queries".
 */
final class Decorrelation extends Rewrite {
  private final RelNode domain;
  private final int keyCount;
  private final RexBuilder builder;

  Decorrelation(RelNode domain) {
    this.domain = domain;
    this.keyCount = Rels.width(domain);
    this.builder = Rels.builder(domain);
  }

  @Override
  RelNode visit(RelNode node) {
    if (!OuterValue.isIn(node)) {
      return Rels.join(domain, node, JoinRelType.INNER, List.of());
    }
    if (node instanceof Filter filter) {
      RelNode input = rewrite(filter.getInput());
      return Rels.filter(
          input, List.of(over(input, filter.getCondition(), field -> keyCount + field)));
    }
    if (node instanceof Project project) {
      RelNode input = rewrite(project.getInput());
      List<RexNode> values = keys(input);
      project
          .getProjects()
          .forEach(value -> values.add(over(input, value, field -> keyCount + field)));
      return Rels.project(input, values);
    }
    if (node instanceof Aggregate aggregate) {
      return aggregate(aggregate);
    }
    if (node instanceof Join join) {
      return join(join);
    }
    if (node instanceof Sort sort) {
      return sort(sort);
    }
    if (node instanceof SetOp || node instanceof Shared) {
      return rewriteInputs(node);
    }
    throw ErrorCode.NOT_SUPPORTED.error(
        "a transform or a recursive query inside a subquery cannot read the query around it.",
        "Give it all the rows, and join or filter what comes out of it.");
  }

  private List<RexNode> keys(RelNode input) {
    return Rels.fields(input, 0, keyCount);
  }

  /** An expression of the old node, over a new input. */
  private RexNode over(RelNode input, RexNode expression, IntUnaryOperator newField) {
    return expression.accept(
        new RexShuttle() {
          @Override
          public RexNode visitInputRef(RexInputRef field) {
            return Rels.field(input, newField.applyAsInt(field.getIndex()));
          }

          @Override
          public RexNode visitCall(RexCall call) {
            return call.getOperator() instanceof OuterValue outer
                ? Rels.field(input, outer.index())
                : super.visitCall(call);
          }

          @Override
          public RexNode visitOver(RexOver original) {
            RexOver call = (RexOver) super.visitOver(original);
            RexWindow window = call.getWindow();
            List<RexNode> partition = keys(input);
            partition.addAll(window.partitionKeys);
            return builder.makeOver(
                call.getParserPosition(),
                call.getType(),
                call.getAggOperator(),
                call.getOperands(),
                partition,
                window.orderKeys,
                window.getLowerBound(),
                window.getUpperBound(),
                window.getExclude(),
                window.isRows(),
                true,
                false,
                call.isDistinct(),
                call.ignoreNulls());
          }
        });
  }

  private RelNode aggregate(Aggregate aggregate) {
    RelNode input = rewrite(aggregate.getInput());
    UnaryOperator<ImmutableBitSet> widen =
        set -> set.shift(keyCount).union(ImmutableBitSet.range(keyCount));
    Mappings.TargetMapping shift =
        Mappings.target(
            field -> keyCount + field, Rels.width(aggregate.getInput()), Rels.width(input));
    List<AggregateCall> calls =
        aggregate.getAggCallList().stream().map(call -> call.transform(shift)).toList();
    RelNode grouped =
        LogicalAggregate.create(
            input,
            List.of(),
            widen.apply(aggregate.getGroupSet()),
            aggregate.getGroupSets().stream().map(widen).toList(),
            calls);
    if (aggregate.getGroupSets().stream().noneMatch(ImmutableBitSet::isEmpty)) {
      return grouped;
    }
    if (aggregate.getGroupSets().size() > 1) {
      throw ErrorCode.NOT_SUPPORTED.error(
          "ROLLUP or CUBE inside a subquery cannot read the query around it.",
          "Write its total as a query of its own, with UNION ALL.");
    }
    // With no GROUP BY there is a row even where there was no input, and its counts are zero.
    RelNode all = Rels.join(domain, grouped, JoinRelType.LEFT, sameKeys(domain, grouped));
    List<RexNode> values = keys(all);
    for (int call = 0; call < calls.size(); call++) {
      RexNode value = Rels.field(all, 2 * keyCount + call);
      values.add(
          calls.get(call).getAggregation().getKind() == SqlKind.COUNT
              ? coalesce(value, builder.makeZeroLiteral(calls.get(call).getType()))
              : value);
    }
    return Rels.project(all, values);
  }

  private RexNode coalesce(RexNode value, RexNode otherwise) {
    return builder.makeCall(
        value.getType(), SqlStdOperatorTable.COALESCE, List.of(value, otherwise));
  }

  private List<RexNode> sameKeys(RelNode left, RelNode right) {
    List<RexNode> conditions = new ArrayList<>();
    for (int key = 0; key < keyCount; key++) {
      RexNode other = new RexInputRef(Rels.width(left) + key, Rels.field(right, key).getType());
      conditions.add(
          builder.makeCall(SqlStdOperatorTable.IS_NOT_DISTINCT_FROM, Rels.field(left, key), other));
    }
    return conditions;
  }

  private RelNode join(Join join) {
    boolean bothSides =
        OuterValue.isIn(join.getRight()) || join.getJoinType().generatesNullsOnLeft();
    RelNode left = rewrite(join.getLeft());
    RelNode right = bothSides ? rewrite(join.getRight()) : join.getRight();
    int leftWidth = Rels.width(join.getLeft());
    int rightStart = Rels.width(left) + (bothSides ? keyCount : 0);
    IntUnaryOperator newField =
        field -> field < leftWidth ? keyCount + field : rightStart + field - leftWidth;
    List<RexNode> conditions = bothSides ? sameKeys(left, right) : new ArrayList<>();
    conditions.add(
        over(Rels.join(left, right, JoinRelType.INNER, List.of()), join.getCondition(), newField));
    RelNode joined = Rels.join(left, right, join.getJoinType(), conditions);
    if (!bothSides || !join.getJoinType().projectsRight()) {
      return joined;
    }
    List<RexNode> values = keys(joined);
    for (int key = 0; key < keyCount && join.getJoinType().generatesNullsOnLeft(); key++) {
      values.set(key, coalesce(values.get(key), Rels.field(joined, Rels.width(left) + key)));
    }
    IntStream.range(0, Rels.width(join))
        .forEach(field -> values.add(Rels.field(joined, newField.applyAsInt(field))));
    return Rels.project(joined, values);
  }

  /** A LIMIT for each combination of captured values is a filter on a row number. */
  private RelNode sort(Sort sort) {
    RelNode input = rewrite(sort.getInput());
    List<RelFieldCollation> order =
        sort.getCollation().getFieldCollations().stream().map(key -> key.shift(keyCount)).toList();
    if (sort.fetch == null && sort.offset == null) {
      return LogicalSort.create(input, RelCollations.of(order), null, null);
    }
    ImmutableList<RexFieldCollation> ranking =
        order.stream()
            .map(key -> new RexFieldCollation(Rels.field(input, key.getFieldIndex()), flags(key)))
            .collect(ImmutableList.toImmutableList());
    RexNode number =
        builder.makeOver(
            TypeFactory.toCalcite(Type.BIGINT),
            SqlStdOperatorTable.ROW_NUMBER,
            List.of(),
            keys(input),
            ranking,
            RexWindowBounds.UNBOUNDED_PRECEDING,
            RexWindowBounds.CURRENT_ROW,
            true,
            true,
            false,
            false,
            false);
    RelNode numbered = Rels.extend(input, List.of(number));
    RexNode position = Rels.field(numbered, Rels.width(input));
    BigDecimal skipped = count(sort.offset);
    List<RexNode> within =
        new ArrayList<>(
            List.of(
                builder.makeCall(
                    SqlStdOperatorTable.GREATER_THAN,
                    position,
                    builder.makeExactLiteral(skipped))));
    if (sort.fetch != null) {
      within.add(
          builder.makeCall(
              SqlStdOperatorTable.LESS_THAN_OR_EQUAL,
              position,
              builder.makeExactLiteral(skipped.add(count(sort.fetch)))));
    }
    return Rels.project(Rels.filter(numbered, within), Rels.fields(numbered, 0, Rels.width(input)));
  }

  private static BigDecimal count(@Nullable RexNode literal) {
    return literal == null
        ? BigDecimal.ZERO
        : requireNonNull(((RexLiteral) literal).getValueAs(BigDecimal.class));
  }

  private static Set<SqlKind> flags(RelFieldCollation key) {
    SqlKind nulls =
        key.nullDirection == RelFieldCollation.NullDirection.FIRST
            ? SqlKind.NULLS_FIRST
            : SqlKind.NULLS_LAST;
    return key.getDirection().isDescending() ? Set.of(SqlKind.DESCENDING, nulls) : Set.of(nulls);
  }
}
