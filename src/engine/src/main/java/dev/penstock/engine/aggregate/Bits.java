package dev.penstock.engine.aggregate;

import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import java.util.List;
import java.util.function.LongBinaryOperator;

/** BIT_AND, BIT_OR and BIT_XOR. */
final class Bits extends VectorState {
  private final LongBinaryOperator combine;

  Bits(LongBinaryOperator combine) {
    super(List.of(Type.BIGINT));
    this.combine = combine;
  }

  @Override
  public void add(int group, Vector[] inputs, int row) {
    if (!inputs[0].isNull(row)) {
      long value = inputs[0].getLong(row);
      state[0].setLong(
          group, state[0].isNull(group) ? value : combine.applyAsLong(longAt(0, group), value));
    }
  }

  @Override
  public void absorb(int group, Vector[] other, int row) {
    add(group, other, row);
  }

  @Override
  public void result(int group, Vector out, int row) {
    out.copy(row, state[0], group);
  }
}
