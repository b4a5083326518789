package dev.penstock.engine.buffer;

import dev.penstock.api.Column;
import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import java.util.List;

/** Rows that an asynchronous component keeps in memory, by column, numbered as they were added. */
public final class RowStore {
  private static final int MOST_ROWS_KEPT = 256;

  private final Vector[] columns;
  private int size;

  public RowStore(List<Type> types) {
    columns = types.stream().map(type -> Vector.of(type, 0)).toArray(Vector[]::new);
  }

  /** The types of these columns. */
  public static List<Type> typesOf(List<Column> columns) {
    return columns.stream().map(Column::type).toList();
  }

  public int size() {
    return size;
  }

  /** The vectors. The array stays the same one for the life of the store. */
  public Vector[] columns() {
    return columns;
  }

  /** Copies a row in, and returns its number. */
  public int add(Vector[] from, int row) {
    for (int column = 0; column < columns.length; column++) {
      columns[column].ensureCapacity(size + 1);
      columns[column].copy(size, from[column], row);
    }
    return size++;
  }

  /** Copies in the first rows of these vectors. */
  public void addAll(Vector[] from, int rows) {
    for (int column = 0; column < columns.length; column++) {
      Vector to = columns[column];
      to.ensureCapacity(size + rows);
      to.copyAll(size, from[column], rows);
    }
    size += rows;
  }

  public long retainedBytes() {
    long bytes = 0;
    for (Vector column : columns) {
      bytes += column.retainedBytes();
    }
    return bytes;
  }

  /** Forgets the rows. The room of a few is kept for the next ones. */
  public void clear() {
    for (int column = 0; column < columns.length; column++) {
      if (columns[column].capacity() > MOST_ROWS_KEPT) {
        columns[column] = Vector.of(columns[column].type(), 0);
      }
      columns[column].clear();
    }
    size = 0;
  }
}
