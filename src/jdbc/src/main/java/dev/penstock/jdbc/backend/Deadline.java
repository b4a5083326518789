package dev.penstock.jdbc.backend;

import dev.penstock.engine.EngineErrors;
import dev.penstock.engine.run.Activity;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The query time-out. */
public final class Deadline {
  private Deadline() {}

  /** Does the work, and stops the statement if it takes longer than this. Zero is no limit. */
  public static <T extends @Nullable Object> T within(
      int seconds, Activity activity, Supplier<T> work) {
    if (seconds == 0) {
      return work.get();
    }
    Runnable stop =
        () ->
            activity.stop(
                EngineErrors.TIMED_OUT.error(
                    "the statement took more than " + seconds + " s.",
                    "Raise the query time-out."));
    // The JDK's own timer thread is a daemon, and forgets a deadline once its future is complete.
    CompletableFuture<Boolean> deadline =
        new CompletableFuture<Boolean>().completeOnTimeout(true, seconds, TimeUnit.SECONDS);
    CompletableFuture<Void> stopping = deadline.thenRun(stop);
    try {
      return work.get();
    } finally {
      stopping.cancel(false);
      deadline.cancel(false);
    }
  }
}
