package dev.penstock.engine.aggregate;

import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import dev.penstock.engine.buffer.RowStore;
import java.util.List;

/**
 * An accumulator whose state is a fixed list of values, the first of them NULL while it is empty.
 */
abstract class VectorState implements Accumulator {
  private final List<Type> types;
  final Vector[] state;

  VectorState(List<Type> types) {
    this.types = types;
    this.state = new RowStore(types).columns();
  }

  /** The first of the state's numbers, or another of them, counting an empty state as zeros. */
  final long longAt(int part, int group) {
    return state[part].isNull(group) ? 0 : state[part].getLong(group);
  }

  final double doubleAt(int part, int group) {
    return state[part].isNull(group) ? 0 : state[part].getDouble(group);
  }

  @Override
  public final void ensureGroups(int count) {
    for (Vector part : state) {
      part.ensureCapacity(count);
    }
  }

  @Override
  public final List<Type> stateTypes() {
    return types;
  }

  @Override
  public final void export(int group, Vector[] out, int row) {
    for (int part = 0; part < state.length; part++) {
      out[part].borrow(row, state[part], group);
    }
  }

  @Override
  public final long retainedBytes() {
    long bytes = 0;
    for (Vector part : state) {
      bytes += part.retainedBytes();
    }
    return bytes;
  }

  @Override
  public final void clear() {
    for (Vector part : state) {
      part.clear();
    }
  }
}
