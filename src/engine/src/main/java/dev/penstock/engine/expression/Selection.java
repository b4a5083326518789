package dev.penstock.engine.expression;

import java.util.Arrays;
import java.util.function.IntPredicate;

/** Some of a buffer's row numbers, in ascending order. */
public final class Selection {
  private int[] rows = new int[0];
  private int size;

  public int size() {
    return size;
  }

  public int row(int index) {
    return rows[index];
  }

  /** Selects the first rows of a buffer. */
  public void selectAll(int count) {
    clear(count);
    Arrays.setAll(rows, row -> row);
    size = count;
  }

  void selectSame(Selection other) {
    clear(other.size);
    System.arraycopy(other.rows, 0, rows, 0, other.size);
    size = other.size;
  }

  /** Selects nothing, with room for this many. Rows that are added again overwrite the old ones. */
  void clear(int capacity) {
    if (rows.length < capacity) {
      rows = new int[capacity];
    }
    size = 0;
  }

  void add(int row) {
    rows[size++] = row;
  }

  /** Narrows the selection to the rows that pass. */
  void retain(IntPredicate test) {
    int count = size;
    size = 0;
    for (int index = 0; index < count; index++) {
      if (test.test(rows[index])) {
        add(rows[index]);
      }
    }
  }
}
