package dev.penstock.engine.aggregate;

import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import dev.penstock.engine.EngineErrors;
import java.util.List;

/** The value of a scalar subquery: NULL for no row, and an error for a second. */
final class SingleValue extends VectorState {
  SingleValue(Type type) {
    super(List.of(Type.BOOLEAN, type));
  }

  @Override
  public void add(int group, Vector[] inputs, int row) {
    keep(group, inputs[0], row);
  }

  @Override
  public void absorb(int group, Vector[] other, int row) {
    if (!other[0].isNull(row)) {
      keep(group, other[1], row);
    }
  }

  private void keep(int group, Vector value, int row) {
    if (!state[0].isNull(group)) {
      throw EngineErrors.TOO_MANY_ROWS.error(
          "a subquery that is used as one value gave more than one row.",
          "Narrow it, add ORDER BY ... LIMIT 1, or use an aggregate such as max.");
    }
    state[0].setBoolean(group, true);
    state[1].copy(group, value, row);
  }

  @Override
  public void result(int group, Vector out, int row) {
    out.copy(row, state[1], group);
  }
}
