package dev.penstock.engine.buffer;

import dev.penstock.api.Column;
import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import java.util.List;

/** Rows that an asynchronous component keeps in memory, by column, numbered as they were added. */
public final class RowStore {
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

  /** The vectors themselves, which stay the same objects as the store grows. */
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
      for (int row = 0; row < rows; row++) {
        to.copy(size + row, from[column], row);
      }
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
}
