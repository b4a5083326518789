package dev.penstock.sql;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;

/** The codes of the errors that planning finds. */
public final class SqlErrors {
  public static final ErrorCode UNKNOWN_TABLE = new ErrorCode("UNKNOWN_TABLE", "42P01");
  public static final ErrorCode UNKNOWN_SCHEMA = new ErrorCode("UNKNOWN_SCHEMA", "3F000");
  public static final ErrorCode UNKNOWN_INDEX = new ErrorCode("UNKNOWN_INDEX", "42704");
  public static final ErrorCode UNKNOWN_FUNCTION = new ErrorCode("UNKNOWN_FUNCTION", "42883");
  public static final ErrorCode UNKNOWN_VARIABLE = new ErrorCode("UNKNOWN_VARIABLE", "42P02");
  public static final ErrorCode INVALID_SQL = new ErrorCode("INVALID_SQL", "42000");
  public static final ErrorCode NOT_IN_TRANSACTION = new ErrorCode("NOT_IN_TRANSACTION", "01000");
  public static final ErrorCode WRONG_KIND_OF_TABLE = new ErrorCode("WRONG_KIND_OF_TABLE", "42809");
  public static final ErrorCode COLUMNS_DO_NOT_MATCH =
      new ErrorCode("COLUMNS_DO_NOT_MATCH", "21S01");
  public static final ErrorCode UNBOUND_PARAMETER = new ErrorCode("UNBOUND_PARAMETER", "07001");
  public static final ErrorCode TRANSACTION_STATE = new ErrorCode("TRANSACTION_STATE", "25000");
  public static final ErrorCode READ_ONLY = new ErrorCode("READ_ONLY", "25006");
  public static final ErrorCode NOT_ALLOWED = new ErrorCode("NOT_ALLOWED", "42501");
  public static final ErrorCode BOOKMARK_REFUSED = new ErrorCode("BOOKMARK_REFUSED", "55000");
  public static final ErrorCode UNKNOWN_BOOKMARK = new ErrorCode("UNKNOWN_BOOKMARK", "42704");
  public static final ErrorCode FUNCTION_IN_USE = new ErrorCode("FUNCTION_IN_USE", "2BP01");
  public static final ErrorCode FUNCTION_EXISTS = new ErrorCode("FUNCTION_EXISTS", "42723");
  public static final ErrorCode ROWS_REJECTED = new ErrorCode("ROWS_REJECTED", "01000");

  public static final ErrorCode ASSERTION_FAILED = new ErrorCode("ASSERTION_FAILED", "P0004");
  public static final ErrorCode SECRET_STORED = new ErrorCode("SECRET_STORED", "42000");

  private SqlErrors() {}

  /** For a script or a task that ends with work in an open transaction. */
  public static PenstockException neverCommitted() {
    return TRANSACTION_STATE.error(
        "the transaction was never committed, so it was rolled back.", "End it with COMMIT.");
  }
}
