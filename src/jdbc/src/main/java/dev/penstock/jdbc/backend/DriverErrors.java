package dev.penstock.jdbc.backend;

import dev.penstock.api.ErrorCode;

/** The codes of the errors that belong to a connection and not to its SQL. */
public final class DriverErrors {
  public static final ErrorCode WRONG_CALL = new ErrorCode("WRONG_CALL", "HY010");
  public static final ErrorCode CONNECTION_CLOSED = new ErrorCode("CONNECTION_CLOSED", "08003");
  public static final ErrorCode CANNOT_CONNECT = new ErrorCode("CANNOT_CONNECT", "08001");
  public static final ErrorCode CONNECTION_LOST = new ErrorCode("CONNECTION_LOST", "08006");
  public static final ErrorCode WRONG_PASSWORD = new ErrorCode("WRONG_PASSWORD", "28000");

  private DriverErrors() {}
}
