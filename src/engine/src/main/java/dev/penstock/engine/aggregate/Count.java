package dev.penstock.engine.aggregate;

import dev.penstock.api.Vector;

/** Counts the rows in which no argument is NULL. */
final class Count extends LongState {
  Count() {
    super(1);
  }

  @Override
  public void add(int group, Vector[] inputs, int row) {
    for (Vector input : inputs) {
      if (input.isNull(row)) {
        return;
      }
    }
    state[group]++;
  }

  @Override
  public void addAll(int[] groups, Vector[] inputs, int rows) {
    if (inputs.length == 0) {
      for (int row = 0; row < rows; row++) {
        state[groups[row]]++;
      }
    } else if (inputs.length == 1) {
      for (int row = 0; row < rows; row++) {
        state[groups[row]] += inputs[0].isNull(row) ? 0 : 1;
      }
    } else {
      for (int row = 0; row < rows; row++) {
        add(groups[row], inputs, row);
      }
    }
  }

  @Override
  public void absorb(int group, Vector[] other, int row) {
    state[group] += other[0].getLong(row);
  }

  @Override
  public void merge(Accumulator other, int[] groups) {
    long[] counts = ((Count) other).state;
    for (int group = 0; group < groups.length; group++) {
      state[groups[group]] += counts[group];
    }
  }

  @Override
  public void result(int group, Vector out, int row) {
    out.setLong(row, state[group]);
  }
}
