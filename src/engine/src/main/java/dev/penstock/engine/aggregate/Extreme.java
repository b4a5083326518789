package dev.penstock.engine.aggregate;

import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import java.util.List;

/**
 * Keeps the first row whose last argument is the least or greatest, and gives its first argument.
 */
final class Extreme extends VectorState {
  private final int direction;
  private final boolean counted;

  /** The direction is -1 for the least, 1 for the greatest, and 0 for simply the first. */
  Extreme(List<Type> arguments, int direction) {
    super(arguments);
    this.direction = direction;
    this.counted = arguments.get(arguments.size() - 1).isCounted();
  }

  @Override
  public void add(int group, Vector[] inputs, int row) {
    if (beats(inputs[state.length - 1], row, group)) {
      take(group, inputs, row);
    }
  }

  private boolean beats(Vector keys, int row, int group) {
    Vector best = state[state.length - 1];
    return !keys.isNull(row)
        && (best.isNull(group)
            || Integer.signum(
                        counted
                            ? Long.compare(keys.getLong(row), best.getLong(group))
                            : keys.compare(row, best, group))
                    * direction
                > 0);
  }

  @Override
  public void addAll(int[] groups, Vector[] inputs, int rows) {
    for (int row = 0; row < rows; row++) {
      add(groups[row], inputs, row);
    }
  }

  private void take(int group, Vector[] inputs, int row) {
    for (int part = 0; part < state.length; part++) {
      state[part].copy(group, inputs[part], row);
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
