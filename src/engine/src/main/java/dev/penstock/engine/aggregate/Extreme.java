package dev.penstock.engine.aggregate;

import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import java.util.List;

/**
 * Keeps the first row whose last argument is the least or greatest, and gives its first argument.
 */
final class Extreme extends VectorState {
  private final int direction;

  /** The direction is -1 for the least, 1 for the greatest, and 0 for simply the first. */
  Extreme(List<Type> arguments, int direction) {
    super(arguments);
    this.direction = direction;
  }

  @Override
  public void add(int group, Vector[] inputs, int row) {
    int key = state.length - 1;
    if (!inputs[key].isNull(row)
        && (state[key].isNull(group)
            || Integer.signum(inputs[key].compare(row, state[key], group)) * direction > 0)) {
      for (int part = 0; part <= key; part++) {
        state[part].copy(group, inputs[part], row);
      }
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
