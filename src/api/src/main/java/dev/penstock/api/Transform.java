package dev.penstock.api;

/** A synchronous transform: it adds columns to, or drops rows from, the buffer that it is given. */
public non-sealed interface Transform extends Component {
  /** Declares the columns read and added, and returns the code to run on each buffer. */
  Step bind(Binder binder) throws Exception;

  /**
   * Whether what happens to a row depends on that row alone. If so, the transform runs on several
   * threads and filters may move ahead of it. If not, one step sees every row, in order.
   */
  default boolean isRowWise() {
    return false;
  }
}
