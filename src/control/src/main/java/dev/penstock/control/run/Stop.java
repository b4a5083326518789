package dev.penstock.control.run;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.penstock.api.PenstockException;
import dev.penstock.engine.run.Activity;
import dev.penstock.engine.run.Threads;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A reason to stop a part of a run, with all that is inside it: a cancellation, or a task's
 * time-out.
 */
final class Stop {
  private static final long POLL_MILLIS = 20;

  private final @Nullable Stop outer;
  private final Map<Activity, Stop> working;
  private final AtomicReference<@Nullable PenstockException> reason = new AtomicReference<>();
  private boolean failureForetold;
  private boolean succeeded;

  /** For a whole run. */
  Stop() {
    this(null, new ConcurrentHashMap<>());
  }

  private Stop(@Nullable Stop outer, Map<Activity, Stop> working) {
    this.outer = outer;
    this.working = working;
  }

  Stop inner() {
    return new Stop(this, working);
  }

  void stop(PenstockException why) {
    reason.compareAndSet(null, why);
    working.forEach((activity, stop) -> stop.reason().ifPresent(activity::stop));
  }

  Optional<PenstockException> reason() {
    return Optional.ofNullable(reason.get())
        .or(() -> outer == null ? Optional.empty() : outer.reason());
  }

  boolean isStopped() {
    return reason().isPresent();
  }

  void check() {
    Optional<PenstockException> why = reason();
    if (why.isPresent()) {
      throw why.get();
    }
  }

  /** For a whole run: its reason, once nothing more can commit. The run then cannot succeed. */
  synchronized Optional<PenstockException> certainFailure() {
    // The reason is read first: whatever is not at work by then will never start.
    Optional<PenstockException> certain =
        reason()
            .filter(
                why ->
                    !succeeded
                        && working.keySet().stream()
                            .allMatch(each -> each.forecast().certainFailure().isPresent()));
    failureForetold |= certain.isPresent();
    return certain;
  }

  /** Comes after a run's last step. A stop is then too late, unless its caller has been told. */
  synchronized void succeed() {
    if (failureForetold) {
      check();
    }
    succeeded = true;
  }

  /** Does work as an activity that is stopped when this is. */
  <T> T during(Activity activity, Supplier<T> work) {
    working.put(activity, this);
    try {
      check();
      return work.get();
    } finally {
      working.remove(activity);
    }
  }

  /** Waits, but no longer once this is stopped. */
  void pause(Duration length) {
    long start = System.nanoTime();
    while (!isStopped() && Duration.ofNanos(System.nanoTime() - start).compareTo(length) < 0) {
      Uninterruptibles.sleepUninterruptibly(POLL_MILLIS, TimeUnit.MILLISECONDS);
    }
  }

  /** Does work, and stops this if it takes longer. A limit of zero is none. */
  void within(Duration limit, Supplier<PenstockException> tooLong, Runnable work) {
    CountDownLatch done = new CountDownLatch(1);
    if (!limit.isZero()) {
      Threads.start(
          "penstock-timeout",
          () -> {
            if (!Uninterruptibles.awaitUninterruptibly(
                done, limit.toMillis(), TimeUnit.MILLISECONDS)) {
              stop(tooLong.get());
            }
          });
    }
    try {
      work.run();
    } finally {
      done.countDown();
    }
  }
}
