package dev.penstock.api;

import org.jspecify.annotations.Nullable;

/**
 * Where a source or a stage puts its rows: one at a time with {@code set} and {@link #endRow}, or a
 * buffer at a time with {@link #batch} and {@link #emit}.
 *
 * <p>Emitting waits while the components downstream are full. When the run is cancelled or no more
 * rows are wanted it throws an unchecked exception, which must be let through.
 */
public interface Rows {
  /** Names the file or URL that the following rows come from. */
  void from(String source);

  /** Records the line that the current row comes from. */
  Rows line(long line);

  /** Sets an integer in the current row. Columns that are not set are NULL. */
  Rows set(Column column, long value);

  /** Sets a floating-point number in the current row. */
  Rows set(Column column, double value);

  /** Sets a value of a class that {@link Vector#set} takes. Unused columns are ignored. */
  Rows set(Column column, @Nullable Object value);

  /** Finishes the current row. */
  void endRow();

  /** An empty buffer, all NULL, with a vector for each used column. Ask again after each emit. */
  Batch batch();

  /** Sends on the first rows of that buffer. Bytes that it borrowed are free again on return. */
  void emit(int size);

  /**
   * Reports input that did not become a row, in place of {@link #endRow}. This throws unless the
   * user chose to go on.
   */
  void reject(BadRow row);
}
