package dev.penstock.engine.window;

import dev.penstock.engine.buffer.RowKeys;

/**
 * Walks a partition's groups of rows that are equal in the window's order. It only moves forward.
 */
public final class Peers {
  private final Partition rows;
  private final Partition.Cursor first;
  private final Partition.Cursor following;
  private long start;
  private long end;
  private long index = -1;

  Peers(Partition rows) {
    this.rows = rows;
    this.first = rows.orderCursor();
    this.following = rows.orderCursor();
  }

  void restart() {
    start = 0;
    end = 0;
    index = -1;
  }

  /** Moves to the group that has this row. */
  void advanceTo(long position) {
    while (end <= position) {
      next();
    }
  }

  /** Moves to the group of this number, or just past the last. */
  void advanceToGroup(long number) {
    while (index < number && start < rows.size()) {
      next();
    }
  }

  private void next() {
    start = end;
    index++;
    if (rows.order().isEmpty() || start == rows.size()) {
      end = rows.size();
      return;
    }
    int firstRow = first.seek(start);
    end++;
    while (end < rows.size() && isPeer(firstRow, following.seek(end))) {
      end++;
    }
  }

  private boolean isPeer(int firstRow, int row) {
    return RowKeys.same(first.columns(), firstRow, following.columns(), row);
  }

  long start() {
    return start;
  }

  /** The position after the group's last row. */
  long end() {
    return end;
  }

  /** The group's number, from 0. */
  long index() {
    return index;
  }
}
