package dev.penstock.excel;

import dev.penstock.api.guess.TotalRows;
import java.util.HashMap;
import java.util.Map;

/** Finds the rows of totals on a sheet. */
final class Totals {
  private final boolean looking;
  private final TotalRows rows = new TotalRows();

  /** A range with a last row says which rows are wanted, and so did the query of a COPY. */
  Totals(Workbook book, Excel source) {
    looking =
        source
            .totalRows()
            .map(wanted -> !wanted)
            .orElse(!book.isOurs() && source.area().bottom() == Area.ALL.bottom());
  }

  /** Takes each row of the table in turn, and tells whether it adds up those before it. */
  boolean addsUp(SheetRows.Row row) {
    if (!looking || row.isBlank()) {
      return false;
    }
    boolean hasLabel = false;
    Map<Integer, Double> figures = new HashMap<>();
    for (Cell cell : row.cells()) {
      hasLabel |= cell.holds() == Cell.Holds.TEXT && TotalRows.isLabel(cell.stored());
      if (cell.holds() == Cell.Holds.NUMBER) {
        figures.put(cell.column(), number(cell));
      }
    }
    return rows.addsUp(hasLabel, figures);
  }

  private static double number(Cell cell) {
    try {
      return Double.parseDouble(cell.stored());
    } catch (NumberFormatException e) {
      return Double.NaN;
    }
  }
}
