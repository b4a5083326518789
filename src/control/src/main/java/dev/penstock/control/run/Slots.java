package dev.penstock.control.run;

import java.util.concurrent.Semaphore;

/** The limit on tasks that work at once. Every thread that walks a package holds one slot. */
final class Slots {
  private final Semaphore free;

  /** The caller holds the first. */
  Slots(int count) {
    this.free = new Semaphore(count - 1, /* fair= */ true);
  }

  void take() {
    free.acquireUninterruptibly();
  }

  void give() {
    free.release();
  }

  /** Lets another have the caller's slot while it waits. */
  void lendDuring(Runnable waiting) {
    give();
    try {
      waiting.run();
    } finally {
      take();
    }
  }
}
