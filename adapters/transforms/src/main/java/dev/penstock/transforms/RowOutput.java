package dev.penstock.transforms;

import dev.penstock.api.Batch;
import dev.penstock.api.Column;
import dev.penstock.api.Rows;
import dev.penstock.api.Vector;
import java.util.List;

/**
 * Writes rows of one source by borrowing their text, so it is flushed while that is still valid.
 */
final class RowOutput {
  private final Rows out;
  private final List<Column> passedColumns;
  private final List<Column> addedColumns;
  private Batch batch;
  private Vector[] passed;
  private Vector[] added;
  private int size;

  RowOutput(Rows out, String source, List<Column> passedColumns, List<Column> addedColumns) {
    this.out = out;
    this.passedColumns = passedColumns;
    this.addedColumns = addedColumns;
    out.from(source);
    batch = out.batch();
    passed = Vectors.of(batch, passedColumns);
    added = Vectors.of(batch, addedColumns);
  }

  /** Hands a row on, and returns its number in the {@link #added} vectors. */
  int pass(Vector[] from, int fromRow, long line) {
    if (size == batch.capacity()) {
      flush();
      batch = out.batch();
      passed = Vectors.of(batch, passedColumns);
      added = Vectors.of(batch, addedColumns);
    }
    for (int column = 0; column < passed.length; column++) {
      passed[column].borrow(size, from[column], fromRow);
    }
    batch.setLine(size, line);
    return size++;
  }

  Vector added(int column) {
    return added[column];
  }

  void flush() {
    if (size > 0) {
      out.emit(size);
      size = 0;
    }
  }
}
