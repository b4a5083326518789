package dev.penstock.sql.optimise;

import dev.penstock.sql.rel.Rels;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/**
 * Computes an aggregate's argument, if that can fail, only for the rows that its FILTER lets in.
 */
final class GuardedArguments extends Rewrite {
  @Override
  RelNode visit(RelNode original) {
    RelNode node = rewriteInputs(original);
    if (!(node instanceof Aggregate aggregate)
        || !(aggregate.getInput() instanceof Project input)) {
      return node;
    }
    List<RexNode> values = new ArrayList<>(input.getProjects());
    List<AggregateCall> calls = new ArrayList<>();
    for (AggregateCall call : aggregate.getAggCallList()) {
      List<Integer> arguments = new ArrayList<>();
      for (int argument : call.getArgList()) {
        arguments.add(
            call.hasFilter() ? guarded(input, argument, call.filterArg, values) : argument);
      }
      calls.add(call.withArgList(arguments));
    }
    return values.size() == input.getProjects().size()
        ? node
        : aggregate.copy(
            aggregate.getTraitSet(),
            Rels.project(input.getInput(), values),
            aggregate.getGroupSet(),
            aggregate.getGroupSets(),
            calls);
  }

  /** The field to use for an argument. The old one is computed only if something else reads it. */
  private static int guarded(Project input, int argument, int filter, List<RexNode> values) {
    RexNode value = values.get(argument);
    if (Conditions.cannotFail(value)
        || !value.getType().isNullable()
        || !RexUtil.isDeterministic(values.get(filter))) {
      return argument;
    }
    RexBuilder builder = Rels.builder(input);
    values.add(
        builder.makeCall(
            value.getType(),
            SqlStdOperatorTable.CASE,
            List.of(values.get(filter), value, builder.makeNullLiteral(value.getType()))));
    return values.size() - 1;
  }
}
