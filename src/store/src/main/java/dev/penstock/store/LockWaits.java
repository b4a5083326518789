package dev.penstock.store;

import static org.h2.api.ErrorCode.CONCURRENT_UPDATE_1;
import static org.h2.api.ErrorCode.LOCK_TIMEOUT_1;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.h2.engine.SessionLocal;

/**
 * Waits for another transaction's locks. H2's own wait cannot be cancelled, and starts anew for
 * each row of a batch, so it is told to give up at once and is asked again.
 */
final class LockWaits {
  static final Duration LONGEST = Duration.ofSeconds(10);

  private static final Duration PAUSE = Duration.ofMillis(10);

  private static final H2Field TRANSACTION = H2Field.of(SessionLocal.class, "transaction");
  private static final H2Field STATE =
      H2Field.of(org.h2.mvstore.tx.Transaction.class, "statusAndLogId");
  private static final long PARTLY_UNDONE = 1L << 45;

  private LockWaits() {}

  /** One H2 statement, which leaves nothing behind if it fails. */
  interface Attempt<T> {
    T make() throws SQLException;
  }

  static void takeOver(Connection connection) throws SQLException {
    // Zero would mean H2's default.
    Transaction.execute(connection, "SET LOCK_TIMEOUT 1");
  }

  /**
   * H2 marks a transaction in which a statement has been undone, and from then on has whoever wants
   * one of its rows try again at once, with no time-out. That one would keep its turn to write, and
   * the marked one could never end. The session's lock must be held.
   */
  static void keepTimeOutsOn(SessionLocal session) {
    Object transaction = TRANSACTION.get(session);
    if (transaction != null && STATE.get(transaction) instanceof AtomicLong state) {
      state.updateAndGet(bits -> bits & ~PARTLY_UNDONE);
    }
  }

  /** A deadlock does not count, since H2 has then rolled the whole transaction back. */
  static boolean metLock(SQLException failure) {
    return failure.getErrorCode() == LOCK_TIMEOUT_1
        || failure.getErrorCode() == CONCURRENT_UPDATE_1;
  }

  static <T> T retrying(Runnable checkCancelled, Attempt<T> attempt) throws SQLException {
    long deadline = System.nanoTime() + LONGEST.toNanos();
    while (true) {
      try {
        return attempt.make();
      } catch (SQLException e) {
        if (!metLock(e) || System.nanoTime() - deadline > 0) {
          throw e;
        }
      }
      checkCancelled.run();
      LockSupport.parkNanos(PAUSE.toNanos());
    }
  }
}
