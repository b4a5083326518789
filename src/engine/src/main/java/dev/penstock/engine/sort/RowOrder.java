package dev.penstock.engine.sort;

import dev.penstock.api.Column;
import dev.penstock.api.Vector;
import dev.penstock.engine.buffer.RowStore;
import java.util.List;
import java.util.stream.IntStream;

/** Sort keys applied to rows that have a given list of columns. */
public final class RowOrder {
  private static final int INSERTION_SORT_ROWS = 16;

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
      new MergeSort(columns, rows, checkCancelled).sort(0, rows.length);
    }
  }

  /** A number that orders rows by their first key, though rows that differ may tie on it. */
  long prefix(Vector[] columns, int row) {
    Vector vector = columns[positions[0]];
    if (vector.isNull(row)) {
      return keys[0].nullsFirst() ? Long.MIN_VALUE : Long.MAX_VALUE;
    }
    long ascending =
        switch (vector.type().kind()) {
          case REAL, DOUBLE, DECIMAL -> {
            long bits = Double.doubleToLongBits(vector.getDouble(row));
            yield bits ^ ((bits >> 63) & Long.MAX_VALUE);
          }
          case VARCHAR, VARBINARY -> leadingBytes(vector, row) ^ Long.MIN_VALUE;
          default -> vector.getLong(row);
        };
    return keys[0].descending() ? ~ascending : ascending;
  }

  private static long leadingBytes(Vector text, int row) {
    long word = 0;
    for (int at = 0; at < Long.BYTES; at++) {
      word =
          (word << 8) | (at < text.length(row) ? text.bytes(row)[text.start(row) + at] & 0xFF : 0);
    }
    return word;
  }

  /** Moves prefixes along with the row numbers, so that most comparisons stay in the cache. */
  private final class MergeSort {
    private static final int ROWS_BETWEEN_CHECKS = 1 << 16;

    private final Vector[] columns;
    private final Runnable checkCancelled;
    private final int[] rows;
    private final long[] prefixes;
    private final int[] spareRows;
    private final long[] sparePrefixes;

    MergeSort(Vector[] columns, int[] rows, Runnable checkCancelled) {
      this.columns = columns;
      this.checkCancelled = checkCancelled;
      this.rows = rows;
      this.prefixes = IntStream.of(rows).mapToLong(row -> prefix(columns, row)).toArray();
      this.spareRows = new int[rows.length / 2 + 1];
      this.sparePrefixes = new long[spareRows.length];
    }

    void sort(int from, int to) {
      if (to - from <= INSERTION_SORT_ROWS) {
        insertionSort(from, to);
        return;
      }
      if (to - from >= ROWS_BETWEEN_CHECKS) {
        checkCancelled.run();
      }
      int middle = (from + to) >>> 1;
      sort(from, middle);
      sort(middle, to);
      if (isAfter(prefixes[middle - 1], rows[middle - 1], middle)) {
        merge(from, middle, to);
      }
    }

    private boolean isAfter(long prefix, int row, int place) {
      return prefix != prefixes[place]
          ? prefix > prefixes[place]
          : compare(columns, row, columns, rows[place]) > 0;
    }

    private void insertionSort(int from, int to) {
      for (int next = from + 1; next < to; next++) {
        for (int at = next; at > from && isAfter(prefixes[at - 1], rows[at - 1], at); at--) {
          long prefix = prefixes[at];
          int row = rows[at];
          prefixes[at] = prefixes[at - 1];
          rows[at] = rows[at - 1];
          prefixes[at - 1] = prefix;
          rows[at - 1] = row;
        }
      }
    }

    private void merge(int from, int middle, int to) {
      int leftSize = middle - from;
      System.arraycopy(rows, from, spareRows, 0, leftSize);
      System.arraycopy(prefixes, from, sparePrefixes, 0, leftSize);
      int left = 0;
      int right = middle;
      for (int place = from; left < leftSize; place++) {
        if (right < to && isAfter(sparePrefixes[left], spareRows[left], right)) {
          prefixes[place] = prefixes[right];
          rows[place] = rows[right++];
        } else {
          prefixes[place] = sparePrefixes[left];
          rows[place] = spareRows[left++];
        }
      }
    }
  }
}
