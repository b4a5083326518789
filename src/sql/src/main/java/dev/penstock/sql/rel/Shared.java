package dev.penstock.sql.rel;

import java.util.List;
import org.apache.calcite.plan.Convention;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelShuttle;
import org.apache.calcite.rel.SingleRel;

/** Rows that are computed once however many nodes read them, as a WITH query's are. */
public final class Shared extends SingleRel {
  public Shared(RelNode input) {
    super(input.getCluster(), input.getCluster().traitSetOf(Convention.NONE), input);
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return new Shared(sole(inputs));
  }

  /** Calcite's shuttles would copy it once for each reader, and they would share no longer. */
  @Override
  public RelNode accept(RelShuttle shuttle) {
    return this;
  }
}
