package dev.penstock.engine.run;

import static java.util.Objects.requireNonNullElse;

import dev.penstock.api.PenstockException;
import dev.penstock.engine.EngineErrors;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Does a statement's work on a thread that nobody else can interrupt, since an interrupt closes any
 * file that is being read or written, the database's too. Interrupting the caller cancels it.
 */
public final class Shelter {
  private static final Duration GLANCE = Duration.ofMillis(25);

  private Shelter() {}

  /** Waits for the work to end. */
  public static <T> T run(Activity activity, Supplier<T> work) {
    return run(activity, work, thread -> Threads.join(thread, activity));
  }

  /**
   * The same, but throws soon after the activity has a {@link Forecast#certainFailure}. The thread
   * is then its {@link Activity#straggler}.
   */
  public static <T> T runWhileInDoubt(Activity activity, Supplier<T> work) {
    return run(activity, work, thread -> watch(thread, activity));
  }

  private static <T> T run(Activity activity, Supplier<T> work, Consumer<Thread> waiting) {
    if (Thread.currentThread().isInterrupted()) {
      activity.cancel();
    }
    CompletableFuture<T> outcome =
        CompletableFuture.supplyAsync(
            work, task -> waiting.accept(Threads.start("penstock-statement", task)));
    if (!outcome.isDone()) {
      // The thread has ended, with no memory left even to say why.
      throw EngineErrors.explain("the statement", new OutOfMemoryError());
    }
    try {
      return outcome.join();
    } catch (CompletionException e) {
      throw EngineErrors.explain("the statement", requireNonNullElse(e.getCause(), e));
    }
  }

  private static void watch(Thread thread, Activity activity) {
    // It is given one more glance, within which most statements have tidied up.
    AtomicReference<Optional<PenstockException>> seen = new AtomicReference<>(Optional.empty());
    Threads.join(
        thread,
        activity,
        GLANCE,
        () ->
            seen.getAndSet(activity.forecast().certainFailure())
                .ifPresent(
                    failure -> {
                      activity.straggler = thread;
                      throw failure;
                    }));
  }
}
