package dev.penstock.sql.optimise;

import static java.util.Objects.requireNonNull;

import dev.penstock.sql.rel.Rels;
import dev.penstock.sql.rel.SourceScan;
import java.math.BigDecimal;
import java.util.IdentityHashMap;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.sql.SqlKind;

/**
 * Guesses how many rows a node has, well enough to tell a large side of a join from a small one.
 */
public final class RowEstimates {
  private static final long UNKNOWN_SOURCE_ROWS = 100_000;
  private static final double EQUAL_SHARE = 0.1;
  private static final double OTHER_SHARE = 0.4;
  private static final double GROUPS_PER_ROW = 0.2;

  private final IdentityHashMap<RelNode, Double> known = new IdentityHashMap<>();

  /** At least 1. */
  public double of(RelNode node) {
    Double rows = known.get(node);
    if (rows == null) {
      rows = Math.max(1, estimate(node));
      known.put(node, rows);
    }
    return rows;
  }

  /** The rows before the filters on top of the node. */
  double unfiltered(RelNode node) {
    return node instanceof Filter || node instanceof Project
        ? unfiltered(node.getInput(0))
        : of(node);
  }

  private double estimate(RelNode node) {
    if (node instanceof SourceScan scan) {
      return (double) scan.estimatedRows().orElse(UNKNOWN_SOURCE_ROWS);
    }
    if (node instanceof Values values) {
      return values.getTuples().size();
    }
    if (node instanceof Filter filter) {
      return Rels.conjuncts(filter.getCondition()).stream()
          .mapToDouble(
              condition -> condition.getKind() == SqlKind.EQUALS ? EQUAL_SHARE : OTHER_SHARE)
          .reduce(of(filter.getInput()), (rows, share) -> rows * share);
    }
    if (node instanceof Aggregate aggregate) {
      return aggregate.getGroupCount() == 0 ? 1 : of(aggregate.getInput()) * GROUPS_PER_ROW;
    }
    if (node instanceof Sort sort && sort.fetch instanceof RexLiteral count) {
      return Math.min(
          of(sort.getInput()), requireNonNull(count.getValueAs(BigDecimal.class)).doubleValue());
    }
    if (node instanceof Join join) {
      double left = of(join.getLeft());
      if (!join.getJoinType().projectsRight()) {
        return left * OTHER_SHARE;
      }
      return Rels.conjuncts(join.getCondition()).stream().anyMatch(Conditions::isEquality)
          ? Math.max(left, of(join.getRight()))
          : left * of(join.getRight());
    }
    return node.getInputs().stream().mapToDouble(this::of).sum();
  }
}
