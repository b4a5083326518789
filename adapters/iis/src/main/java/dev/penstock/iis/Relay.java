package dev.penstock.iis;

import dev.penstock.api.Split;
import dev.penstock.api.Task;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Passes the {@link Bearings} at the end of a split to the thread that has the next one, so that a
 * file is read only once.
 */
final class Relay {
  private record Boundary(String file, long position) {}

  private static final long WAIT_MILLIS = 20;
  // A thread that has taken the earlier split may need a moment to say so.
  private static final long CLAIM_NANOS = 2_000_000_000L;

  private final Set<Boundary> claimed = new HashSet<>();
  private final Map<Boundary, Optional<Bearings>> passed = new HashMap<>();
  private boolean expectsEverySplit;

  /** Says that the splits were cut in this process, so its own threads will be reading them. */
  synchronized void expectEverySplit() {
    expectsEverySplit = true;
  }

  /** Promises a call of {@link #pass} for this split. */
  synchronized void claim(Split split) {
    claimed.add(new Boundary(split.location(), split.end()));
  }

  /** Gives the bearings at the end of a claimed split, or none if reading it failed. */
  synchronized void pass(Split split, Optional<Bearings> bearings) {
    Boundary end = new Boundary(split.location(), split.end());
    claimed.remove(end);
    passed.put(end, bearings);
    notifyAll();
  }

  /** Waits for the bearings at the start of a split. Empty if nobody is going to pass them. */
  synchronized Optional<Bearings> receive(Split split, Task task) throws InterruptedException {
    Boundary start = new Boundary(split.location(), split.start());
    long patience = expectsEverySplit ? CLAIM_NANOS : 0;
    long began = System.nanoTime();
    while (!passed.containsKey(start)) {
      task.checkCancelled();
      if (!claimed.contains(start) && System.nanoTime() - began >= patience) {
        return Optional.empty();
      }
      wait(WAIT_MILLIS);
    }
    return passed.remove(start);
  }
}
