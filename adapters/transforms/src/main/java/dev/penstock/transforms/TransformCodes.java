package dev.penstock.transforms;

import dev.penstock.api.ErrorCode;

/** The codes of the transforms' errors and reports. */
final class TransformCodes {
  static final ErrorCode DUPLICATE_COLUMN = new ErrorCode("DUPLICATE_COLUMN", "42701");
  static final ErrorCode LOOKUP_NO_MATCH = new ErrorCode("LOOKUP_NO_MATCH", "23503");
  static final ErrorCode LOOKUP_DUPLICATES = new ErrorCode("LOOKUP_DUPLICATES", "01000");
  static final ErrorCode ROW_COUNT = new ErrorCode("ROW_COUNT", "01000");
  static final ErrorCode DATA_VIEWER = new ErrorCode("DATA_VIEWER", "01000");
  static final ErrorCode AUDIT_NO_MACHINE = new ErrorCode("AUDIT_NO_MACHINE", "01000");

  private TransformCodes() {}
}
