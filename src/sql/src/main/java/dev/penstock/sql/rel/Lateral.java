package dev.penstock.sql.rel;

import java.util.List;
import org.apache.calcite.plan.Convention;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rex.RexNode;

/**
 * The right side of a join, as a function of values that it captures from the left. To Calcite it
 * is a leaf.
 */
public final class Lateral extends AbstractRelNode {
  private final RelNode query;
  private final List<RexNode> captured;

  /** The captured values are expressions over the fields of the left side. */
  public Lateral(RelNode query, List<RexNode> captured) {
    super(query.getCluster(), query.getCluster().traitSetOf(Convention.NONE));
    this.query = query;
    this.captured = List.copyOf(captured);
    this.rowType = query.getRowType();
  }

  public RelNode query() {
    return query;
  }

  public List<RexNode> captured() {
    return captured;
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    return writer.item("query", query.getId()).item("captured", captured);
  }
}
