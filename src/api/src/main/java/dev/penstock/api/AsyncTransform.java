package dev.penstock.api;

/** An asynchronous transform, such as a sort: it makes new rows in new buffers. */
public non-sealed interface AsyncTransform extends Component {
  /** Declares the columns read and all the output columns, and returns the code to run. */
  Stage bind(Binder binder) throws Exception;

  /** Whether the last input arrives first, as a lookup wants its reference table to. */
  default boolean readsLastInputFirst() {
    return false;
  }

  /**
   * Whether all that it emits comes of single rows of the input that arrives last, and of the whole
   * of the others. A cluster then runs many copies, each with some of those rows. If not, it runs
   * one.
   */
  default boolean isRowWise() {
    return false;
  }
}
