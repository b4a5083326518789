package dev.penstock.control.log;

import dev.penstock.control.files.SystemVariables;
import dev.penstock.engine.run.Activity;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** What one task has done so far; or, with no task, the run as a whole. */
public final class Account {
  final long id;
  final @Nullable Account parent;
  final String packageName;
  final String runsAfter;
  final LocalDateTime started = SystemVariables.now();
  final AtomicLong read = new AtomicLong();
  final AtomicLong written = new AtomicLong();
  final AtomicLong rejected = new AtomicLong();
  volatile Status status = Status.RUNNING;
  volatile int tries = 1;

  private final String task;
  private final long startNanos = System.nanoTime();
  private volatile @Nullable Activity working;

  Account(long id, @Nullable Account parent, String packageName, String task, String runsAfter) {
    this.id = id;
    this.parent = parent;
    this.packageName = packageName;
    this.task = task;
    this.runsAfter = runsAfter;
  }

  /** The task's name, or empty for the run. */
  public String task() {
    return task;
  }

  public Duration elapsed() {
    return Duration.ofNanos(System.nanoTime() - startNanos);
  }

  public long rowsWritten() {
    return written.get();
  }

  /** The statement that it is running now. */
  public Optional<Activity> working() {
    return Optional.ofNullable(working);
  }

  public void workOn(@Nullable Activity statement) {
    working = statement;
  }

  /** Counts rows here, and in all that this is part of. */
  public void add(long rowsRead, long rowsWritten, long rowsRejected) {
    for (Account each = this; each != null; each = each.parent) {
      each.read.addAndGet(rowsRead);
      each.written.addAndGet(rowsWritten);
      each.rejected.addAndGet(rowsRejected);
    }
  }
}
