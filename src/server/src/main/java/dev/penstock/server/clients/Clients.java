package dev.penstock.server.clients;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.penstock.api.PenstockException;
import dev.penstock.jdbc.backend.DriverErrors;
import dev.penstock.jdbc.backend.LocalBackend;
import dev.penstock.sql.session.Session;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** All the connections of a server, and the threads that work for them. */
public final class Clients implements AutoCloseable {
  private static final long SWEEP_MILLIS = 250;
  private static final Duration PATIENCE_AT_END = Duration.ofSeconds(30);

  private final Supplier<Session> sessions;
  private final Limits limits;
  private final Turns turns;
  private final Set<Client> open = ConcurrentHashMap.newKeySet();
  private final ThreadFactory threads =
      new ThreadFactoryBuilder().setDaemon(true).setNameFormat("serve-work-%d").build();
  private final ExecutorService workers = Executors.newCachedThreadPool(threads);
  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(threads);
  private final Future<?> sweeping;
  private boolean closed;

  /** How much is going on. */
  public record Usage(int connections, int statements) {}

  public Clients(Supplier<Session> sessions, Limits limits) {
    this.sessions = sessions;
    this.limits = limits;
    this.turns = new Turns(limits);
    this.sweeping = every(SWEEP_MILLIS, () -> open.forEach(client -> client.sweep(limits)));
  }

  public synchronized Client open(Client.Owner owner) {
    if (closed) {
      throw DriverErrors.CANNOT_CONNECT.error("the server is stopping.", "");
    }
    if (open.size() >= limits.connections()) {
      throw ServerErrors.SERVER_BUSY.error(
          "the server has " + limits.connections() + " connections, its most.",
          "Close some, or try again later.");
    }
    Client client = new Client(this, new LocalBackend(sessions.get()), owner);
    open.add(client);
    return client;
  }

  public Limits limits() {
    return limits;
  }

  public Usage usage() {
    return new Usage(open.size(), turns.taken());
  }

  Turns turns() {
    return turns;
  }

  void forget(Client client) {
    open.remove(client);
  }

  /** Does work that may block on another thread. */
  public void soon(Runnable work) {
    try {
      workers.execute(work);
    } catch (RejectedExecutionException stopping) {
      // Every connection has been closed, so there is nothing left to work on.
    }
  }

  /** Repeats a check that never blocks, until the future is cancelled. */
  public Future<?> every(long millis, Runnable check) {
    return timer.scheduleWithFixedDelay(check, millis, millis, TimeUnit.MILLISECONDS);
  }

  @Override
  public void close() {
    synchronized (this) {
      closed = true;
    }
    sweeping.cancel(false);
    PenstockException reason =
        ServerErrors.SERVER_STOPPING.error(
            "the server is stopping, and has undone what was not committed.",
            "Connect again once it is back.");
    open.forEach(client -> soon(() -> client.close(reason)));
    timer.shutdown();
    workers.shutdown();
    // A database undoes by itself what a statement that will not stop has left.
    if (!Uninterruptibles.awaitTerminationUninterruptibly(workers, PATIENCE_AT_END)) {
      workers.shutdownNow();
    }
  }
}
