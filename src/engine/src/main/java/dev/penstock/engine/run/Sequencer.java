package dev.penstock.engine.run;

import dev.penstock.engine.buffer.Buffer;
import dev.penstock.engine.buffer.BufferPool;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Queue;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Joins many lanes into one, in row order. It has no thread of its own: whichever thread finds the
 * way free delivers, its own buffer without copying and then any that others left waiting.
 *
 * <p>The waiting copies are bounded in bytes. That cannot deadlock, because the thread with the
 * earliest segment never waits for room, only for a delivery in progress to end.
 */
final class Sequencer implements Inlet {
  private static final long MOST_WAITING_BYTES = 8 << 20;

  private final Inlet next;
  private final Activity activity;
  private final BufferPool pool;
  private final Deque<Segment> segments = new ArrayDeque<>();
  private @Nullable Lane onward;
  private long waitingBytes;
  private boolean delivering;
  private boolean stopped;

  /** Rows that wait for their turn, and the heap that they keep. */
  record Waiting(long bytes, Runnable delivery) {}

  /** An inlet that would rather get some rows ready-made, by the thread that has them. */
  interface Packing {
    /** One thread's packer. It gives null for a buffer that is to be pushed as usual. */
    Function<Buffer, @Nullable Waiting> newPacker();
  }

  private static final class Segment {
    final Queue<Waiting> waiting = new ArrayDeque<>();
    boolean ended;
    boolean failed;
  }

  Sequencer(Downstream next, Activity activity) {
    this.next = next.inlet();
    this.activity = activity;
    this.pool = new BufferPool(next.layout(), next.live());
  }

  @Override
  public Lane open() {
    Function<Buffer, @Nullable Waiting> packer =
        next instanceof Packing packing ? packing.newPacker() : buffer -> null;
    return new Lane() {
      private Segment segment = new Segment();

      @Override
      public void beginSegment() {
        segment = newSegment();
      }

      @Override
      public void push(Buffer buffer) {
        Waiting packed = packer.apply(buffer);
        if (awaitTurnOrRoom(segment)) {
          deliver(packed != null ? packed.delivery() : () -> send(buffer));
        } else if (enqueue(segment, packed != null ? packed : copyOf(buffer))) {
          deliver(null);
        }
      }

      @Override
      public void endSegment(boolean complete) {
        if (close(segment, complete)) {
          deliver(null);
        }
      }
    };
  }

  private Waiting copyOf(Buffer buffer) {
    Buffer copy = pool.copyOf(buffer);
    return new Waiting(
        copy.retainedBytes(),
        () -> {
          send(copy);
          pool.recycle(copy);
        });
  }

  private synchronized Segment newSegment() {
    segments.add(new Segment());
    return segments.getLast();
  }

  /** Returns true with the turn to deliver, or false when there is room to wait in. */
  private synchronized boolean awaitTurnOrRoom(Segment segment) {
    while (!stopped) {
      if (segment.equals(segments.peek()) && segment.waiting.isEmpty() && takeTurn()) {
        return true;
      }
      if (waitingBytes < MOST_WAITING_BYTES) {
        break;
      }
      activity.await(this);
    }
    return false;
  }

  private synchronized boolean enqueue(Segment segment, Waiting rows) {
    if (!stopped) {
      segment.waiting.add(rows);
      waitingBytes += rows.bytes();
    }
    return takeTurn();
  }

  private synchronized boolean close(Segment segment, boolean complete) {
    segment.ended = true;
    segment.failed = !complete;
    return takeTurn();
  }

  private boolean takeTurn() {
    boolean free = !delivering && !stopped;
    delivering |= free;
    return free;
  }

  /** The next rows in order. If they have not come yet, the turn is given up. */
  private synchronized @Nullable Waiting nextWaiting() {
    notifyAll();
    while (!segments.isEmpty() && !stopped) {
      Segment head = segments.getFirst();
      Waiting rows = head.waiting.poll();
      if (rows != null) {
        waitingBytes -= rows.bytes();
        return rows;
      }
      if (!head.ended) {
        break;
      }
      stopped = segments.removeFirst().failed;
    }
    delivering = false;
    return null;
  }

  /** Uses the turn: sends the caller's own buffer, if any, and then all that are ready. */
  private void deliver(@Nullable Runnable own) {
    try {
      if (own != null) {
        own.run();
      }
      for (Waiting rows = nextWaiting(); rows != null; rows = nextWaiting()) {
        rows.delivery().run();
      }
    } catch (RuntimeException | Error e) {
      stop();
      throw e;
    }
  }

  private void send(Buffer buffer) {
    if (onward == null) {
      onward = next.open();
      onward.beginSegment();
    }
    onward.push(buffer);
  }

  private synchronized void stop() {
    stopped = true;
    notifyAll();
  }

  @Override
  public void end() {
    if (onward != null) {
      onward.endSegment(true);
    }
    next.end();
  }

  @Override
  public boolean wantsRows() {
    return next.wantsRows();
  }
}
