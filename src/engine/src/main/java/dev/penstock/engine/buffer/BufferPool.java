package dev.penstock.engine.buffer;

import dev.penstock.api.Batch;
import dev.penstock.api.Column;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;

/** Reuses the buffers that hold copies of batches while they wait in a queue. */
public final class BufferPool {
  private final List<Column> layout;
  private final List<Column> copied;
  // The latest is taken first. In turn, many small buffers would each grow large.
  private final Deque<Buffer> spare = new ConcurrentLinkedDeque<>();

  /** The buffers have room for the whole layout, of which only some columns hold values yet. */
  public BufferPool(List<Column> layout, List<Column> copied) {
    this.layout = layout;
    this.copied = Buffer.distinct(copied);
  }

  public Buffer copyOf(Batch batch) {
    Buffer buffer = spare.poll();
    if (buffer == null || buffer.capacity() < batch.size()) {
      buffer = new Buffer(layout, batch.size());
    }
    buffer.copyFrom(batch, copied);
    return buffer;
  }

  public void recycle(Buffer buffer) {
    spare.push(buffer);
  }
}
