package dev.penstock.server.clients;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Vector;
import dev.penstock.engine.EngineErrors;
import dev.penstock.engine.run.Activity;
import dev.penstock.jdbc.backend.Backend;
import dev.penstock.jdbc.backend.Pages;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One run of a statement, from its wait for a turn until its last row has been taken. */
public final class Job {
  private final Client client;

  private final Activity activity = new Activity();

  private @Nullable Pages rows;
  private Vector[] vectors = {};
  private int size;
  private int row;
  private final AtomicInteger warningsTaken = new AtomicInteger();
  private final AtomicReference<@Nullable PenstockException> closedBy = new AtomicReference<>();
  private volatile boolean waitsForClient;
  private volatile long lastUsed;

  /** Takes rows, and says whether it has room for another. */
  public interface RowSink {
    boolean add(Vector[] vectors, int row);
  }

  Job(Client client) {
    this.client = client;
  }

  /** Does work that leaves nothing open, in its turn. */
  public synchronized <T> T compute(BiFunction<Backend, Activity, T> work) {
    try {
      return inTurn(work);
    } finally {
      release();
    }
  }

  /**
   * Starts a statement. If it gives rows, it keeps its turn until they are taken or it is ended.
   */
  public Backend.Answer start(BiFunction<Backend, Activity, Backend.Answer> work) {
    return start(work, Backend.Answer::rows);
  }

  /** The same for work whose outcome has its rows there. */
  public synchronized <T> T start(
      BiFunction<Backend, Activity, T> work, Function<T, @Nullable Pages> rowsOf) {
    try {
      T outcome = inTurn(work);
      rows = rowsOf.apply(outcome);
      return outcome;
    } finally {
      if (rows == null) {
        release();
      } else {
        lastUsed = System.nanoTime();
        waitsForClient = true;
      }
    }
  }

  private <T> T inTurn(BiFunction<Backend, Activity, T> work) {
    activity.checkCancelled();
    return client.use(
        backend -> {
          client.takeTurn(this, activity);
          return work.apply(backend, activity);
        });
  }

  /**
   * Gives the sink at least one row, if there is one, and says whether the last has been given.
   *
   * @param fills whether to wait for rows until the sink is full
   */
  public synchronized boolean take(RowSink sink, boolean fills) {
    waitsForClient = false;
    try {
      return client.use(backend -> pour(sink, fills));
    } finally {
      lastUsed = System.nanoTime();
      waitsForClient = rows != null;
    }
  }

  private boolean pour(RowSink sink, boolean fills) {
    PenstockException reason = closedBy.get();
    if (reason != null) {
      throw reason;
    }
    boolean hasRoom = true;
    for (boolean gaveAny = false; rows != null; gaveAny = true) {
      if (row == size) {
        // With a full sink this only looks ahead, so that the end needs no request of its own.
        if (gaveAny && !(fills && hasRoom) && !rows.isReady()) {
          return false;
        }
        try {
          turnPage(rows);
        } catch (PenstockException e) {
          // The rows before a failure are still handed over. The next call throws it.
          close(e);
          release();
          if (!gaveAny) {
            throw e;
          }
          return false;
        }
      }
      if (row < size) {
        if (!hasRoom) {
          return false;
        }
        hasRoom = sink.add(vectors, row++);
      }
    }
    return true;
  }

  private void turnPage(Pages from) {
    Pages.Page page = from.next();
    if (page == null) {
      release();
    } else {
      vectors = page.vectors().toArray(Vector[]::new);
      size = page.size();
      row = 0;
    }
  }

  /** The warnings that are new since the last call. */
  public List<Activity.Warning> takeWarnings() {
    List<Activity.Warning> all = activity.warnings();
    return all.subList(Math.min(warningsTaken.getAndSet(all.size()), all.size()), all.size());
  }

  /** Stops its statement without waiting. The keys of rows that stand can still be taken. */
  public void cancelWork() {
    activity.cancel();
  }

  /** Stops it without waiting. Any later call for its rows says that it was cancelled. */
  public void cancel() {
    stop(EngineErrors.cancelled());
  }

  void stop(PenstockException reason) {
    close(reason);
    client.soon(this::release);
  }

  private void close(PenstockException reason) {
    closedBy.compareAndSet(null, reason);
    activity.stop(reason);
  }

  void stopIfIdle(Limits limits) {
    if (waitsForClient && System.nanoTime() - lastUsed > limits.idle().toNanos()) {
      waitsForClient = false;
      stop(
          ServerErrors.LEFT_IDLE.error(
              "the server closed this result, since none of its rows was asked for in "
                  + limits.idleText()
                  + ".",
              "Run the query again, or raise the server's --idle-timeout."));
    }
  }

  /** Waits for whatever is running, so the job must have been stopped or be at its end. */
  synchronized void release() {
    try {
      if (rows != null) {
        rows.close();
      }
    } finally {
      rows = null;
      vectors = new Vector[0];
      size = 0;
      row = 0;
      waitsForClient = false;
      giveTurnBack();
    }
  }

  /** A cancelled statement keeps its turn until it has stopped, so that they cannot pile up. */
  private void giveTurnBack() {
    activity
        .straggler()
        .ifPresentOrElse(
            thread ->
                client.soon(
                    () -> {
                      Uninterruptibles.joinUninterruptibly(thread);
                      client.giveTurnBack(this);
                    }),
            () -> client.giveTurnBack(this));
  }
}
