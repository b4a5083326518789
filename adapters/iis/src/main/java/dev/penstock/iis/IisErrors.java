package dev.penstock.iis;

import dev.penstock.api.ErrorCode;

/** The codes of this source's errors and warnings. */
final class IisErrors {
  static final ErrorCode BAD_LINE = new ErrorCode("IIS_BAD_LINE", "22P04");
  static final ErrorCode BAD_VALUE = new ErrorCode("IIS_BAD_VALUE", "22018");
  static final ErrorCode BAD_ENCODING = new ErrorCode("IIS_BAD_ENCODING", "22021");
  static final ErrorCode OTHER_FORMAT = new ErrorCode("IIS_OTHER_FORMAT", "0A000");
  static final ErrorCode PAST_LIMIT = new ErrorCode("IIS_PAST_LIMIT", "54000");
  static final ErrorCode UNFINISHED_LINE = new ErrorCode("IIS_UNFINISHED_LINE", "01000");
  static final ErrorCode ALREADY_UTC = new ErrorCode("IIS_ALREADY_UTC", "01000");

  private IisErrors() {}

  static String place(String file, long line) {
    return file + " line " + line;
  }
}
