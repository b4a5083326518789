package dev.penstock.server.clients;

import dev.penstock.api.ErrorCode;

/** The codes of the server's own errors. */
public final class ServerErrors {
  public static final ErrorCode CANNOT_SERVE = new ErrorCode("CANNOT_SERVE", "58000");
  public static final ErrorCode SERVER_BUSY = new ErrorCode("SERVER_BUSY", "53300");
  public static final ErrorCode LEFT_IDLE = new ErrorCode("LEFT_IDLE", "57014");
  public static final ErrorCode NOT_SIGNED_IN = new ErrorCode("NOT_SIGNED_IN", "28000");
  public static final ErrorCode BAD_REQUEST = new ErrorCode("BAD_REQUEST", "08P01");
  static final ErrorCode SERVER_STOPPING = new ErrorCode("SERVER_STOPPING", "08006");

  private ServerErrors() {}
}
