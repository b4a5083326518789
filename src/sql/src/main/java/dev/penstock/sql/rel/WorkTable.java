package dev.penstock.sql.rel;

import org.apache.calcite.plan.Convention;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.type.RelDataType;

/** Inside the step of a {@link RecursiveQuery}, the rows that the round before has made. */
public final class WorkTable extends AbstractRelNode {
  public WorkTable(RelOptCluster cluster, RelDataType rowType) {
    super(cluster, cluster.traitSetOf(Convention.NONE));
    this.rowType = rowType;
  }

  public boolean isIn(RelNode query) {
    return Trees.anyNode(query, this::equals);
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    return writer.item("id", getId());
  }
}
