package dev.penstock.excel;

import dev.penstock.api.guess.TotalRows;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalInt;

/** Finds the rows of totals on a sheet. */
final class Totals {
  private final boolean looking;
  private final TotalRows rows = new TotalRows();
  private OptionalInt firstInDoubt = OptionalInt.empty();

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
    Map<Integer, Double> figures = new HashMap<>();
    for (Cell cell : row.cells()) {
      if (cell.holds() == Cell.Holds.NUMBER) {
        figures.put(cell.column(), number(cell));
      }
    }
    // A row with an id before the word is a firm's, however its numbers fall.
    boolean hasLabel =
        row.cells().stream()
            .filter(cell -> !cell.isBlank())
            .findFirst()
            .filter(cell -> cell.holds() == Cell.Holds.TEXT && TotalRows.isLabel(cell.stored()))
            .isPresent();
    boolean addsUp = rows.addsUp(hasLabel, figures);
    if (hasLabel && !addsUp && !figures.isEmpty() && firstInDoubt.isEmpty()) {
      firstInDoubt = OptionalInt.of(row.number());
    }
    return addsUp;
  }

  /** The first row with the label of a total that did not add up. */
  OptionalInt firstInDoubt() {
    return firstInDoubt;
  }

  private static double number(Cell cell) {
    try {
      return Double.parseDouble(cell.stored());
    } catch (NumberFormatException e) {
      return Double.NaN;
    }
  }
}
