package dev.penstock.excel;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import java.nio.file.Path;

/** This adapter's errors and warnings. */
final class ExcelErrors {
  static final ErrorCode BAD_VALUE = new ErrorCode("EXCEL_BAD_VALUE", "22018");
  static final ErrorCode BAD_ROW = new ErrorCode("EXCEL_BAD_ROW", "22P04");
  static final ErrorCode DAMAGED = new ErrorCode("EXCEL_DAMAGED", "58030");
  static final ErrorCode NO_SHEET = new ErrorCode("EXCEL_NO_SHEET", "42704");
  static final ErrorCode NO_TABLE = new ErrorCode("EXCEL_NO_TABLE", "22000");
  static final ErrorCode OTHER_FORMAT = new ErrorCode("EXCEL_OTHER_FORMAT", "0A000");
  static final ErrorCode PAST_LIMIT = new ErrorCode("EXCEL_PAST_LIMIT", "54000");
  static final ErrorCode MERGED_CELLS = new ErrorCode("EXCEL_MERGED_CELLS", "01000");
  static final ErrorCode NOT_DATA = new ErrorCode("EXCEL_NOT_DATA", "22000");
  static final ErrorCode TOTAL_READ = new ErrorCode("EXCEL_TOTAL_READ", "01000");
  static final ErrorCode WRITTEN_AS_TEXT = new ErrorCode("EXCEL_WRITTEN_AS_TEXT", "01000");

  private ExcelErrors() {}

  static PenstockException damaged(Path file, String fault) {
    return DAMAGED.error(
        file + " is damaged: " + fault + ".", "Copy it again, or let Excel repair it and save it.");
  }

  static PenstockException pastLimit(Path file, String what) {
    return PAST_LIMIT.error(
        file + " has " + what + ".", "If it is real data, save the sheet as CSV.");
  }
}
