package dev.penstock.engine.run;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** The engine's threads. They are daemons, so that the driver never keeps its host alive. */
public final class Threads {
  private Threads() {}

  /** Starts one. */
  public static Thread start(String name, Runnable work) {
    Thread thread = new Thread(work, name);
    thread.setDaemon(true);
    thread.start();
    return thread;
  }

  /** Has workers, numbered from 0, work at once, and waits for all. The first is the caller. */
  static void runAll(String name, int workers, Activity activity, IntConsumer work) {
    List<Thread> helpers = new ArrayList<>();
    try {
      IntStream.range(1, workers)
          .forEach(worker -> helpers.add(start(name, () -> work.accept(worker))));
      work.accept(0);
    } finally {
      helpers.forEach(helper -> join(helper, activity));
    }
  }

  /** Waits for the thread whatever happens. An interrupt cancels the statement, to hurry it. */
  static void join(Thread thread, Activity activity) {
    join(thread, activity, Duration.ZERO, () -> {});
  }

  /** The same, with a step at each interval, which can throw to end the wait. Zero is for ever. */
  static void join(Thread thread, Activity activity, Duration interval, Runnable meanwhile) {
    boolean interrupted = false;
    try {
      while (thread.isAlive()) {
        meanwhile.run();
        try {
          thread.join(interval.toMillis());
        } catch (InterruptedException e) {
          interrupted = true;
          activity.cancel();
        }
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
