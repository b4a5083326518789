package dev.penstock.server.clients;

import dev.penstock.api.PenstockException;
import dev.penstock.jdbc.backend.DriverErrors;
import dev.penstock.jdbc.backend.LocalBackend;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/**
 * One remote connection: a session, and its statements by the numbers that the protocol gives them.
 */
public final class Client {
  private final Clients all;
  private final LocalBackend backend;
  private final Owner owner;
  private final Map<Long, Job> jobs = new HashMap<>();
  private final AtomicInteger callsUnderWay = new AtomicInteger();
  private volatile long lastUsed = System.nanoTime();
  private boolean closed;

  /** The protocol's side of a connection. */
  public interface Owner {
    /** Whether the server hears when the client goes, so that silence alone need not end it. */
    boolean hasSocket();

    /** Hears that the server has ended an idle connection, and whether work was undone for that. */
    void dropped(boolean undidWork);
  }

  Client(Clients all, LocalBackend backend, Owner owner) {
    this.all = all;
    this.backend = backend;
    this.owner = owner;
  }

  /** Does work that needs no turn, during which the connection does not count as idle. */
  public <T> T use(Function<LocalBackend, T> work) {
    callsUnderWay.incrementAndGet();
    try {
      requireOpen();
      return work.apply(backend);
    } finally {
      lastUsed = System.nanoTime();
      callsUnderWay.decrementAndGet();
    }
  }

  private synchronized void requireOpen() {
    if (closed) {
      throw DriverErrors.CONNECTION_CLOSED.error("the connection is closed.", "Open another.");
    }
  }

  /** A job under this number, in place of any earlier one. */
  public synchronized Job newJob(long number) {
    requireOpen();
    end(number);
    if (jobs.size() >= Limits.STATEMENTS) {
      throw tooManyStatements();
    }
    Job job = new Job(this, all.turns());
    jobs.put(number, job);
    return job;
  }

  public static PenstockException tooManyStatements() {
    return ServerErrors.SERVER_BUSY.error(
        "this connection has " + Limits.STATEMENTS + " statements open, its most.",
        "Close those that are done.");
  }

  public synchronized Optional<Job> job(long number) {
    return Optional.ofNullable(jobs.get(number));
  }

  /** Forgets a job, and stops it if it is still going, without waiting. */
  public synchronized void end(long number) {
    Optional.ofNullable(jobs.remove(number)).ifPresent(Job::cancel);
  }

  void soon(Runnable work) {
    all.soon(work);
  }

  void sweep(Limits limits) {
    List<Job> open;
    synchronized (this) {
      open = List.copyOf(jobs.values());
    }
    open.forEach(job -> job.stopIfIdle(limits));
    long silence = System.nanoTime() - lastUsed;
    if (callsUnderWay.get() == 0 && silence > limits.idle().toNanos()) {
      // Asking the session may wait for it, which the one sweeping thread must not.
      soon(() -> dropIfInTheWay(silence > 2 * limits.idle().toNanos()));
    }
  }

  private void dropIfInTheWay(boolean longSilent) {
    boolean holdsWork = backend.session().hasUncommittedWork();
    if (callsUnderWay.get() == 0 && (holdsWork || (longSilent && !owner.hasSocket()))) {
      close();
      owner.dropped(holdsWork);
    }
  }

  /** Stops its statements, waits for them, and undoes what is not committed. */
  public void close() {
    List<Job> open;
    synchronized (this) {
      if (closed) {
        return;
      }
      closed = true;
      open = List.copyOf(jobs.values());
      jobs.clear();
    }
    try {
      open.forEach(Job::cancel);
      open.forEach(Job::release);
      backend.close();
    } finally {
      all.forget(this);
    }
  }
}
