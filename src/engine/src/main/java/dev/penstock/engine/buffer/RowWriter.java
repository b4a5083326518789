package dev.penstock.engine.buffer;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.Batch;
import dev.penstock.api.Column;
import dev.penstock.api.Rows;
import dev.penstock.api.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Fills a component's output buffers one row at a time, through their vectors. */
public final class RowWriter {
  private final Rows out;
  private final List<Column> columns;
  private @Nullable Batch batch;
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
      batch = out.batch();
      vectors = Buffer.vectors(batch, columns);
      capacity = batch.capacity();
    }
    return size++;
  }

  /** The vector that the latest row is in. */
  public Vector vector(int column) {
    return vectors[column];
  }

  /** Records the line that the latest row came from. */
  public void setLine(long line) {
    requireNonNull(batch).setLine(size - 1, line);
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
