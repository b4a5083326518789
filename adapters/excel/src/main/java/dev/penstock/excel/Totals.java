package dev.penstock.excel;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Knows a row of totals by its label and its arithmetic, since reading it would double each sum.
 */
final class Totals {
  private static final Pattern LABEL =
      Pattern.compile(
          "(?iu)\\s*(grand |overall )?(totals?|totale?|totaal|totalt|sum|summe|suma|gesamt(summe|ergebnis)?)\\s*:?\\s*");
  private static final double TOLERANCE = 1e-9;

  private final boolean looking;
  private final Map<Integer, Double> sums = new HashMap<>();
  private int rows;

  /** A range with a last row says which rows are wanted, and so did the query of a COPY. */
  Totals(Workbook book, Area area) {
    looking = !book.isOurs() && area.bottom() == Area.ALL.bottom();
  }

  /** Takes each row of the table in turn, and tells whether it adds up those before it. */
  boolean addsUp(SheetRows.Row row) {
    if (!looking || row.isBlank()) {
      return false;
    }
    List<Cell> cells = row.cells();
    if (rows++ >= 2
        && cells.stream().anyMatch(Totals::isLabel)
        && cells.stream().anyMatch(this::isSum)) {
      return true;
    }
    for (Cell cell : cells) {
      if (cell.holds() == Cell.Holds.NUMBER) {
        sums.merge(cell.column(), number(cell), Double::sum);
      }
    }
    return false;
  }

  private static boolean isLabel(Cell cell) {
    return cell.holds() == Cell.Holds.TEXT && LABEL.matcher(cell.stored()).matches();
  }

  private boolean isSum(Cell cell) {
    double sum = sums.getOrDefault(cell.column(), 0.0);
    return cell.holds() == Cell.Holds.NUMBER
        && Math.abs(number(cell) - sum) < TOLERANCE * Math.abs(sum);
  }

  private static double number(Cell cell) {
    try {
      return Double.parseDouble(cell.stored());
    } catch (NumberFormatException e) {
      return Double.NaN;
    }
  }
}
