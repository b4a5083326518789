package dev.penstock.engine.run;

import dev.penstock.engine.buffer.Buffer;

/**
 * One thread's way into an {@link Inlet}. Its buffers come in segments, one for each split, and the
 * order in which segments are begun, across all lanes, is the order of the rows.
 */
interface Lane {
  /** Must not block: it is called under the lock that hands out splits. */
  void beginSegment();

  /** The buffer is lent for this call. */
  void push(Buffer buffer);

  /** An incomplete segment is one that failed: no row after it may be delivered. */
  void endSegment(boolean complete);
}
