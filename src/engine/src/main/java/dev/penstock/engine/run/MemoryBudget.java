package dev.penstock.engine.run;

import java.util.concurrent.atomic.AtomicLong;

/** The memory that asynchronous components may keep between them. Past it they spill. */
public final class MemoryBudget {
  // Arrays double as they grow, so what is kept can overshoot; the rest of the heap absorbs that.
  static final MemoryBudget PROCESS = new MemoryBudget(Runtime.getRuntime().maxMemory() / 4);

  /** A component may always keep this share, or one that came late could only spill. */
  private static final int GUARANTEED_SHARE = 16;

  /** What a component that cannot spill may keep, however small the budget. */
  private static final long WORKING_BYTES = 16 << 20;

  private final long limit;
  private final AtomicLong used = new AtomicLong();

  public MemoryBudget(long limit) {
    this.limit = limit;
  }

  public long limit() {
    return limit;
  }

  /** The bytes kept now; 0 when no statement is running. */
  public long used() {
    return used.get();
  }

  /** Changes one holder's share. It is recorded either way, and the answer is whether it fits. */
  boolean change(long from, long to) {
    return used.addAndGet(to - from) <= limit || to <= limit / GUARANTEED_SHARE;
  }

  /** Whether a holder that cannot spill has more than it could ever be given. */
  boolean isPastAllHope(long bytes) {
    return bytes > Math.max(limit, WORKING_BYTES);
  }
}
