package dev.penstock.cli;

import dev.penstock.api.Column;
import dev.penstock.api.Type;
import java.util.Arrays;
import java.util.List;

/**
 * The widths of a table's columns on a screen. Long text is cut first, and then the last columns
 * are left out. Numbers and times are never cut.
 */
final class TableLayout {
  static final String GAP = "  ";
  private static final int NARROWEST_TEXT = 20;

  private TableLayout() {}

  static boolean mayCut(Column column) {
    return column.type().kind() == Type.Kind.VARCHAR || column.type().kind() == Type.Kind.VARBINARY;
  }

  /** The widths of the columns that fit, of which there is always one, given their full widths. */
  static int[] fit(List<Column> columns, int[] full, int screenWidth) {
    int[] widths = new int[full.length];
    int shown = 0;
    int free = screenWidth + GAP.length();
    while (shown < full.length) {
      int narrowest = Math.min(NARROWEST_TEXT, screenWidth);
      widths[shown] = mayCut(columns.get(shown)) ? Math.min(full[shown], narrowest) : full[shown];
      if (shown > 0 && widths[shown] + GAP.length() > free) {
        break;
      }
      free -= widths[shown] + GAP.length();
      shown++;
    }
    // What is left goes round the cut columns, so that the shorter ones become whole first.
    for (int before = 0; free != before; ) {
      before = free;
      for (int column = 0; column < shown && free > 0; column++) {
        if (widths[column] < full[column]) {
          widths[column]++;
          free--;
        }
      }
    }
    return Arrays.copyOf(widths, shown);
  }
}
