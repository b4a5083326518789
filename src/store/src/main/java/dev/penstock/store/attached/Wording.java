package dev.penstock.store.attached;

import dev.penstock.api.PenstockException;
import java.sql.BatchUpdateException;
import java.sql.SQLException;
import java.util.List;

/** Words a database's errors. Its secrets are hidden, and so no cause is kept for a stack trace. */
final class Wording {
  private static final int LONGEST_REASON = 600;

  private final String database;
  private final List<String> secrets;

  Wording(String database, List<String> secrets) {
    this.database = database;
    this.secrets = secrets.stream().filter(secret -> !secret.isEmpty()).toList();
  }

  String database() {
    return database;
  }

  /** A batch's own exception often says only that it failed, or repeats all of its values. */
  static SQLException root(SQLException failure) {
    if (!(failure instanceof BatchUpdateException)) {
      return failure;
    }
    if (failure.getNextException() != null) {
      return root(failure.getNextException());
    }
    return failure.getCause() instanceof SQLException cause ? root(cause) : failure;
  }

  static boolean isConnectionLost(SQLException failure) {
    // PostgreSQL uses 57P for a server that shuts down.
    return String.valueOf(root(failure).getSQLState()).matches("08...|57P0.");
  }

  /** The driver's message, as one sentence. */
  String reason(SQLException failure) {
    String text = String.valueOf(root(failure).getMessage());
    for (String secret : secrets) {
      text = text.replace(secret, "***");
    }
    text =
        text.replaceFirst("^(\\(conn=\\d+\\) |ERROR: |FATAL: )", "")
            .replaceFirst("(?s)(\\s+Where: COPY |; SQL statement:).*", "")
            .replaceAll("\\.?\\s*\\R\\s*", ". ")
            .replaceFirst("[.\\s]+$", "");
    return text.length() > LONGEST_REASON ? text.substring(0, LONGEST_REASON) + "..." : text + ".";
  }

  PenstockException selfWait(String twin, int seconds) {
    return AttachedErrors.SELF_WAIT.error(
        database
            + " waited "
            + seconds
            + " s for a lock. It is the same database as "
            + twin
            + ", where this transaction has work that it may be waiting for.",
        "Use one of the two names throughout, or COMMIT between them.");
  }

  PenstockException explain(SQLException failure) {
    return isConnectionLost(failure)
        ? AttachedErrors.CONNECTION_LOST.error(
            "the connection to " + database + " was lost: " + reason(failure),
            "It undoes what was not committed. Run the statement again, after ROLLBACK if a transaction is open.")
        : AttachedErrors.of("DATABASE_ERROR", root(failure))
            .error(database + " says: " + reason(failure), "");
  }
}
