package dev.penstock.engine.join;

import dev.penstock.api.Vector;
import dev.penstock.engine.buffer.KeyTable;
import dev.penstock.engine.buffer.RowStore;
import java.util.Arrays;

/** Built rows, chained by key in the order they came. Many threads may probe it at once. */
final class JoinTable {
  static final int NONE = -1;

  private final JoinShape shape;
  private final RowStore rows;
  private final KeyTable keys;
  private int[] first = new int[0];
  private int[] last = new int[0];
  private int[] next = new int[0];

  // Threads only ever set these, so their races are harmless.
  private boolean[] matched = new boolean[0];

  JoinTable(JoinShape shape) {
    this.shape = shape;
    this.rows = new RowStore(RowStore.typesOf(shape.build()));
    this.keys = new KeyTable(shape.keyTypes());
  }

  void add(Vector[] columns, int count) {
    int start = rows.size();
    rows.addAll(columns, count);
    next = grown(next, rows.size());
    first = grown(first, keys.size() + count);
    last = grown(last, keys.size() + count);
    matched = matched.length < next.length ? new boolean[next.length] : matched;
    Vector[] keyColumns = shape.buildKeys(columns);
    int known = keys.size();
    int[] numbers = new int[count];
    keys.addAll(keyColumns, count, numbers);
    Arrays.fill(first, known, keys.size(), NONE);
    for (int row = 0; row < count; row++) {
      next[start + row] = NONE;
      if (!shape.cannotMatch(keyColumns, row)) {
        int key = numbers[row];
        if (first[key] == NONE) {
          first[key] = start + row;
        } else {
          next[last[key]] = start + row;
        }
        last[key] = start + row;
      }
    }
  }

  private static int[] grown(int[] array, int length) {
    return length <= array.length
        ? array
        : Arrays.copyOf(array, Math.max(length, array.length * 2));
  }

  int size() {
    return rows.size();
  }

  Vector[] columns() {
    return rows.columns();
  }

  /** Writes, for each of the first probing rows, the first row with its key or {@link #NONE}. */
  void firstMatches(KeyTable.Finder finder, Vector[] probeKeys, int count, int[] matches) {
    finder.findAll(keys, probeKeys, count, matches);
    for (int row = 0; row < count; row++) {
      matches[row] = matches[row] == KeyTable.ABSENT ? NONE : first[matches[row]];
    }
  }

  int nextMatch(int row) {
    return next[row];
  }

  void markMatched(int row) {
    matched[row] = true;
  }

  boolean isMatched(int row) {
    return matched[row];
  }

  long retainedBytes() {
    return rows.retainedBytes()
        + keys.retainedBytes()
        + (long) Integer.BYTES * (2L * first.length + next.length)
        + matched.length;
  }
}
