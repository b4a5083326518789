package dev.penstock.sql.rel;

import java.util.List;
import org.apache.calcite.plan.Convention;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.BiRel;
import org.apache.calcite.rel.RelNode;

/**
 * A recursive WITH query: a seed on the left, and on the right a step that reads the work table.
 */
public final class RecursiveQuery extends BiRel {
  private final String name;
  private final WorkTable workTable;
  private final boolean distinct;

  public RecursiveQuery(
      String name, WorkTable workTable, RelNode seed, RelNode step, boolean distinct) {
    super(seed.getCluster(), seed.getCluster().traitSetOf(Convention.NONE), seed, step);
    this.name = name;
    this.workTable = workTable;
    this.distinct = distinct;
    this.rowType = workTable.getRowType();
  }

  public String name() {
    return name;
  }

  public WorkTable workTable() {
    return workTable;
  }

  public boolean isDistinct() {
    return distinct;
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return new RecursiveQuery(name, workTable, inputs.get(0), inputs.get(1), distinct);
  }
}
