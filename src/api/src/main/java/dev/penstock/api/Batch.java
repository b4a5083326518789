package dev.penstock.api;

import org.jspecify.annotations.Nullable;

/** Up to a few thousand rows, stored by column. */
public interface Batch {
  /** The number of rows. */
  int size();

  /** The most rows that it can hold. */
  int capacity();

  /** The values of a column, found by its lineage id. */
  Vector vector(Column column);

  /** The file or URL that the rows came from, or "" where the flow no longer knows. */
  String source();

  /** The line that a row came from, counted from 1, or 0 where unknown. */
  long line(int row);

  /** Records the line that a row came from. */
  void setLine(int row, long line);

  /** Filters a row out. It leaves when the current call returns, so row numbers stay put. */
  void drop(int row);

  /** Sends a row to the error output, likewise when the current call returns. */
  void reject(int row, @Nullable String column, PenstockException problem);
}
