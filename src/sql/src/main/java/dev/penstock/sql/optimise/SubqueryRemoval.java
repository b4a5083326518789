package dev.penstock.sql.optimise;

import dev.penstock.api.ErrorCode;
import dev.penstock.sql.SqlErrors;
import dev.penstock.sql.rel.Lateral;
import dev.penstock.sql.rel.Rels;
import dev.penstock.sql.rel.Subquery;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;

/**
 * Turns subqueries and lateral tables into joins, innermost first. None is run once for each row.
 */
final class SubqueryRemoval extends Rewrite {
  /** More fields than the subqueries of the largest flow can add. */
  private static final int ROOM_TO_GROW = 1 << 17;

  @Override
  RelNode visit(RelNode original) {
    RelNode node = rewriteInputs(original);
    if (node instanceof Filter filter && Subquery.isIn(filter.getCondition())) {
      return filter(filter.getInput(), Rels.conjuncts(filter.getCondition()));
    }
    if (node instanceof Project project
        && project.getProjects().stream().anyMatch(Subquery::isIn)) {
      SubqueryJoins joins = new SubqueryJoins(project.getInput(), this);
      List<RexNode> values = project.getProjects().stream().map(joins::replaceIn).toList();
      return Rels.projectAs(project.getRowType(), joins.rows(), values);
    }
    return node instanceof Join join ? join(join) : node;
  }

  /** Plain conditions come first where they may, so that subqueries are asked about fewer rows. */
  private RelNode filter(RelNode input, List<RexNode> conditions) {
    List<RexNode> first = new ArrayList<>();
    List<RexNode> later = new ArrayList<>();
    for (RexNode condition : conditions) {
      boolean goesFirst =
          !Subquery.isIn(condition)
              && (later.isEmpty()
                  || Conditions.cannotFail(condition)
                  || Conditions.isEquality(condition));
      (goesFirst ? first : later).add(condition);
    }
    SubqueryJoins joins = new SubqueryJoins(Rels.filter(input, first), this);
    later.forEach(joins::keepWhere);
    return Rels.projectAs(
        input.getRowType(), joins.rows(), Rels.fields(joins.rows(), 0, Rels.width(input)));
  }

  private RelNode join(Join join) {
    List<RexNode> conditions = Rels.conjuncts(join.getCondition());
    if (join.getJoinType() == JoinRelType.INNER && Subquery.isIn(join.getCondition())) {
      return filter(
          join(
              join.copy(
                  join.getTraitSet(),
                  Rels.and(Rels.builder(join), List.of()),
                  join.getLeft(),
                  join.getRight(),
                  JoinRelType.INNER,
                  false)),
          conditions);
    }
    if (!(join.getRight() instanceof Lateral) && !Subquery.isIn(join.getCondition())) {
      return join;
    }
    int leftWidth = Rels.width(join.getLeft());
    SubqueryJoins left = new SubqueryJoins(join.getLeft(), this);
    SubqueryJoins.Correlated lateral =
        join.getRight() instanceof Lateral right
            ? left.correlate(right.query(), right.captured(), List.of())
            : new SubqueryJoins.Correlated(join.getRight(), List.of());
    if (!lateral.keys().isEmpty() && join.getJoinType().generatesNullsOnLeft()) {
      throw SqlErrors.INVALID_SQL.error(
          "a LATERAL table cannot be the right side of a RIGHT or FULL join.", "Use LEFT JOIN.");
    }
    SubqueryJoins right = new SubqueryJoins(lateral.rows(), this);
    int keyCount = lateral.keys().size();
    // Until the left side has stopped growing, the right's fields are numbered from far away.
    int far = leftWidth + ROOM_TO_GROW;
    RexNode apart =
        Rels.renumber(
            join.getCondition(),
            field -> field < leftWidth ? field : far + keyCount + field - leftWidth);
    RexNode replaced = replaceOnEachSide(apart, left, right, far);
    int rightStart = Rels.width(left.rows());
    List<RexNode> all = new ArrayList<>(left.matching(lateral));
    all.add(Rels.renumber(replaced, field -> field < far ? field : rightStart + field - far));
    RelNode joined = Rels.join(left.rows(), right.rows(), join.getJoinType(), all);
    List<RexNode> values = Rels.fields(joined, 0, leftWidth);
    values.addAll(
        Rels.fields(
            joined, rightStart + keyCount, rightStart + keyCount + Rels.width(join) - leftWidth));
    return Rels.projectAs(join.getRowType(), joined, values);
  }

  private static RexNode replaceOnEachSide(
      RexNode condition, SubqueryJoins left, SubqueryJoins right, int far) {
    return condition.accept(
        new RexShuttle() {
          @Override
          public RexNode visitCall(RexCall call) {
            if (!(call.getOperator() instanceof Subquery)) {
              return super.visitCall(call);
            }
            Set<Boolean> sides = new HashSet<>();
            RexNode near =
                Rels.renumber(
                    call,
                    field -> {
                      sides.add(field >= far);
                      return field >= far ? field - far : field;
                    });
            if (sides.size() > 1) {
              throw ErrorCode.NOT_SUPPORTED.error(
                  "a subquery in the ON of an outer join reads both sides.",
                  "Move it into a LATERAL subquery on the right side.");
            }
            return sides.contains(true)
                ? Rels.renumber(right.replaceIn(near), field -> far + field)
                : left.replaceIn(near);
          }
        });
  }
}
