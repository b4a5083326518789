package dev.penstock.control.checkpoint;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.penstock.api.PenstockException;
import dev.penstock.control.files.ControlErrors;
import dev.penstock.engine.run.Activity;
import dev.penstock.engine.run.Threads;
import dev.penstock.sql.session.Session;
import dev.penstock.store.Checkpoints;
import dev.penstock.store.RunLock;
import dev.penstock.store.RunTable;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * What a run has yet to write to the workspace, apart from any statement's transaction: its
 * history, and the parts of its checkpoint that no commit has carried.
 */
public final class Books implements AutoCloseable {
  private static final int MOST_ROWS_WITH_NO_WORKSPACE = 100_000;

  private final Session session;
  private final List<RunLock> locks = new ArrayList<>();
  private final Map<RunTable, Map<List<@Nullable Object>, List<@Nullable Object>>> rows =
      new EnumMap<>(RunTable.class);
  private final Map<String, Optional<String>> states = new HashMap<>();
  private final List<String> runsToForget = new ArrayList<>();
  private final List<String> packageNames;
  private String runId = "";
  private int attempt;
  private boolean open;
  private boolean alive;
  private final CountDownLatch closed = new CountDownLatch(1);

  /** Nobody else may run a package of these names meanwhile. */
  public Books(Session session, List<String> packageNames) {
    this.session = session;
    this.packageNames = packageNames;
  }

  /** Says whether there is a workspace to write to. A script that only reads does not make one. */
  public synchronized boolean open() {
    if (!open && (session.workspace().exists() || session.workspace().folder().isEmpty())) {
      for (String name : packageNames) {
        locks.add(
            RunLock.tryTake(session.workspace(), name)
                .orElseThrow(
                    () ->
                        ControlErrors.ALREADY_RUNNING.error(
                            "this package is already running on this workspace.",
                            "Wait for that run, which sys.runs shows. To run it twice on purpose, give each run its own --instance NAME.")));
      }
      open = true;
    }
    return open;
  }

  synchronized void keepFor(String id, int number) {
    runId = id;
    attempt = number;
    Threads.start("penstock-history", this::keepUp);
  }

  /** Others can then watch a long task, and a kill loses only its last second. */
  private void keepUp() {
    while (!Uninterruptibles.awaitUninterruptibly(closed, 1, TimeUnit.SECONDS)) {
      try {
        flushIfOpen();
      } catch (PenstockException e) {
        // Nothing is dropped, and the run's own next flush meets the same error.
      }
    }
  }

  private synchronized void flushIfOpen() {
    if (open && closed.getCount() > 0) {
      flush();
    }
  }

  public synchronized void put(RunTable table, List<@Nullable Object> row) {
    Map<List<@Nullable Object>, List<@Nullable Object>> waiting =
        rows.computeIfAbsent(table, key -> new LinkedHashMap<>());
    if (open || waiting.size() < MOST_ROWS_WITH_NO_WORKSPACE) {
      waiting.put(table.keyOf(row), row);
    }
  }

  synchronized void note(Map<String, Optional<String>> changes) {
    states.putAll(changes);
  }

  synchronized void forget(String run) {
    runsToForget.add(run);
    if (run.equals(runId)) {
      states.clear();
    }
  }

  /** Whether a part of the checkpoint is waiting. */
  public synchronized boolean hasNotes() {
    return !states.isEmpty();
  }

  /** Writes all that has gathered, in one transaction, which survives a kill. */
  public synchronized void flush() {
    if (!open() || (rows.isEmpty() && states.isEmpty() && runsToForget.isEmpty())) {
      return;
    }
    if (!alive) {
      RunLock.tryTake(session.workspace(), RunTable.lockName(runId, attempt)).ifPresent(locks::add);
      alive = true;
    }
    // Its own activity, so that a run which was cancelled can still say so.
    session
        .transactions()
        .apart(
            new Activity(),
            /* keeps= */ true,
            transaction -> {
              runsToForget.forEach(run -> Checkpoints.forget(transaction, run));
              Checkpoints.put(transaction, runId, states);
              rows.forEach((table, waiting) -> table.put(transaction, waiting.values()));
              return transaction;
            });
    runsToForget.clear();
    states.clear();
    rows.clear();
  }

  @Override
  public synchronized void close() {
    closed.countDown();
    locks.forEach(RunLock::close);
    locks.clear();
  }
}
