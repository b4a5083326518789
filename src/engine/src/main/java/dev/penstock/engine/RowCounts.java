package dev.penstock.engine;

import java.util.Locale;

/** How a number of rows is worded for the user. */
public final class RowCounts {
  private RowCounts() {}

  /** As in "1 row" and "1,200 rows". */
  public static String text(long rows) {
    return String.format(Locale.ROOT, "%,d %s", rows, rows == 1 ? "row" : "rows");
  }
}
