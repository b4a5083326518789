package dev.penstock.api;

/**
 * The working part of an {@link AsyncTransform}. It gets all of its first input, then all of the
 * second, and so on; by default one buffer at a time, in row order.
 */
public interface Stage extends Lifecycle {
  /** Takes a buffer, which is lent for this call only. */
  void accept(int input, Batch batch, Rows out, Task task) throws Exception;

  /** Hears that an input has no more rows, while it can still emit. */
  default void finish(int input, Rows out, Task task) throws Exception {}

  /** Returning false stops the components upstream early, as a LIMIT does. */
  default boolean wantsRows(int input) {
    return true;
  }

  /**
   * Whether this input may arrive on several threads at once, in any order. Each thread then binds
   * a stage of its own, which is given to {@link #merge} in place of being finished.
   */
  default boolean isParallel(int input) {
    return false;
  }

  /** Takes over what another thread's stage gathered. Called before {@link #finish}. */
  default void merge(Stage other, Task task) throws Exception {}
}
