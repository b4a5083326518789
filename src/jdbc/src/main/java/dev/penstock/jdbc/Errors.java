package dev.penstock.jdbc;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import dev.penstock.engine.EngineErrors;
import dev.penstock.engine.run.Activity;
import dev.penstock.jdbc.backend.DriverErrors;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.sql.SQLInvalidAuthorizationSpecException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTimeoutException;
import java.sql.SQLTransactionRollbackException;
import java.sql.SQLWarning;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Lets only SQLException out of the driver, with the error's own SQLState. */
final class Errors {
  private Errors() {}

  static <T extends @Nullable Object> T get(Supplier<T> work) throws SQLException {
    try {
      return work.get();
    } catch (RuntimeException | Error e) {
      throw of(EngineErrors.explain("the driver", e));
    }
  }

  static void run(Runnable work) throws SQLException {
    get(
        () -> {
          work.run();
          return true;
        });
  }

  static SQLException of(PenstockException error) {
    String message = error.getMessage();
    String state = error.code().sqlState();
    if (error.code().equals(EngineErrors.TIMED_OUT)) {
      return new SQLTimeoutException(message, state, error);
    }
    return switch (state.substring(0, 2)) {
      case "08" -> new SQLNonTransientConnectionException(message, state, error);
      case "0A" -> new SQLFeatureNotSupportedException(message, state, error);
      case "22" -> new SQLDataException(message, state, error);
      case "23" -> new SQLIntegrityConstraintViolationException(message, state, error);
      case "28" -> new SQLInvalidAuthorizationSpecException(message, state, error);
      case "40" -> new SQLTransactionRollbackException(message, state, error);
      case "42" -> new SQLSyntaxErrorException(message, state, error);
      default -> new SQLException(message, state, error);
    };
  }

  static @Nullable SQLWarning chain(List<Activity.Warning> warnings) {
    SQLWarning first = null;
    for (Activity.Warning warning : warnings) {
      SQLWarning next = new SQLWarning(warning.toString(), warning.code().sqlState());
      if (first == null) {
        first = next;
      } else {
        first.setNextWarning(next);
      }
    }
    return first;
  }

  static SQLException wrongCall(String problem, String wayOut) {
    return of(DriverErrors.WRONG_CALL.error(problem, wayOut));
  }

  static SQLException closed(String what) {
    return wrongCall("the " + what + " is closed.", "");
  }

  static SQLException connectionClosed() {
    return of(DriverErrors.CONNECTION_CLOSED.error("the connection is closed.", "Open another."));
  }

  static SQLException unsupported(String what) {
    return of(ErrorCode.NOT_SUPPORTED.error(what + " is not supported.", ""));
  }
}
