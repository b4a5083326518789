package dev.penstock.store;

import static org.h2.api.ErrorCode.CONCURRENT_UPDATE_1;
import static org.h2.api.ErrorCode.CONNECTION_BROKEN_1;
import static org.h2.api.ErrorCode.DATABASE_CALLED_AT_SHUTDOWN;
import static org.h2.api.ErrorCode.DEADLOCK_1;
import static org.h2.api.ErrorCode.IO_EXCEPTION_1;
import static org.h2.api.ErrorCode.LOCK_TIMEOUT_1;
import static org.h2.api.ErrorCode.OUT_OF_MEMORY;
import static org.h2.api.ErrorCode.SEQUENCE_EXHAUSTED;
import static org.h2.api.ErrorCode.TABLE_OR_VIEW_NOT_FOUND_1;
import static org.h2.api.ErrorCode.TABLE_OR_VIEW_NOT_FOUND_WITH_CANDIDATES_2;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import dev.penstock.engine.EngineErrors;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Objects;
import java.util.stream.Stream;
import org.h2.jdbc.JdbcException;

/** The codes of the store's errors, and the wording of H2's. */
public final class StoreErrors {
  public static final ErrorCode WORKSPACE_UNUSABLE = new ErrorCode("WORKSPACE_UNUSABLE", "08001");
  public static final ErrorCode WORKSPACE_TOO_NEW = new ErrorCode("WORKSPACE_TOO_NEW", "08004");
  public static final ErrorCode WORKSPACE_CREATED = new ErrorCode("WORKSPACE_CREATED", "01000");
  public static final ErrorCode COMPACTED = new ErrorCode("COMPACTED", "01000");
  public static final ErrorCode OWNER_LOST = new ErrorCode("OWNER_LOST", "08006");
  public static final ErrorCode OUTCOME_UNKNOWN = new ErrorCode("OUTCOME_UNKNOWN", "08007");
  public static final ErrorCode TABLE_BUSY = new ErrorCode("TABLE_BUSY", "55P03");
  public static final ErrorCode TABLE_CHANGED = new ErrorCode("TABLE_CHANGED", "40001");
  static final ErrorCode BOOKMARK_BUSY = new ErrorCode("BOOKMARK_BUSY", "40001");
  static final ErrorCode BOOKMARK_LEFT = new ErrorCode("BOOKMARK_LEFT", "01000");
  static final ErrorCode BOOKMARK_BOUND = new ErrorCode("BOOKMARK_BOUND", "55000");
  public static final ErrorCode TEMPORARY_LOST = new ErrorCode("TEMPORARY_LOST", "55000");
  public static final ErrorCode TABLE_EXISTS = new ErrorCode("TABLE_EXISTS", "42P07");
  public static final ErrorCode DUPLICATE_KEY = new ErrorCode("DUPLICATE_KEY", "23505");
  public static final ErrorCode NULL_NOT_ALLOWED = new ErrorCode("NULL_NOT_ALLOWED", "23502");
  public static final ErrorCode DATABASE_FAILED = new ErrorCode("DATABASE_FAILED", "58000");

  private StoreErrors() {}

  /** Words a failure of H2 for the user. */
  public static PenstockException explain(SQLException cause) {
    if (ranOutOfMemory(cause)) {
      return EngineErrors.explain(
          "the workspace's database", new OutOfMemoryError().initCause(cause));
    }
    return switch (isHangUp(cause) ? CONNECTION_BROKEN_1 : cause.getErrorCode()) {
      case CONNECTION_BROKEN_1, DATABASE_CALLED_AT_SHUTDOWN ->
          OWNER_LOST.error(
              "the process that owned the workspace has ended, or does not answer.",
              "Nothing of this statement or its transaction was kept. Run it again, after ROLLBACK if one is open.",
              cause);
      case LOCK_TIMEOUT_1, DEADLOCK_1, CONCURRENT_UPDATE_1 ->
          TABLE_BUSY.error(
              "another transaction is changing the same table or rows.",
              "Try again when it has ended.",
              cause);
      case TABLE_OR_VIEW_NOT_FOUND_1, TABLE_OR_VIEW_NOT_FOUND_WITH_CANDIDATES_2 ->
          changed("a table");
      case SEQUENCE_EXHAUSTED ->
          ErrorCode.OUT_OF_RANGE.error(
              "the table's identity column has run out of numbers.",
              "Widen it with ALTER TABLE ... ALTER COLUMN.",
              cause);
      default ->
          DATABASE_FAILED.error(
              "the workspace's database failed: " + reason(cause),
              "Check that its disk has room and that its folder can be written.",
              cause);
    };
  }

  /**
   * In the middle of a result or a batch, H2 gives a broken socket the code of a failed disk. Only
   * its text may be left of the cause.
   */
  private static boolean isHangUp(SQLException failure) {
    return failure.getErrorCode() == IO_EXCEPTION_1
        && String.valueOf(failure.getMessage())
            .matches("(?s)[^\"]*\"java\\.(io\\.EOF|net\\.Socket)Exception.*");
  }

  /** H2 often learns of it on another thread, and then reports a general error or a closed file. */
  private static boolean ranOutOfMemory(SQLException failure) {
    return failure.getErrorCode() == OUT_OF_MEMORY
        || Stream.<Throwable>iterate(failure, Objects::nonNull, Throwable::getCause)
            .anyMatch(OutOfMemoryError.class::isInstance);
  }

  /** The error for a table that another connection replaced under a statement. */
  public static PenstockException changed(String table) {
    return TABLE_CHANGED.error(
        table + " was dropped, altered or replaced by another connection meanwhile.",
        "Nothing was changed. Run the statement again.");
  }

  /** What the disk said, or else H2's message without the SQL that it appends. */
  private static String reason(SQLException cause) {
    return Stream.<Throwable>iterate(cause, Objects::nonNull, Throwable::getCause)
        .filter(failure -> failure.getClass() == IOException.class && failure.getMessage() != null)
        .map(failure -> failure.getMessage() + ".")
        .findFirst()
        .orElseGet(
            () ->
                cause instanceof JdbcException known
                    ? known.getOriginalMessage()
                    : cause.toString());
  }
}
