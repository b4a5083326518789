package dev.penstock.engine.run;

import dev.penstock.engine.buffer.Buffer;
import java.util.concurrent.atomic.AtomicLong;

/** Shows each buffer to a path's sample. It is in a flow only while someone watches. */
final class SampleInlet implements Inlet {
  private final PathSample sample;
  private final Inlet next;
  private final AtomicLong segments = new AtomicLong();

  SampleInlet(PathSample sample, Inlet next) {
    this.sample = sample;
    this.next = next;
  }

  @Override
  public Lane open() {
    Lane onward = next.open();
    return new Lane() {
      private long segment;
      private long rows;

      @Override
      public void beginSegment() {
        segment = segments.getAndIncrement();
        onward.beginSegment();
      }

      @Override
      public void push(Buffer buffer) {
        sample.offer(buffer, segment, rows);
        rows += buffer.size();
        onward.push(buffer);
      }

      @Override
      public void endSegment(boolean complete) {
        onward.endSegment(complete);
      }
    };
  }

  @Override
  public void end() {
    next.end();
  }

  @Override
  public boolean wantsRows() {
    return next.wantsRows();
  }
}
