package dev.penstock.csv;

import dev.penstock.api.ErrorCode;

/** The kinds of error and warning of delimited text. */
final class CsvErrors {
  static final ErrorCode BAD_VALUE = new ErrorCode("CSV_BAD_VALUE", "22018");
  static final ErrorCode BAD_ROW = new ErrorCode("CSV_BAD_ROW", "22000");
  static final ErrorCode BAD_QUOTE = new ErrorCode("CSV_BAD_QUOTE", "22000");
  static final ErrorCode NOT_DATA = new ErrorCode("CSV_NOT_DATA", "22000");
  static final ErrorCode TOTAL_READ = new ErrorCode("CSV_TOTAL_READ", "01000");
  static final ErrorCode MIXED_HEADERS = new ErrorCode("CSV_MIXED_HEADERS", "22000");
  static final ErrorCode READS_OTHERWISE = new ErrorCode("CSV_READS_OTHERWISE", "01000");
  static final ErrorCode EMPTY = new ErrorCode("CSV_EMPTY", "22000");
  static final ErrorCode NEW_COLUMN = new ErrorCode("CSV_NEW_COLUMN", "22000");
  static final ErrorCode TITLE_SKIPPED = new ErrorCode("CSV_TITLE_SKIPPED", "01000");
  static final ErrorCode LINE_END = new ErrorCode("TXT_LINE_END", "22000");

  private CsvErrors() {}
}
