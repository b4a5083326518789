package dev.penstock.sql.rel;

import dev.penstock.api.Transform;
import dev.penstock.engine.flow.Configured;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.plan.Convention;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelVisitor;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.util.ImmutableBitSet;

/** Applies a transform from the registry to its table arguments. */
public final class TransformCall extends AbstractRelNode {
  private final Configured transform;
  private final List<RelNode> inputs;
  private final List<InputShape> shapes;

  /**
   * One input as the transform saw it. Calcite's rewrites keep a node's types but not its names.
   *
   * @param read the fields that the transform asked for
   * @param carried whether an asynchronous transform copies it to its output
   */
  public record InputShape(List<String> names, ImmutableBitSet read, boolean carried) {}

  public TransformCall(
      RelOptCluster cluster,
      Configured transform,
      List<RelNode> inputs,
      List<InputShape> shapes,
      RelDataType rowType) {
    super(cluster, cluster.traitSetOf(Convention.NONE));
    this.transform = transform;
    this.inputs = new ArrayList<>(inputs);
    this.shapes = shapes;
    this.rowType = rowType;
  }

  public Configured transform() {
    return transform;
  }

  public InputShape shape(int input) {
    return shapes.get(input);
  }

  /** How many of its first fields are its input's, passed through. */
  public int passedFields() {
    return (transform.component() instanceof Transform || shapes.get(0).carried())
        ? shapes.get(0).names().size()
        : 0;
  }

  /** Whether a filter on passed fields gives the same rows before it as after. */
  public boolean isRowWise() {
    return transform.component() instanceof Transform synchronous
        && transform.ask(synchronous::isRowWise);
  }

  @Override
  public List<RelNode> getInputs() {
    return inputs;
  }

  @Override
  public void replaceInput(int position, RelNode input) {
    inputs.set(position, input);
    recomputeDigest();
  }

  @Override
  public void childrenAccept(RelVisitor visitor) {
    for (int position = 0; position < inputs.size(); position++) {
      visitor.visit(inputs.get(position), position, this);
    }
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> newInputs) {
    return new TransformCall(getCluster(), transform, newInputs, shapes, getRowType());
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    for (int position = 0; position < inputs.size(); position++) {
      writer.input("input#" + position, inputs.get(position));
    }
    return writer.item("transform", transform.name() + transform.detail()).item("shapes", shapes);
  }
}
