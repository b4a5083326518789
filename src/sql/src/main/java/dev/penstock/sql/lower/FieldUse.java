package dev.penstock.sql.lower;

import static java.util.Objects.requireNonNull;

import dev.penstock.sql.rel.Rels;
import dev.penstock.sql.rel.Shared;
import dev.penstock.sql.rel.TransformCall;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.util.ImmutableBitSet;

/** Finds which fields of each node the statement uses. No other is read, computed or carried. */
final class FieldUse {
  private final IdentityHashMap<RelNode, ImmutableBitSet> used = new IdentityHashMap<>();

  FieldUse(RelNode root) {
    use(root, allOf(root));
  }

  ImmutableBitSet of(RelNode node) {
    return requireNonNull(used.get(node));
  }

  static ImmutableBitSet allOf(RelNode node) {
    return ImmutableBitSet.range(node.getRowType().getFieldCount());
  }

  private void use(RelNode node, ImmutableBitSet fields) {
    ImmutableBitSet before = used.get(node);
    if (before != null && before.contains(fields)) {
      return;
    }
    ImmutableBitSet all = before == null ? fields : before.union(fields);
    used.put(node, all);
    for (int input = 0; input < node.getInputs().size(); input++) {
      use(node.getInput(input), ofInput(node, input, all));
    }
  }

  /** The fields that a node needs of one input, to give these of its own. */
  static ImmutableBitSet ofInput(RelNode node, int input, ImmutableBitSet wanted) {
    if (node instanceof Project project) {
      return RelOptUtil.InputFinder.bits(
          wanted.asList().stream().map(project.getProjects()::get).toList(), null);
    }
    if (node instanceof Filter filter) {
      return wanted.union(RelOptUtil.InputFinder.bits(filter.getCondition()));
    }
    if (node instanceof Sort sort) {
      return wanted.union(ImmutableBitSet.of(sort.getCollation().getKeys()));
    }
    if (node instanceof Aggregate aggregate) {
      ImmutableBitSet.Builder fields = aggregate.getGroupSet().rebuild();
      for (int field : wanted.except(ImmutableBitSet.range(aggregate.getGroupCount()))) {
        AggregateCall call = aggregate.getAggCallList().get(field - aggregate.getGroupCount());
        fields.addAll(call.getArgList()).addAll(call.getCollation().getKeys());
        fields.addAll(call.hasFilter() ? List.of(call.filterArg) : List.of());
      }
      return fields.build();
    }
    if (node instanceof Join join) {
      int leftWidth = Rels.width(join.getLeft());
      ImmutableBitSet fields = wanted.union(Rels.reads(join.getCondition()));
      return input == 0
          ? fields.get(0, leftWidth)
          : fields.except(ImmutableBitSet.range(leftWidth)).shift(-leftWidth);
    }
    if (node instanceof TransformCall call) {
      return call.shape(input)
          .read()
          .union(wanted.intersect(ImmutableBitSet.range(input == 0 ? call.passedFields() : 0)));
    }
    return node instanceof Shared || (node instanceof Union union && union.all)
        ? wanted
        : allOf(node.getInput(input));
  }
}
