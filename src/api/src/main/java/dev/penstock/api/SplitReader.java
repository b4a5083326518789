package dev.penstock.api;

import java.util.List;
import java.util.OptionalLong;

/** The working part of a {@link Source}. Each thread has its own, and reads many splits with it. */
@FunctionalInterface
public interface SplitReader extends Lifecycle {
  /** Emits the rows of one split, in order. */
  void read(Split split, Rows out, Task task) throws Exception;

  /**
   * Cuts the work into pieces, in row order. Called once for a run. Threads take the pieces in that
   * order, and a piece is started only after all earlier ones have been taken.
   */
  default List<Split> splits(Task task) throws Exception {
    return List.of(Split.WHOLE);
  }

  /** Asked during planning: how much of this condition would the source apply by itself? */
  default Pushdown accepts(Condition condition) {
    return Pushdown.NO;
  }

  /** Asked during planning: roughly how many rows are there? It decides the order of joins. */
  default OptionalLong estimatedRows() {
    return OptionalLong.empty();
  }
}
