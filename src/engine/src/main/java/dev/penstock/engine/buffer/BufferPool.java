package dev.penstock.engine.buffer;

import dev.penstock.api.Batch;
import dev.penstock.api.Column;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Reuses the buffers that hold copies of batches while they wait in a queue. */
public final class BufferPool {
  private final List<Column> layout;
  private final List<Column> copied;
  private final Queue<Buffer> spare = new ConcurrentLinkedQueue<>();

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
    spare.add(buffer);
  }
}
