package dev.penstock.sql.rel;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.Component;
import dev.penstock.api.Condition;
import dev.penstock.api.Pushdown;
import dev.penstock.api.SplitReader;
import dev.penstock.engine.flow.Configured;
import java.util.OptionalLong;
import org.apache.calcite.plan.Convention;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.type.RelDataType;

/** Reads a source: a table function with no input, a virtual table or a stored table. */
public final class SourceScan extends AbstractRelNode {
  private final Configured source;
  private final SplitReader planningReader;
  private final boolean readsAll;

  /**
   * The reader is the one bound for planning, which is asked about push-down unless it must read
   * all.
   */
  public SourceScan(
      RelOptCluster cluster,
      Configured source,
      SplitReader planningReader,
      boolean readsAll,
      RelDataType rowType) {
    super(cluster, cluster.traitSetOf(Convention.NONE));
    this.readsAll = readsAll;
    this.source = source;
    this.planningReader = planningReader;
    this.rowType = rowType;
  }

  public Configured source() {
    return source;
  }

  public OptionalLong estimatedRows() {
    return source.ask(
        () -> requireNonNull(planningReader.estimatedRows(), "estimatedRows gave null"));
  }

  public Pushdown accepts(Condition condition) {
    return readsAll ? Pushdown.NO : source.ask(() -> planningReader.accepts(condition));
  }

  public boolean readsAll() {
    return readsAll;
  }

  /** Compared in full, and never printed. */
  private record Properties(Component component) {
    @Override
    public String toString() {
      return Integer.toString(component.hashCode());
    }
  }

  /** These terms are the node's identity: the planner merges nodes whose terms are equal. */
  @Override
  public RelWriter explainTerms(RelWriter writer) {
    return writer
        .item("source", source.name() + source.detail())
        // The detail leaves out what may be secret.
        .item("properties", new Properties(source.component()))
        .item("columns", getRowType().getFieldNames());
  }
}
