package dev.penstock.sql.optimise;

import static java.util.Objects.requireNonNullElse;

import dev.penstock.sql.rel.Rels;
import dev.penstock.sql.rel.Shared;
import dev.penstock.sql.rel.TransformCall;
import dev.penstock.sql.types.TypeFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Moves each condition as near to the sources as it can go. One that could raise an error never
 * moves below something that drops rows, so it sees no row that the query as written would hide.
 */
final class FilterPushdown extends Rewrite {
  @Override
  RelNode visit(RelNode node) {
    return node instanceof Shared ? rewriteInputs(node) : push(node, List.of());
  }

  /** The node with these conditions applied, in order. */
  private RelNode push(RelNode node, List<RexNode> conditions) {
    if (node instanceof Shared) {
      return Rels.filter(rewrite(node), conditions);
    }
    if (node instanceof Filter filter) {
      return push(
          filter.getInput(),
          Stream.concat(Conditions.factored(filter.getCondition()).stream(), conditions.stream())
              .toList());
    }
    if (node instanceof Join join) {
      return pushIntoJoin(join, conditions);
    }
    List<RexNode> above = new ArrayList<>();
    List<RexNode> below = new ArrayList<>();
    for (RexNode condition : conditions) {
      RexNode moved =
          above.isEmpty() || Conditions.cannotFail(condition) ? belowOrNull(node, condition) : null;
      (moved == null ? above : below).add(requireNonNullElse(moved, condition));
    }
    List<RelNode> inputs =
        node.getInputs().stream().map(input -> push(input, retyped(below, input, 0))).toList();
    return Rels.filter(Rels.withInputs(node, inputs), above);
  }

  /** The condition in terms of the node's inputs, if it means the same there. */
  private static @Nullable RexNode belowOrNull(RelNode node, RexNode condition) {
    ImmutableBitSet fields = Rels.reads(condition);
    if (!RexUtil.isDeterministic(condition)) {
      return null;
    }
    if (node instanceof Project project) {
      // Computed columns stay computed once, above.
      boolean onlyRenames =
          fields.asList().stream()
              .allMatch(field -> renamed(project, field) instanceof RexInputRef);
      return onlyRenames && !project.containsOver()
          ? Rels.substitute(condition, field -> renamed(project, field))
          : null;
    }
    if (node instanceof Aggregate aggregate) {
      boolean onKeys =
          aggregate.getGroupType() == Aggregate.Group.SIMPLE
              && aggregate.getGroupCount() > 0
              && fields.length() <= aggregate.getGroupCount();
      return onKeys ? Rels.renumber(condition, aggregate.getGroupSet()::nth) : null;
    }
    boolean same =
        (node instanceof Sort sort && sort.fetch == null && sort.offset == null)
            || (node instanceof Union union
                && union.getInputs().stream()
                    .allMatch(input -> haveSameTypes(input, union, fields)))
            || (node instanceof TransformCall call
                && call.isRowWise()
                && fields.length() <= call.passedFields()
                && Conditions.cannotFail(condition));
    return same ? condition : null;
  }

  private static RexNode renamed(Project project, int field) {
    return RexUtil.removeNullabilityCast(TypeFactory.INSTANCE, project.getProjects().get(field));
  }

  private static boolean haveSameTypes(RelNode one, RelNode other, ImmutableBitSet fields) {
    return fields.asList().stream()
        .allMatch(
            field ->
                SqlTypeUtil.equalSansNullability(
                    Rels.field(one, field).getType(), Rels.field(other, field).getType()));
  }

  /** Conditions over an input whose fields start at this one, and may differ in nullability. */
  private static List<RexNode> retyped(List<RexNode> conditions, RelNode input, int firstField) {
    return conditions.stream()
        .map(
            condition -> Rels.substitute(condition, field -> Rels.field(input, field - firstField)))
        .toList();
  }

  /**
   * A side that an outer join keeps whole takes conditions from WHERE; the other takes them from
   * ON.
   */
  private RelNode pushIntoJoin(Join join, List<RexNode> fromAbove) {
    JoinRelType type = join.getJoinType();
    List<RexNode> on = new ArrayList<>(Conditions.factored(join.getCondition()));
    List<RexNode> where = new ArrayList<>(fromAbove);
    ImmutableBitSet leftFields = ImmutableBitSet.range(Rels.width(join.getLeft()));
    ImmutableBitSet rightFields =
        ImmutableBitSet.range(Rels.width(join.getRight())).shift(leftFields.length());
    List<RexNode> toLeft = new ArrayList<>();
    List<RexNode> toRight = new ArrayList<>();
    if (!type.generatesNullsOnRight() && type != JoinRelType.ANTI) {
      move(on, leftFields, toLeft);
    }
    if (!type.generatesNullsOnLeft()) {
      move(on, rightFields, toRight);
      move(where, leftFields, toLeft);
    }
    if (!type.generatesNullsOnRight()) {
      move(where, rightFields, toRight);
    }
    RelNode left = push(join.getLeft(), retyped(toLeft, join.getLeft(), 0));
    RelNode right = push(join.getRight(), retyped(toRight, join.getRight(), leftFields.length()));
    return Rels.filter(Rels.join(left, right, type, on), where);
  }

  private static void move(List<RexNode> from, ImmutableBitSet fields, List<RexNode> to) {
    Predicate<RexNode> fits =
        condition ->
            fields.contains(Rels.reads(condition))
                && Conditions.cannotFail(condition)
                && RexUtil.isDeterministic(condition);
    to.addAll(from.stream().filter(fits).toList());
    from.removeIf(fits);
  }
}
