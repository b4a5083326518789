package dev.penstock.jdbc.backend;

import static java.util.Objects.requireNonNullElse;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.penstock.api.PenstockException;
import dev.penstock.engine.EngineErrors;
import dev.penstock.engine.run.Activity;
import dev.penstock.engine.run.Threads;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * Lets the call of a cancelled statement return before its threads have stopped. They may have
 * millions of rows to undo, or be in a step that cannot be cut short. A statement that may yet land
 * is waited for.
 */
public final class Stragglers {
  private static final Executor AFTER_GRACE =
      CompletableFuture.delayedExecutor(50, TimeUnit.MILLISECONDS, Runnable::run);

  private final Set<Thread> threads = ConcurrentHashMap.newKeySet();

  /** Does the work of a statement. Interrupting the caller cancels it. */
  public Backend.Answer run(Activity activity, Supplier<Backend.Answer> work) {
    if (Thread.currentThread().isInterrupted()) {
      activity.cancel();
    }
    CompletableFuture<Backend.Answer> outcome = new CompletableFuture<>();
    threads.removeIf(thread -> !thread.isAlive());
    threads.add(Threads.start("penstock-call", () -> settle(outcome, work)));
    activity.onCancel(() -> giveUpSoon(outcome, activity));
    try {
      outcome.get();
    } catch (InterruptedException e) {
      activity.cancel();
      Thread.currentThread().interrupt();
    } catch (ExecutionException e) {
      // It is thrown below.
    }
    try {
      return outcome.join();
    } catch (CompletionException e) {
      throw EngineErrors.explain("the driver", requireNonNullElse(e.getCause(), e));
    }
  }

  private static void settle(
      CompletableFuture<Backend.Answer> outcome, Supplier<Backend.Answer> work) {
    try {
      outcome.complete(work.get());
    } catch (RuntimeException | Error e) {
      outcome.completeExceptionally(e);
    }
  }

  private static void giveUpSoon(CompletableFuture<?> outcome, Activity activity) {
    if (!outcome.isDone()) {
      AFTER_GRACE.execute(() -> giveUp(outcome, activity));
    }
  }

  private static void giveUp(CompletableFuture<?> outcome, Activity activity) {
    try {
      if (activity.isBoundToFail()) {
        activity.checkCancelled();
      }
      giveUpSoon(outcome, activity);
    } catch (PenstockException reason) {
      outcome.completeExceptionally(reason);
    }
  }

  /** Waits until they have let go of everything. */
  public void await() {
    threads.forEach(Uninterruptibles::joinUninterruptibly);
  }
}
