package dev.penstock.spark.task;

import static java.util.Objects.requireNonNull;

import dev.penstock.engine.run.Activity;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import org.apache.spark.TaskContext;
import org.apache.spark.TaskContext$;
import org.apache.spark.TaskKilledException;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;

/** Lets Spark pull the pieces that a flow pushes, by running the flow on a thread of its own. */
public final class Pump<T> implements Iterator<T> {
  private static final long POLL_MILLIS = 20;

  // Unpacking a deep expression takes more stack than packing it did.
  private static final long STACK_BYTES = 64 << 20;

  private final BlockingQueue<Optional<T>> pieces = new ArrayBlockingQueue<>(8);
  private final TaskContext task = TaskContext.get();
  private final Activity activity;
  private volatile @Nullable Throwable failure;
  private @Nullable T next;
  private boolean ended;

  public Pump(Activity activity) {
    this.activity = activity;
  }

  /** Starts the work, which is stopped and waited for when the task ends. */
  public void start(Runnable work) {
    Thread thread = new Thread(null, () -> run(work), "penstock-part", STACK_BYTES);
    thread.setDaemon(true);
    thread.start();
    TaskCompletionListener stop =
        context -> {
          activity.cancel();
          try {
            thread.join();
          } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
          }
        };
    task.addTaskCompletionListener(stop);
  }

  private void run(Runnable work) {
    TaskContext$.MODULE$.setTaskContext(task);
    try {
      work.run();
    } catch (RuntimeException | Error e) {
      failure = e;
    }
    offer(Optional.empty());
  }

  public void put(T piece) {
    offer(Optional.of(piece));
  }

  /** Once the task has ended, nobody takes any more. */
  private void offer(Optional<T> piece) {
    try {
      boolean taken = false;
      while (!taken && !activity.isStopped()) {
        taken = pieces.offer(piece, POLL_MILLIS, TimeUnit.MILLISECONDS);
      }
    } catch (InterruptedException e) {
      activity.cancel();
    }
  }

  @Override
  public boolean hasNext() {
    try {
      while (next == null && !ended) {
        if (task.isInterrupted() || activity.isStopped()) {
          throw new TaskKilledException();
        }
        Optional<T> taken = pieces.poll(POLL_MILLIS, TimeUnit.MILLISECONDS);
        ended = Optional.empty().equals(taken);
        next = taken == null ? null : taken.orElse(null);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new TaskKilledException();
    }
    if (ended && failure != null) {
      throw failure instanceof RuntimeException known ? known : new IllegalStateException(failure);
    }
    return !ended;
  }

  @Override
  public T next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    T taken = requireNonNull(next);
    next = null;
    return taken;
  }
}
