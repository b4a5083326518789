package dev.penstock.engine.aggregate;

import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** An accumulator whose state is a few whole numbers, side by side, that start as zeros. */
abstract class LongState implements Accumulator {
  private final int width;
  long[] state = new long[0];

  LongState(int width) {
    this.width = width;
  }

  @Override
  public final void ensureGroups(int count) {
    int needed = Math.multiplyExact(count, width);
    if (needed > state.length) {
      state = Arrays.copyOf(state, Math.max(needed, 2 * state.length));
    }
  }

  @Override
  public final List<Type> stateTypes() {
    return Collections.nCopies(width, Type.BIGINT);
  }

  @Override
  public final void export(int group, Vector[] out, int row) {
    for (int part = 0; part < width; part++) {
      out[part].setLong(row, state[group * width + part]);
    }
  }

  @Override
  public final long retainedBytes() {
    return (long) Long.BYTES * state.length;
  }

  @Override
  public final void clear() {
    Arrays.fill(state, 0);
  }
}
