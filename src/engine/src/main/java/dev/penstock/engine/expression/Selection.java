package dev.penstock.engine.expression;

import dev.penstock.api.Type;
import dev.penstock.api.Vector;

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
    for (int row = 0; row < count; row++) {
      rows[row] = row;
    }
    size = count;
  }

  void selectSame(Selection other) {
    clear(other.size);
    System.arraycopy(other.rows, 0, rows, 0, other.size);
    size = other.size;
  }

  /** Selects nothing, with room for this many. */
  private void clear(int capacity) {
    if (rows.length < capacity) {
      rows = new int[capacity];
    }
    size = 0;
  }

  /** Borrows the selected values into the first rows of another vector. */
  void gather(Vector from, Vector into) {
    into.ensureCapacity(size);
    into.gather(from, rows, size);
  }

  /** Borrows the selected values into the same rows of another vector. */
  void borrow(Vector from, Vector into) {
    // Apart, each loop meets one class of vector, and so has no call in it.
    if (from.type().kind() == Type.Kind.VARCHAR || from.type().kind() == Type.Kind.VARBINARY) {
      for (int index = 0; index < size; index++) {
        into.borrow(rows[index], from, rows[index]);
      }
    } else {
      for (int index = 0; index < size; index++) {
        into.copy(rows[index], from, rows[index]);
      }
    }
  }

  /** Narrows the selection to the rows in which a vector is NULL, or to the others. */
  void retainNull(Vector values, boolean isNull) {
    int kept = 0;
    for (int index = 0; index < size; index++) {
      int row = rows[index];
      rows[kept] = row;
      kept += values.isNull(row) == isNull ? 1 : 0;
    }
    size = kept;
  }

  /** Moves the rows that have this truth value to another selection, in place of its own. */
  void moveWhere(Vector truth, boolean value, Selection moved) {
    moved.clear(size);
    int[] taken = moved.rows;
    int takenCount = 0;
    int kept = 0;
    for (int index = 0; index < size; index++) {
      int row = rows[index];
      int moves = truth.isNull(row) ? 0 : (int) truth.getLong(row) ^ (value ? 0 : 1);
      taken[takenCount] = row;
      rows[kept] = row;
      takenCount += moves;
      kept += 1 - moves;
    }
    moved.size = takenCount;
    size = kept;
  }
}
