package dev.penstock.api;

/** The working part of a {@link Destination}. It gets one buffer at a time, in row order. */
@FunctionalInterface
public interface Loader extends Lifecycle {
  /** Takes a buffer, which is lent for this call only. */
  void write(Batch batch, Task task) throws Exception;

  /** Hears that there are no more rows. Whatever can fail should be done here, not in commit. */
  default void finish(Task task) throws Exception {}

  /** Makes the rows visible. Called once every destination of the flow has finished. */
  default void commit() throws Exception {}

  /** Undoes the writes of a failed run. Never called once {@link #commit} has been tried. */
  default void abort() throws Exception {}
}
