package dev.penstock.sql.session;

import dev.penstock.engine.run.Activity;
import dev.penstock.engine.run.Shelter;
import dev.penstock.parser.ParsedStatement;
import dev.penstock.parser.Statement;
import dev.penstock.sql.SqlErrors;
import dev.penstock.sql.statement.Outcome;
import dev.penstock.store.Transaction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The transactions of a session. Each statement is one unless one has been begun, and inside that
 * the statements take turns, and one that fails leaves no trace.
 */
public final class Transactions {
  private final Session session;
  private boolean autoCommit = true;
  private @Nullable Transaction open;

  Transactions(Session session) {
    this.session = session;
  }

  Outcome make(Attempt attempt, ParsedStatement.Tree tree) {
    synchronized (this) {
      if (open != null) {
        Transaction shared = open;
        return on(
            shared,
            attempt.activity(),
            () -> {
              Transaction.Mark mark = shared.mark();
              return attempt.run(
                  tree, shared, rows -> shared.links().closeIdle(), () -> shared.rollbackTo(mark));
            });
      }
    }
    Transaction own = session.newTransaction(false);
    return on(
        own,
        attempt.activity(),
        () -> attempt.run(tree, own, rows -> commit(own, rows), own::rollback));
  }

  private void commit(Transaction transaction, long rows) {
    // The loads that tidy up after a commit must not pass for the whole statement.
    transaction.activity().forecast().endUndoable();
    session.attendant().beforeCommit(transaction, rows);
    transaction.commit();
  }

  /** Does work of Penstock's own in a transaction by itself, which is then kept or undone. */
  public <T> T apart(Activity activity, boolean keeps, Function<Transaction, T> work) {
    Transaction own = session.newTransaction(false);
    return on(
        own,
        activity,
        () -> {
          try {
            T result = work.apply(own);
            if (keeps) {
              own.commit();
            }
            return result;
          } finally {
            own.rollback();
          }
        });
  }

  /** Does work that changes nothing, and sees that of the open transaction. */
  synchronized <T> T look(Activity activity, Function<Transaction, T> work) {
    Transaction transaction = open == null ? session.newTransaction(true) : open;
    try {
      return on(transaction, activity, () -> work.apply(transaction));
    } finally {
      transaction.links().closeIdle();
    }
  }

  /** All work on the database passes through here, so that no caller's thread touches its file. */
  private static <T> T on(Transaction transaction, Activity activity, Supplier<T> work) {
    transaction.workFor(activity);
    return Shelter.run(activity, work);
  }

  synchronized Outcome control(Statement.TransactionControl control, Activity activity) {
    activity.forecast().start();
    if (control == Statement.TransactionControl.BEGIN) {
      begin();
      return new Outcome.Done(0, "Began a transaction.");
    }
    endOpen(control == Statement.TransactionControl.COMMIT, activity);
    return new Outcome.Done(
        0, control == Statement.TransactionControl.COMMIT ? "Committed." : "Rolled back.");
  }

  /** Begins a transaction that spans statements. */
  public synchronized void begin() {
    if (open != null && (autoCommit || open.holdsWork())) {
      throw SqlErrors.TRANSACTION_STATE.error(
          "a transaction is already open.", "COMMIT or ROLLBACK it first.");
    }
    open = session.newTransaction(true);
  }

  /** Commits or rolls back the open transaction. */
  public void end(boolean commit) {
    end(commit, new Activity());
  }

  /** The same, as an activity that can be cancelled and gets the warnings. */
  public synchronized void end(boolean commit, Activity activity) {
    session.screened(null, activity, secrecy -> endOpen(commit, activity));
  }

  private boolean endOpen(boolean commit, Activity activity) {
    Transaction ending = open;
    if (ending == null) {
      throw SqlErrors.TRANSACTION_STATE.error(
          "no transaction is open: each statement has committed by itself.",
          "Start one with BEGIN, or with setAutoCommit(false).");
    }
    open = autoCommit ? null : session.newTransaction(true);
    return on(
        ending,
        activity,
        () -> {
          try {
            if (commit) {
              commit(ending, 0);
            }
            return commit;
          } finally {
            ending.rollback();
          }
        });
  }

  /**
   * Runs statements in the open transaction, or else in one of their own. That is on a fork, so
   * that this session need not wait for its rollback. They are given the session to run on.
   */
  public void atomically(Activity activity, Consumer<Session> statements) {
    synchronized (this) {
      if (open != null) {
        statements.accept(session);
        return;
      }
    }
    Session fork = session.forkAtHome();
    Transactions own = fork.transactions();
    own.begin();
    try {
      statements.accept(fork);
      own.end(true, activity);
    } finally {
      own.rollbackIfOpen();
    }
  }

  /** Whether a transaction is open, so that statements do not commit by themselves. */
  public synchronized boolean isOpen() {
    return open != null;
  }

  /** Whether there is work that a close would roll back. */
  public synchronized boolean hasUncommittedWork() {
    return open != null && open.holdsWork();
  }

  public synchronized boolean isAutoCommit() {
    return autoCommit;
  }

  /** As in JDBC, turning auto-commit on commits the open transaction. */
  public synchronized void setAutoCommit(boolean on) {
    if (on != autoCommit) {
      autoCommit = on;
      if (on) {
        end(true);
      } else if (open == null) {
        open = session.newTransaction(true);
      }
    }
  }

  /** Undoes the open transaction, if there is one. */
  public synchronized void rollbackIfOpen() {
    if (open != null) {
      end(false);
    }
  }
}
