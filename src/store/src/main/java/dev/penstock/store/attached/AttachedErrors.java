package dev.penstock.store.attached;

import dev.penstock.api.ErrorCode;
import java.sql.SQLException;

/** The codes of the errors that attached databases give. */
public final class AttachedErrors {
  public static final ErrorCode UNKNOWN_DATABASE = new ErrorCode("UNKNOWN_DATABASE", "3D000");
  public static final ErrorCode DATABASE_EXISTS = new ErrorCode("DATABASE_EXISTS", "42P04");
  public static final ErrorCode SECRET_NOT_SAVED = new ErrorCode("SECRET_NOT_SAVED", "01000");
  public static final ErrorCode NOT_OPENED = new ErrorCode("NOT_OPENED", "08001");
  static final ErrorCode NO_DRIVER = new ErrorCode("NO_DRIVER", "08001");
  static final ErrorCode CANNOT_CONNECT = new ErrorCode("CANNOT_CONNECT", "08001");
  static final ErrorCode CONNECTION_LOST = new ErrorCode("CONNECTION_LOST", "08006");
  static final ErrorCode BAD_VALUE = new ErrorCode("DATABASE_BAD_VALUE", "22000");
  static final ErrorCode ROUNDED = new ErrorCode("VALUES_ROUNDED", "01000");
  public static final ErrorCode NO_ROLLBACK = new ErrorCode("NO_ROLLBACK", "01000");
  static final ErrorCode WOULD_COMMIT = new ErrorCode("TRANSACTION_STATE", "25001");
  static final ErrorCode SELF_WAIT = new ErrorCode("WAITS_FOR_ITSELF", "55P03");
  public static final ErrorCode PARTLY_COMMITTED = new ErrorCode("PARTLY_COMMITTED", "40003");

  private static final String ROW_REFUSED = "ROW_REFUSED";

  private AttachedErrors() {}

  /** What a database refused, under its own SQLState. */
  static ErrorCode of(String name, SQLException cause) {
    return new ErrorCode(name, stateOf(cause, "HY000"));
  }

  /** The same for one row. SQLite gives no SQLState. */
  static ErrorCode ofRefusedRow(SQLException cause) {
    return new ErrorCode(ROW_REFUSED, stateOf(cause, "23000"));
  }

  public static boolean isRefusedRow(ErrorCode code) {
    return code.name().equals(ROW_REFUSED);
  }

  private static String stateOf(SQLException cause, String orElse) {
    String state = cause.getSQLState();
    return (state != null && state.matches("(?!0[012])\\w{5}")) ? state : orElse;
  }
}
