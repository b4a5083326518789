package dev.penstock.excel;

/** A cell that holds something, as the file stores it. */
record Cell(int column, Holds holds, String stored, CellFormat format) {
  enum Holds {
    NUMBER,
    TEXT,
    BOOLEAN,
    ISO_DATE,
    ERROR,
    UNCALCULATED
  }

  boolean isBlank() {
    return holds == Holds.TEXT
        && stored.chars().allMatch(sign -> sign <= ' ' || Character.isSpaceChar(sign));
  }
}
