package dev.penstock.store;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.locks.ReentrantLock;
import org.h2.engine.Session;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;
import org.h2.value.ValueNull;

/**
 * Lets one session at a time change a database's file: for one batch, statement or commit.
 *
 * <p>When H2 writes its file it takes the state of each table and each undo log in turn, and stops
 * nobody meanwhile. If another session is at work, the file can get rows without the records that
 * would undo or commit them, and a crash then leaves part of a transaction. Only a session that is
 * changing something writes the file, and H2 does all a session's work under that session's lock.
 * So the sessions that write are given one lock between them.
 */
final class WriteTurns {
  private static final String REQUEST = "WRITES";
  private static final Map<org.h2.engine.Database, ReentrantLock> TURNS = new WeakHashMap<>();
  private static final H2Field SESSION_LOCK = H2Field.of(Session.class, "lock");

  private WriteTurns() {}

  /** Must be called before a connection changes anything, while no other thread is using it. */
  static void join(Connection connection) throws SQLException {
    if (((JdbcConnection) connection).getSession() instanceof SessionLocal session) {
      join(session);
    } else {
      Transaction.execute(connection, "SET @" + REQUEST + " = TRUE");
    }
  }

  /** The owner's side of {@link #join(Connection)}, for a guest's new session. */
  static void joinOnceAsked(SessionLocal session) {
    SESSION_LOCK.set(
        session,
        new ReentrantLock() {
          @Override
          public void unlock() {
            super.unlock();
            // A guest can vanish before it has asked for anything.
            if (!isHeldByCurrentThread()
                && !session.isClosed()
                && !(session.getVariable(REQUEST) instanceof ValueNull)) {
              join(session);
            }
          }
        });
  }

  private static synchronized void join(SessionLocal session) {
    // Fair, or a load would keep out a small write for as long as it ran.
    ReentrantLock turn =
        session.getDatabase().isPersistent()
            ? TURNS.computeIfAbsent(session.getDatabase(), key -> new ReentrantLock(true))
            : new ReentrantLock();
    SESSION_LOCK.set(
        session,
        new ReentrantLock() {
          @Override
          public void lock() {
            turn.lock();
            super.lock();
          }

          @Override
          public void unlock() {
            try {
              if (getHoldCount() == 1) {
                LockWaits.keepTimeOutsOn(session);
              }
            } finally {
              super.unlock();
              turn.unlock();
            }
          }
        });
  }
}
