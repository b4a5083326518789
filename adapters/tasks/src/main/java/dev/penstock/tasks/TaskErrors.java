package dev.penstock.tasks;

import dev.penstock.api.ErrorCode;

/** The codes of this adapter's errors. */
final class TaskErrors {
  static final ErrorCode PROGRAM_NOT_STARTED = new ErrorCode("PROGRAM_NOT_STARTED", "58000");
  static final ErrorCode PROGRAM_FAILED = new ErrorCode("PROGRAM_FAILED", "38000");
  static final ErrorCode FILE_EXISTS = new ErrorCode("FILE_EXISTS", "58P02");

  private TaskErrors() {}
}
