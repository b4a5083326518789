package dev.penstock.engine.buffer;

import dev.penstock.api.Batch;
import dev.penstock.api.Column;
import dev.penstock.api.Rows;
import dev.penstock.api.Vector;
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
