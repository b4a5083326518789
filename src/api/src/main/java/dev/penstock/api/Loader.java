package dev.penstock.api;

import java.util.Optional;

/** The working part of a {@link Destination}. It gets one buffer at a time, in row order. */
@FunctionalInterface
public interface Loader extends Lifecycle {
  /** Takes a buffer, which is lent for this call only. */
  void write(Batch batch, Task task) throws Exception;

  /** The writing of some rows that no longer need their buffer. */
  @FunctionalInterface
  interface Delivery {
    void run() throws Exception;
  }

  /**
   * Rows that a {@link Packer} has made ready.
   *
   * @param bytes roughly the heap that they keep alive
   * @param delivery run in row order, in place of {@link Loader#write}
   */
  record Parcel(long bytes, Delivery delivery) {}

  /** Does for one thread's buffers, ahead of their turn, the work that needs no order. */
  @FunctionalInterface
  interface Packer {
    /** It cannot reject or drop a row. A buffer that it gives no parcel for is written as usual. */
    Optional<Parcel> pack(Batch batch) throws Exception;
  }

  /**
   * Offers the calling thread a packer, which sees all its buffers from then on. Any thread may
   * ask, even during a write, and asks again with each buffer until it gets one.
   */
  default Optional<Packer> newPacker() {
    return Optional.empty();
  }

  /** Hears that there are no more rows. Whatever can fail should be done here, not in commit. */
  default void finish(Task task) throws Exception {}

  /** Makes the rows visible. Called once every destination of the flow has finished. */
  default void commit() throws Exception {}

  /** Undoes the writes of a failed run. Never called once {@link #commit} has been tried. */
  default void abort() throws Exception {}
}
