package dev.penstock.engine.run;

import dev.penstock.api.Task;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Shares a built-in component's closing work among the run's threads, which are idle by then. */
public final class Crew {
  /** One of some numbered jobs. */
  public interface Job {
    /** The worker is a number from 0, for state that is the thread's own. */
    void run(int worker, int job);
  }

  private Crew() {}

  /** How many threads would work on so many jobs. */
  public static int size(Task task, int jobs) {
    return Math.max(1, Math.min(((RunTask) task).options.threads(), jobs));
  }

  /** Runs every job, in any order, and throws the first failure once all threads have stopped. */
  public static void run(Task task, int jobs, Job job) {
    AtomicInteger next = new AtomicInteger();
    AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    IntConsumer work =
        worker -> {
          try {
            for (int taken = next.getAndIncrement();
                taken < jobs && failure.get() == null;
                taken = next.getAndIncrement()) {
              task.checkCancelled();
              job.run(worker, taken);
            }
          } catch (RuntimeException | Error e) {
            failure.compareAndSet(null, e);
          }
        };
    Threads.runAll("penstock-crew", size(task, jobs), ((RunTask) task).activity, work);
    Throwable thrown = failure.get();
    if (thrown instanceof Error error) {
      throw error;
    }
    if (thrown != null) {
      throw (RuntimeException) thrown;
    }
  }
}
