package dev.penstock.jdbc.backend;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.penstock.engine.run.Activity;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The threads of cancelled statements whose calls have returned before them. */
final class Stragglers {
  private static final Duration GLANCE = Duration.ofMillis(25);

  private final Set<Thread> threads = ConcurrentHashMap.newKeySet();

  /** Notes the thread that a call has left behind, if any. */
  void note(Activity call) {
    threads.removeIf(thread -> !thread.isAlive());
    call.straggler().ifPresent(threads::add);
  }

  /** Waits until they have let go of everything. */
  void await() {
    threads.forEach(Uninterruptibles::joinUninterruptibly);
  }

  /** The same for a statement, which throws once it is stopped itself. */
  void await(Activity waiting) {
    for (Thread thread : threads) {
      while (thread.isAlive()) {
        waiting.checkCancelled();
        Uninterruptibles.joinUninterruptibly(thread, GLANCE);
      }
    }
  }
}
