package dev.penstock.store;

import static org.h2.api.ErrorCode.CONCURRENT_UPDATE_1;
import static org.h2.api.ErrorCode.LOCK_TIMEOUT_1;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/**
 * Waits for another transaction's locks. H2's own wait cannot be cancelled, and starts anew for
 * each row of a batch, so it is told to give up at once and is asked again.
 */
final class LockWaits {
  static final Duration LONGEST = Duration.ofSeconds(10);

  private static final Duration PAUSE = Duration.ofMillis(10);

  private LockWaits() {}

  /** One H2 statement, which leaves nothing behind if it fails. */
  interface Attempt<T> {
    T make() throws SQLException;
  }

  static void takeOver(Connection connection) throws SQLException {
    // Zero would mean H2's default.
    Transaction.execute(connection, "SET LOCK_TIMEOUT 1");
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
