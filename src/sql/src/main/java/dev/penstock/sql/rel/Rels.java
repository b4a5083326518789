package dev.penstock.sql.rel;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Makes nodes exactly as asked. Calcite's own builder would simplify them on the way. */
public final class Rels {
  private Rels() {}

  public static RexBuilder builder(RelNode node) {
    return node.getCluster().getRexBuilder();
  }

  public static int width(RelNode node) {
    return node.getRowType().getFieldCount();
  }

  public static RexNode field(RelNode node, int field) {
    return RexInputRef.of(field, node.getRowType());
  }

  /** A range of a node's fields, in a list that can be added to. */
  public static List<RexNode> fields(RelNode node, int from, int to) {
    return IntStream.range(from, to)
        .mapToObj(field -> field(node, field))
        .collect(Collectors.toCollection(ArrayList::new));
  }

  /** Fields that are passed on keep their names. */
  public static RelNode project(RelNode input, List<? extends RexNode> values) {
    List<@Nullable String> names = new ArrayList<>();
    values.forEach(
        value ->
            names.add(
                value instanceof RexInputRef field
                    ? input.getRowType().getFieldNames().get(field.getIndex())
                    : null));
    return LogicalProject.create(input, List.of(), values, names, Set.of());
  }

  /** The input's fields, and then these values. */
  public static RelNode extend(RelNode input, List<? extends RexNode> values) {
    return project(
        input, Stream.concat(fields(input, 0, width(input)).stream(), values.stream()).toList());
  }

  /** These values as rows of exactly this type, so that they can stand in for another node's. */
  public static RelNode projectAs(
      RelDataType rowType, RelNode input, List<? extends RexNode> values) {
    List<RexNode> typed =
        IntStream.range(0, values.size())
            .mapToObj(at -> as(rowType.getFieldList().get(at).getType(), values.get(at), input))
            .toList();
    return LogicalProject.create(input, List.of(), typed, rowType, Set.of());
  }

  public static RexNode as(RelDataType type, RexNode value, RelNode context) {
    return type.equals(value.getType())
        ? value
        : builder(context).makeAbstractCast(type, value, false);
  }

  public static RelNode filter(RelNode input, List<RexNode> conditions) {
    return conditions.isEmpty()
        ? input
        : LogicalFilter.create(input, and(builder(input), conditions));
  }

  /**
   * The conditions read the fields of the left and then those of the right, with any nullability.
   */
  public static RelNode join(
      RelNode left, RelNode right, JoinRelType type, List<RexNode> conditions) {
    IntFunction<RexNode> fieldOfPair =
        field ->
            field < width(left)
                ? field(left, field)
                : new RexInputRef(field, field(right, field - width(left)).getType());
    return LogicalJoin.create(
        left,
        right,
        List.of(),
        substitute(and(builder(left), conditions), fieldOfPair),
        Set.of(),
        type);
  }

  /** Groups by the first fields. */
  public static RelNode aggregate(RelNode input, int keyCount, AggregateCall... calls) {
    return LogicalAggregate.create(
        input, List.of(), ImmutableBitSet.range(keyCount), null, List.of(calls));
  }

  /** A call for {@link #aggregate}. */
  public static AggregateCall call(SqlAggFunction function, RelNode input, Integer... arguments) {
    return AggregateCall.create(
        function,
        false,
        false,
        false,
        List.of(),
        List.of(arguments),
        -1,
        null,
        RelCollations.EMPTY,
        true,
        input,
        null,
        null);
  }

  /** The parts joined by AND, none of them moved or dropped. */
  public static RexNode and(RexBuilder builder, List<RexNode> parts) {
    List<RexNode> flat = parts.stream().flatMap(part -> conjuncts(part).stream()).toList();
    if (flat.size() <= 1) {
      return flat.isEmpty() ? builder.makeLiteral(true) : flat.get(0);
    }
    return builder.makeCall(SqlStdOperatorTable.AND, flat);
  }

  /** The parts that are joined by AND, in the order written. */
  public static List<RexNode> conjuncts(RexNode condition) {
    if (condition.getKind() == SqlKind.AND) {
      return ((RexCall) condition)
          .getOperands().stream().flatMap(part -> conjuncts(part).stream()).toList();
    }
    return condition instanceof RexLiteral && condition.isAlwaysTrue()
        ? List.of()
        : List.of(condition);
  }

  /** The expression with something else in place of each field. */
  public static RexNode substitute(RexNode expression, IntFunction<RexNode> replacement) {
    return expression.accept(
        new RexShuttle() {
          @Override
          public RexNode visitInputRef(RexInputRef field) {
            return replacement.apply(field.getIndex());
          }
        });
  }

  /** The expression over other fields, of the same types. */
  public static RexNode renumber(RexNode expression, IntUnaryOperator newField) {
    return expression.accept(
        new RexShuttle() {
          @Override
          public RexNode visitInputRef(RexInputRef field) {
            return new RexInputRef(newField.applyAsInt(field.getIndex()), field.getType());
          }
        });
  }

  /** The fields that an expression reads. */
  public static ImmutableBitSet reads(RexNode expression) {
    return RelOptUtil.InputFinder.bits(expression);
  }

  /** The node over other inputs, or the node itself if they are the same. */
  public static RelNode withInputs(RelNode node, List<RelNode> inputs) {
    return inputs.equals(node.getInputs()) ? node : node.copy(node.getTraitSet(), inputs);
  }
}
