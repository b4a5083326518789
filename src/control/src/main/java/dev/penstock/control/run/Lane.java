package dev.penstock.control.run;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Comparators;
import dev.penstock.api.LogEvent;
import dev.penstock.api.LogProvider;
import dev.penstock.api.PenstockException;
import dev.penstock.control.checkpoint.Checkpoint;
import dev.penstock.control.checkpoint.Entry;
import dev.penstock.control.checkpoint.Journal;
import dev.penstock.engine.flow.Configured;
import dev.penstock.sql.Attendant;
import dev.penstock.sql.SqlErrors;
import dev.penstock.sql.session.Session;
import dev.penstock.store.Transaction;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A session on which steps run one after another, and the journal's share in its transactions: what
 * is noted inside one commits with it, or is undone.
 */
final class Lane implements Attendant {
  final Session session;
  final Journal journal;
  private final @Nullable Checkpoint checkpoint;
  private final String runId;
  private final Map<String, @Nullable Entry> held = new HashMap<>();
  private final Map<String, @Nullable Entry> replaced = new HashMap<>();
  private final Queue<Runnable> afterTransaction = new ArrayDeque<>();
  private @Nullable Step working;
  private @Nullable Consumer<PenstockException> ifCommitFails;
  private @Nullable Configured called;
  private boolean atomic;
  private boolean doomed;

  /** A statement that may do work, while it runs. */
  private static final class Step {
    final String key;
    Entry entry;

    Step(String key, Entry entry) {
      this.key = key;
      this.entry = entry;
    }
  }

  Lane(Session origin, Checkpoint checkpoint, String runId) {
    this(origin, checkpoint.journal(), checkpoint, runId);
  }

  private Lane(Session origin, Journal journal, @Nullable Checkpoint checkpoint, String runId) {
    this.session = origin.fork();
    this.journal = journal;
    this.checkpoint = checkpoint;
    this.runId = runId;
    session.attend(this);
  }

  /** One for a task beside this. */
  Lane fork() {
    return new Lane(session, journal, checkpoint, runId);
  }

  /** One for what answers a failure or a warning, which a later run does not remember. */
  Lane forgetful() {
    return new Lane(session, new Journal(), null, runId);
  }

  @Override
  public Optional<String> runId() {
    return Optional.of(runId);
  }

  @Override
  public boolean takesOver(Configured call) {
    called =
        (call.component() instanceof RunPackage || call.component() instanceof LogProvider)
            ? call
            : null;
    return called != null;
  }

  /** The package or the log provider that the last CALL named. */
  Configured takenOver() {
    return requireNonNull(called);
  }

  boolean inTransaction() {
    return session.transactions().isOpen();
  }

  /** Whether the open transaction can no longer commit. */
  boolean isDoomed() {
    return doomed;
  }

  /** Changes the journal. Null removes an entry. */
  void note(Map<String, @Nullable Entry> changes) {
    boolean holds = inTransaction();
    changes.forEach(
        (key, entry) -> {
          Entry old = journal.set(key, entry);
          if (holds && !replaced.containsKey(key)) {
            replaced.put(key, old);
          }
        });
    if (holds) {
      held.putAll(changes);
    } else if (checkpoint != null) {
      checkpoint.note(changes);
    }
  }

  void note(String key, Entry entry) {
    note(Map.of(key, entry));
  }

  /**
   * Removes the entries of these steps and of all inside them, and in the same change adds others.
   */
  void replace(List<String> steps, Map<String, Entry> others) {
    Map<String, @Nullable Entry> changes = new HashMap<>();
    steps.forEach(step -> journal.within(step).keySet().forEach(key -> changes.put(key, null)));
    changes.putAll(others);
    note(changes);
  }

  void forget(String step) {
    replace(List.of(step), Map.of());
  }

  /** Runs a statement that may do work, and notes it as done in the very commit of that work. */
  void work(String key, Entry entry, LongSupplier statement) {
    Step step = new Step(key, entry);
    working = step;
    long rows;
    try {
      rows = committing(statement);
    } finally {
      working = null;
    }
    Entry done =
        session.transactions().hasUncommittedWork()
            ? entry.withWeight(Entry.Weight.WORK)
            : step.entry;
    if (ifCommitFails == null) {
      note(key, done.withWritten(rows));
    } else {
      journal.set(key, done);
    }
  }

  private long committing(LongSupplier work) {
    ifCommitFails = null;
    try {
      return work.getAsLong();
    } catch (PenstockException e) {
      Optional.ofNullable(ifCommitFails).ifPresent(checkpointed -> checkpointed.accept(e));
      throw e;
    }
  }

  @Override
  public void beforeCommit(Transaction transaction, long rows) {
    Map<String, @Nullable Entry> changes = held;
    if (working != null && transaction.hasWritten()) {
      working.entry = working.entry.withWeight(Entry.Weight.WORK).withWritten(rows);
      changes = Map.of(working.key, working.entry);
    } else if (working != null && transaction.holdsWork()) {
      working.entry =
          working.entry.withWeight(Comparators.max(working.entry.weight(), Entry.Weight.PASSING));
    }
    if (checkpoint != null) {
      checkpoint.noteTemporaryTables();
    }
    if (checkpoint != null && transaction.isWriting() && !changes.isEmpty()) {
      ifCommitFails = checkpoint.carry(transaction, changes);
    }
  }

  /** Ends the open transaction with a statement that commits or rolls back. */
  void end(boolean commit, Runnable statement) {
    if (atomic) {
      throw SqlErrors.TRANSACTION_STATE.error(
          "BEGIN ATOMIC commits at its END, or rolls back at an error.",
          "Take this statement out.");
    }
    finish(commit, statement);
  }

  private void finish(boolean commit, Runnable statement) {
    if (commit && doomed) {
      throw SqlErrors.TRANSACTION_STATE.error(
          "a BEGIN ATOMIC inside this transaction failed, and its work cannot be undone apart from the rest.",
          "Move it out of the transaction.");
    }
    committing(
        () -> {
          statement.run();
          return 0;
        });
    Map<String, @Nullable Entry> changes = new HashMap<>(held);
    held.clear();
    replaced.clear();
    doomed = false;
    if (ifCommitFails == null) {
      // What was rolled back on purpose is done too, but has left no work.
      changes.replaceAll(
          (key, entry) ->
              (commit || entry == null)
                  ? entry
                  : entry.withWeight(Entry.Weight.FIRM).withWritten(0));
      note(changes);
    }
    catchUp();
  }

  /** Runs steps as one transaction, which is the open one if there is one. */
  void atomically(String key, Frame frame, Runnable steps) {
    if (inTransaction()) {
      try {
        steps.run();
      } catch (RuntimeException | Error e) {
        doomed |= journal.weightWithin(key).changedAnything();
        throw e;
      }
      return;
    }
    session.transactions().begin();
    atomic = true;
    try {
      steps.run();
      finish(
          true,
          () ->
              Steps.as(
                  frame,
                  activity -> {
                    session.transactions().end(true, activity);
                    return activity;
                  }));
    } finally {
      atomic = false;
      abandon(frame);
    }
  }

  /** Rolls back whatever is still open, because of an error. */
  void abandon(Frame frame) {
    boolean hadWork = session.transactions().hasUncommittedWork();
    session.transactions().rollbackIfOpen();
    replaced.forEach(journal::set);
    replaced.clear();
    held.clear();
    doomed = false;
    if (hadWork) {
      frame.tell(LogEvent.Kind.ROLLBACK, "", "Rolled back.");
    }
    catchUp();
  }

  /** Runs a task or a package, which must end any transaction that it begins. */
  void leavingNothingOpen(Frame frame, Runnable steps) {
    if (inTransaction()) {
      steps.run();
      return;
    }
    try {
      steps.run();
      if (session.transactions().hasUncommittedWork()) {
        throw SqlErrors.neverCommitted();
      }
    } finally {
      abandon(frame);
    }
  }

  /** For work on another session, which must not come to wait for this one's locks. */
  void outsideTransaction(Runnable work) {
    afterTransaction.add(work);
    if (!inTransaction()) {
      catchUp();
    }
  }

  private void catchUp() {
    for (Runnable work = afterTransaction.poll(); work != null; work = afterTransaction.poll()) {
      work.run();
    }
  }
}
