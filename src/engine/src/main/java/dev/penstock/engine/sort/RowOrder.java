package dev.penstock.engine.sort;

import dev.penstock.api.Column;
import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import dev.penstock.api.bytes.Words;
import dev.penstock.engine.buffer.RowStore;
import java.util.List;
import java.util.stream.IntStream;

/** Sort keys applied to rows that have a given list of columns. */
public final class RowOrder {
  /** The bytes of a text that one prefix stands for. */
  static final int TEXT_BYTES = 7;

  private final SortKey[] keys;
  private final int[] positions;

  public RowOrder(List<SortKey> keys, List<Column> columns) {
    List<Integer> ids = columns.stream().map(Column::lineageId).toList();
    this.keys = keys.toArray(SortKey[]::new);
    this.positions = keys.stream().mapToInt(key -> ids.indexOf(key.column().lineageId())).toArray();
  }

  public int compare(Vector[] left, int leftRow, Vector[] right, int rightRow) {
    for (int key = 0; key < keys.length; key++) {
      Vector one = left[positions[key]];
      Vector other = right[positions[key]];
      boolean oneIsNull = one.isNull(leftRow);
      if (oneIsNull != other.isNull(rightRow)) {
        return oneIsNull == keys[key].nullsFirst() ? -1 : 1;
      }
      int order = oneIsNull ? 0 : one.compare(leftRow, other, rightRow);
      if (order != 0) {
        return keys[key].descending() ? -Integer.signum(order) : order;
      }
    }
    return 0;
  }

  /** The numbers of a store's rows, in order. */
  public int[] sort(RowStore store, Runnable checkCancelled) {
    int[] rows = IntStream.range(0, store.size()).toArray();
    sort(store.columns(), rows, checkCancelled);
    return rows;
  }

  /** Puts these row numbers in order. Equal rows stay as they were. */
  public void sort(Vector[] columns, int[] rows, Runnable checkCancelled) {
    if (keys.length > 0) {
      new KeySort(this, columns, rows, checkCancelled).sort();
    }
  }

  int keyCount() {
    return keys.length;
  }

  /**
   * A number that orders rows by a key, or by a text key from an offset on. Unequal ones may tie.
   */
  long prefix(Vector[] columns, int row, int key, int offset) {
    Vector vector = columns[positions[key]];
    if (vector.isNull(row)) {
      return keys[key].nullsFirst() ? Long.MIN_VALUE : Long.MAX_VALUE;
    }
    long ascending =
        switch (vector.type().kind()) {
          case REAL, DOUBLE, DECIMAL -> inOrder(Double.doubleToLongBits(vector.getDouble(row)));
          case VARCHAR, VARBINARY -> textPrefix(vector, row, offset) ^ Long.MIN_VALUE;
          default -> vector.getLong(row);
        };
    return keys[key].descending() ? ~ascending : ascending;
  }

  /** Turns the bits of a double into a number of the same order, and back. */
  public static long inOrder(long bits) {
    return bits ^ ((bits >> 63) & Long.MAX_VALUE);
  }

  /** Seven bytes, and then how many are left, so that a text comes before its extensions. */
  private static long textPrefix(Vector text, int row, int offset) {
    int left = text.length(row) - offset;
    long bytes = Words.first(text.bytes(row), text.start(row) + offset, Math.min(left, TEXT_BYTES));
    return Long.reverseBytes(bytes) | (1 + Math.min(left, TEXT_BYTES + 1));
  }

  /** Whether some rows that tie on this prefix are sure to be equal as far as it goes. */
  boolean isExact(Vector[] columns, int key, long prefix, int[] rows, int from, int to) {
    Vector vector = columns[positions[key]];
    if (vector.type().kind() != Type.Kind.DECIMAL
        && prefix != Long.MIN_VALUE
        && prefix != Long.MAX_VALUE) {
      return true;
    }
    int first = rows[from];
    for (int at = from + 1; at < to; at++) {
      if (vector.isNull(first) != vector.isNull(rows[at])
          || (!vector.isNull(first) && vector.compare(first, vector, rows[at]) != 0)) {
        return false;
      }
    }
    return true;
  }

  /** Whether a key has more bytes than its prefix from an offset stands for. */
  boolean goesOn(Vector[] columns, int row, int key, int offset) {
    Vector vector = columns[positions[key]];
    boolean isText =
        vector.type().kind() == Type.Kind.VARCHAR || vector.type().kind() == Type.Kind.VARBINARY;
    return isText && !vector.isNull(row) && vector.length(row) > offset + TEXT_BYTES;
  }
}
