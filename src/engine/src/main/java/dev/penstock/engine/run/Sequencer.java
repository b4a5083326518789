package dev.penstock.engine.run;

import dev.penstock.engine.buffer.Buffer;
import dev.penstock.engine.buffer.BufferPool;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Queue;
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

  private static final class Segment {
    final Queue<Buffer> waiting = new ArrayDeque<>();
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
    return new Lane() {
      private Segment segment = new Segment();

      @Override
      public void beginSegment() {
        segment = newSegment();
      }

      @Override
      public void push(Buffer buffer) {
        if (awaitTurnOrRoom(segment)) {
          deliver(buffer);
        } else if (enqueue(segment, pool.copyOf(buffer))) {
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

  private synchronized boolean enqueue(Segment segment, Buffer copy) {
    if (!stopped) {
      segment.waiting.add(copy);
      waitingBytes += copy.retainedBytes();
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

  /** The next buffer in row order. If it has not come yet, the turn is given up. */
  private synchronized @Nullable Buffer nextWaiting() {
    notifyAll();
    while (!segments.isEmpty() && !stopped) {
      Segment head = segments.getFirst();
      Buffer buffer = head.waiting.poll();
      if (buffer != null) {
        waitingBytes -= buffer.retainedBytes();
        return buffer;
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
  private void deliver(@Nullable Buffer own) {
    try {
      if (own != null) {
        send(own);
      }
      for (Buffer copy = nextWaiting(); copy != null; copy = nextWaiting()) {
        send(copy);
        pool.recycle(copy);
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
