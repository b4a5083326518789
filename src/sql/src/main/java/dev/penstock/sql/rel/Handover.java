package dev.penstock.sql.rel;

import dev.penstock.engine.flow.FlowPath;
import dev.penstock.sql.types.TypeFactory;
import org.apache.calcite.plan.Convention;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelWriter;

/** Rows that are already in the flow, for a further query to read. */
public final class Handover extends AbstractRelNode {
  private final FlowPath rows;

  public Handover(RelOptCluster cluster, FlowPath rows) {
    super(cluster, cluster.traitSetOf(Convention.NONE));
    this.rows = rows;
    this.rowType = TypeFactory.rowOf(rows.columns());
  }

  public FlowPath rows() {
    return rows;
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    return writer.item("id", getId());
  }
}
