package dev.penstock.engine.buffer;

import dev.penstock.api.Batch;
import dev.penstock.api.Column;
import dev.penstock.api.Rows;
import dev.penstock.api.Vector;
import java.util.Arrays;
import java.util.List;

/** Fills a component's output buffers one row at a time, through their vectors. */
public final class RowWriter {
  private final Rows out;
  private final List<Column> columns;

  private Vector[] vectors = {};
  private int capacity;
  private int size;

  public RowWriter(Rows out, List<Column> columns) {
    this.out = out;
    this.columns = columns;
  }

  /** Starts a row of NULLs and returns its number in {@link #vector}. */
  public int newRow() {
    if (size == capacity) {
      flush();
      Batch batch = out.batch();
      vectors = Buffer.vectors(batch, columns);
      capacity = batch.capacity();
    }
    return size++;
  }

  /** The vector that the latest row is in. */
  public Vector vector(int column) {
    return vectors[column];
  }

  /** Writes a whole row, copying its text. */
  public void copy(Vector[] from, int fromRow) {
    int row = newRow();
    for (int column = 0; column < vectors.length; column++) {
      vectors[column].copy(row, from[column], fromRow);
    }
  }

  /**
   * Sends on the listed rows of these vectors, a column at a time, so that cache misses overlap.
   */
  public void gather(Vector[] from, int[] rows) {
    flush();
    Vector[] chosen = new RowStore(RowStore.typesOf(columns)).columns();
    for (int first = 0; first < rows.length; ) {
      Batch batch = out.batch();
      int[] some =
          Arrays.copyOfRange(rows, first, first + Math.min(batch.capacity(), rows.length - first));
      for (int column = 0; column < chosen.length; column++) {
        chosen[column].ensureCapacity(some.length);
        chosen[column].gather(from[column], some, some.length);
        batch.vector(columns.get(column)).copyAll(0, chosen[column], some.length);
      }
      out.emit(some.length);
      first += some.length;
    }
  }

  /** Sends on the rows written so far. */
  public void flush() {
    int rows = size;
    size = 0;
    capacity = 0;
    if (rows > 0) {
      out.emit(rows);
    }
  }
}
