package dev.penstock.jdbc;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import dev.penstock.engine.EngineErrors;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTimeoutException;
import java.sql.SQLTransactionRollbackException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Lets only SQLException out of the driver, with the error's own SQLState. */
final class Errors {
  static final ErrorCode WRONG_CALL = new ErrorCode("WRONG_CALL", "HY010");

  private Errors() {}

  static <T extends @Nullable Object> T get(Supplier<T> work) throws SQLException {
    try {
      return work.get();
    } catch (RuntimeException e) {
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
      case "0A" -> new SQLFeatureNotSupportedException(message, state, error);
      case "22" -> new SQLDataException(message, state, error);
      case "23" -> new SQLIntegrityConstraintViolationException(message, state, error);
      case "40" -> new SQLTransactionRollbackException(message, state, error);
      case "42" -> new SQLSyntaxErrorException(message, state, error);
      default -> new SQLException(message, state, error);
    };
  }

  static SQLException unsupported(String what) {
    return of(ErrorCode.NOT_SUPPORTED.error(what + " is not supported.", ""));
  }
}
