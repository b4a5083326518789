package dev.penstock.sql.optimise;

import static java.util.Objects.requireNonNullElse;

import dev.penstock.sql.rel.TransformCall;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Moves each condition as near to the sources as it can go. One that could raise an error never
 * moves below something that drops rows, so it sees no row that the query as written would hide.
 */
final class FilterPushdown {
  private FilterPushdown() {}

  static RelNode apply(RelNode node) {
    return push(node, List.of());
  }

  /** The node with these conditions applied, in order. */
  private static RelNode push(RelNode node, List<RexNode> conditions) {
    if (node instanceof Filter filter) {
      return push(
          filter.getInput(),
          Stream.concat(Conditions.conjuncts(filter.getCondition()).stream(), conditions.stream())
              .toList());
    }
    List<RexNode> above = new ArrayList<>();
    List<RexNode> below = new ArrayList<>();
    for (RexNode condition : conditions) {
      RexNode moved =
          above.isEmpty() || Conditions.cannotFail(condition) ? belowOrNull(node, condition) : null;
      (moved == null ? above : below).add(requireNonNullElse(moved, condition));
    }
    List<RelNode> inputs = node.getInputs().stream().map(input -> push(input, below)).toList();
    return Conditions.filter(
        inputs.equals(node.getInputs()) ? node : node.copy(node.getTraitSet(), inputs), above);
  }

  /** The condition in terms of the node's inputs, if it means the same there. */
  private static @Nullable RexNode belowOrNull(RelNode node, RexNode condition) {
    ImmutableBitSet fields = RelOptUtil.InputFinder.bits(condition);
    if (!RexUtil.isDeterministic(condition)) {
      return null;
    }
    if (node instanceof Project project) {
      // Computed columns stay computed once, above.
      boolean onlyRenames =
          fields.asList().stream()
              .allMatch(field -> project.getProjects().get(field) instanceof RexInputRef);
      return onlyRenames && !project.containsOver()
          ? RelOptUtil.pushPastProject(condition, project)
          : null;
    }
    if (node instanceof Aggregate aggregate) {
      boolean onKeys =
          aggregate.getGroupType() == Aggregate.Group.SIMPLE
              && aggregate.getGroupCount() > 0
              && fields.length() <= aggregate.getGroupCount();
      return onKeys
          ? Conditions.renumber(condition, aggregate.getGroupSet()::nth, aggregate.getInput())
          : null;
    }
    boolean same =
        (node instanceof Sort sort && sort.fetch == null && sort.offset == null)
            || (node instanceof Union union
                && union.getInputs().stream()
                    .allMatch(
                        input ->
                            RelOptUtil.areRowTypesEqual(
                                input.getRowType(), union.getRowType(), false)))
            || (node instanceof TransformCall call
                && call.isRowWise()
                && fields.length() <= call.passedFields()
                && Conditions.cannotFail(condition));
    return same ? condition : null;
  }
}
