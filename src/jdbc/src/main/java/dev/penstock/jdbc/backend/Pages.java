package dev.penstock.jdbc.backend;

import dev.penstock.api.Column;
import dev.penstock.api.Vector;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The rows of a result, some at a time. */
public interface Pages {
  /** At least one row, with a vector for each column. */
  record Page(List<Vector> vectors, int size) {}

  List<Column> columns();

  /** The places, from 0, of the columns that show a table's identity column. */
  default Set<Integer> identities() {
    return Set.of();
  }

  /** The next rows, valid until the next call; null after the last. */
  @Nullable Page next();

  /** Whether {@link #next} would return without waiting. */
  boolean isReady();

  /** Stops the work behind the rows, if it is still going on. */
  void close();
}
