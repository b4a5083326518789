package dev.penstock.engine.run;

import java.time.Duration;

/** The time that threads have spent in one component, with that of calls which are still open. */
final class TimeSpent {
  // The times of leaving less those of entering. It may wrap, and the sum comes right all the same.
  private long balance;
  private int inside;

  synchronized void enter() {
    balance -= System.nanoTime();
    inside++;
  }

  synchronized void leave() {
    balance += System.nanoTime();
    inside--;
  }

  /** For time that was spent on another machine. */
  synchronized void add(long nanos) {
    balance += nanos;
  }

  synchronized Duration total() {
    return Duration.ofNanos(Math.max(0, balance + inside * System.nanoTime()));
  }
}
