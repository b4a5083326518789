package dev.penstock.server.clients;

import dev.penstock.api.PenstockException;
import dev.penstock.engine.run.Activity;
import dev.penstock.jdbc.backend.DriverErrors;
import dev.penstock.jdbc.backend.LocalBackend;
import dev.penstock.sql.session.Transactions;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One remote connection: a session, and its statements by the numbers that the protocol gives them.
 */
public final class Client {
  private final Clients all;
  private final LocalBackend backend;
  private final Owner owner;
  private final Map<Long, Job> jobs = new HashMap<>();
  // An ended job has lost its number, but is here until it has let go of everything.
  private final Set<Job> holders = ConcurrentHashMap.newKeySet();
  // Each call under way has a share.
  private final ReadWriteLock calls = new ReentrantReadWriteLock();
  private volatile long lastUsed = System.nanoTime();
  private @Nullable PenstockException closedBy;

  /** The protocol's side of a connection. */
  public interface Owner {
    /** Whether the server hears when the client goes, so that silence alone need not end it. */
    boolean hasSocket();

    /**
     * Hears that the server ends an idle connection, and whether a transaction or temporary tables
     * go with it.
     */
    void dropped(boolean losesWork);
  }

  Client(Clients all, LocalBackend backend, Owner owner) {
    this.all = all;
    this.backend = backend;
    this.owner = owner;
  }

  /** Does work, during which the connection does not count as idle. */
  public <T> T use(Function<LocalBackend, T> work) {
    calls.readLock().lock();
    try {
      requireOpen();
      return work.apply(backend);
    } finally {
      lastUsed = System.nanoTime();
      calls.readLock().unlock();
    }
  }

  private synchronized void requireOpen() {
    if (closedBy != null) {
      throw closedBy;
    }
  }

  /** A job under this number, in place of any earlier one. */
  public synchronized Job newJob(long number) {
    requireOpen();
    end(number);
    if (jobs.size() >= Limits.STATEMENTS) {
      throw tooManyStatements();
    }
    Job job = new Job(this);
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

  void takeTurn(Job job, Activity activity) {
    all.turns().take(activity);
    holders.add(job);
  }

  void giveTurnBack(Job job) {
    if (holders.remove(job)) {
      all.turns().giveBack();
    }
  }

  void sweep(Limits limits) {
    holders.forEach(job -> job.stopIfIdle(limits));
    if (isSilentFor(limits.idle())) {
      // Asking the session may wait for it, which the one sweeping thread must not.
      soon(() -> dropIfInTheWay(limits.idle()));
    }
  }

  private boolean isSilentFor(Duration time) {
    return System.nanoTime() - lastUsed > time.toNanos();
  }

  private void dropIfInTheWay(Duration idle) {
    if (!calls.writeLock().tryLock()) {
      return;
    }
    boolean losesWork;
    try {
      Transactions transactions = backend.session().transactions();
      boolean holdsWork = transactions.hasUncommittedWork();
      boolean due =
          holdsWork ? isSilentFor(idle) : (!owner.hasSocket() && isSilentFor(idle.multipliedBy(2)));
      if (!due
          || !refuseCalls(
              DriverErrors.CONNECTION_LOST.error(
                  "the server closed this connection, which was left idle, and undid what it had not committed.",
                  "Open another."))) {
        return;
      }
      losesWork =
          holdsWork
              || !backend.session().temporaryTables().namesUsed().isEmpty()
              || (transactions.isOpen() && transactions.isAutoCommit());
    } finally {
      calls.writeLock().unlock();
    }
    owner.dropped(losesWork);
    release();
  }

  /** Stops its statements, waits for them, and undoes what is not committed. */
  public void close() {
    close(DriverErrors.CONNECTION_CLOSED.error("the connection is closed.", "Open another."));
  }

  void close(PenstockException reason) {
    if (refuseCalls(reason)) {
      release();
    }
  }

  /** False if it was closed before. */
  private synchronized boolean refuseCalls(PenstockException reason) {
    if (closedBy != null) {
      return false;
    }
    closedBy = reason;
    jobs.values().forEach(job -> job.stop(reason));
    jobs.clear();
    return true;
  }

  /** Waits, since the session must outlast the calls that are under way. */
  private List<Job> holdersAfterLastCall() {
    calls.writeLock().lock();
    try {
      return List.copyOf(holders);
    } finally {
      calls.writeLock().unlock();
    }
  }

  private void release() {
    try {
      holdersAfterLastCall().forEach(Job::release);
      backend.close();
    } finally {
      all.forget(this);
    }
  }
}
