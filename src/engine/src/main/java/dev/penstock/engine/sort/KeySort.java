package dev.penstock.engine.sort;

import dev.penstock.api.Vector;

/**
 * Sorts rows by a {@linkplain RowOrder#prefix number that stands for} their first key, and then
 * each run of ties by what follows: more of that key, or the next. A value is so fetched once, not
 * for each comparison.
 */
final class KeySort {
  // Ties that go deeper, as long texts with one beginning do, are settled by comparing.
  private static final int DEEPEST = 40;

  private final RowOrder order;
  private final Vector[] columns;
  private final PrefixSort sorter;

  KeySort(RowOrder order, Vector[] columns, int[] rows, Runnable checkCancelled) {
    this.order = order;
    this.columns = columns;
    this.sorter = new PrefixSort(rows, checkCancelled);
  }

  void sort() {
    sort(0, sorter.rows.length, 0, 0, 0);
  }

  /** These rows agree in the keys before this one, and in so many bytes of it. */
  private void sort(int from, int to, int key, int offset, int depth) {
    long[] prefixes = sorter.prefixes;
    for (int at = from; at < to; at++) {
      sorter.passing(at);
      prefixes[at] = order.prefix(columns, sorter.rows[at], key, offset);
    }
    sorter.sort(from, to);
    for (int start = from, end = from; start < to; start = end) {
      long prefix = prefixes[start];
      while (end < to && prefixes[end] == prefix) {
        sorter.passing(end++);
      }
      if (end - start == 1) {
        continue;
      }
      if (depth == DEEPEST || !order.isExact(columns, key, prefix, sorter.rows, start, end)) {
        mergeSort(start, end, new int[(end - start + 1) / 2]);
      } else if (order.goesOn(columns, sorter.rows[start], key, offset)) {
        sort(start, end, key, offset + RowOrder.TEXT_BYTES, depth + 1);
      } else if (key + 1 < order.keyCount()) {
        sort(start, end, key + 1, 0, depth + 1);
      }
    }
  }

  private void mergeSort(int from, int to, int[] spare) {
    if (to - from < 2) {
      return;
    }
    int[] rows = sorter.rows;
    int middle = (from + to) >>> 1;
    mergeSort(from, middle, spare);
    mergeSort(middle, to, spare);
    sorter.passing(middle);
    if (order.compare(columns, rows[middle - 1], columns, rows[middle]) <= 0) {
      return;
    }
    System.arraycopy(rows, from, spare, 0, middle - from);
    for (int place = from, left = 0, right = middle; left < middle - from; place++) {
      sorter.passing(place);
      boolean takesRight =
          right < to && order.compare(columns, spare[left], columns, rows[right]) > 0;
      rows[place] = takesRight ? rows[right++] : spare[left++];
    }
  }
}
