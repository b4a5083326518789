package dev.penstock.engine.aggregate;

import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import java.util.List;

/** Counts the rows in which no argument is NULL. */
final class Count extends VectorState {
  Count() {
    super(List.of(Type.BIGINT));
  }

  @Override
  public void add(int group, Vector[] inputs, int row) {
    for (Vector input : inputs) {
      if (input.isNull(row)) {
        return;
      }
    }
    state[0].setLong(group, longAt(0, group) + 1);
  }

  @Override
  public void absorb(int group, Vector[] other, int row) {
    if (!other[0].isNull(row)) {
      state[0].setLong(group, longAt(0, group) + other[0].getLong(row));
    }
  }

  @Override
  public void result(int group, Vector out, int row) {
    out.setLong(row, longAt(0, group));
  }
}
