package dev.penstock.api;

/** An asynchronous transform, such as a sort: it makes new rows in new buffers. */
public non-sealed interface AsyncTransform extends Component {
  /** Declares the columns read and all the output columns, and returns the code to run. */
  Stage bind(Binder binder) throws Exception;

  /** Whether the last input arrives first, as a lookup wants its reference table to. */
  default boolean readsLastInputFirst() {
    return false;
  }
}
