package dev.penstock.server.clients;

import dev.penstock.api.PenstockException;
import dev.penstock.engine.run.Activity;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Lets only so many statements run at once, and a bounded number wait. */
final class Turns {
  private static final long POLL_MILLIS = 25;

  private final Limits limits;
  private final Semaphore free;
  private final Semaphore seats;

  Turns(Limits limits) {
    this.limits = limits;
    this.free = new Semaphore(limits.queries(), true);
    this.seats = new Semaphore(limits.queued());
  }

  void take(Activity activity) {
    if (!seats.tryAcquire()) {
      throw busy();
    }
    try {
      long start = System.nanoTime();
      while (!free.tryAcquire(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
        activity.checkCancelled();
        if (System.nanoTime() - start > limits.queueing().toNanos()) {
          throw busy();
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw busy();
    } finally {
      seats.release();
    }
  }

  void giveBack() {
    free.release();
  }

  int taken() {
    return limits.queries() - free.availablePermits();
  }

  private PenstockException busy() {
    return ServerErrors.SERVER_BUSY.error(
        "the server is running "
            + limits.queries()
            + " statements, its most, so this one was not run.",
        "Close results that you have left open, try again later, or raise the server's --max-queries.");
  }
}
