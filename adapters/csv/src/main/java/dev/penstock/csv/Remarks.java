package dev.penstock.csv;

import static java.util.Objects.requireNonNullElse;

import dev.penstock.api.guess.Notation;
import dev.penstock.api.guess.TotalRows;
import dev.penstock.api.guess.TypeGuess;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Knows the rows that a spreadsheet's author adds for the eye, which would spoil sums and types.
 */
final class Remarks {
  private static final int FEWEST_ROWS_UNDER_UNITS = 2;
  private static final Pattern FIGURE = Pattern.compile("[^\\p{L}]*+");
  private static final Pattern UNIT =
      Pattern.compile("[(\\[].+[)\\]]|[\\p{Sc}%°].{0,3}|-{2,}|[kcm]?[mgls]|k?Wh?|pcs|EUR|USD|GBP");

  private Remarks() {}

  /** The field that says "Total" or the like in a row of nothing else but figures; otherwise -1. */
  static int totalLabel(@Nullable String[] values) {
    int label = -1;
    boolean hasFigure = false;
    for (int field = 0; field < values.length; field++) {
      String text = values[field];
      if (text == null || text.isEmpty()) {
        continue;
      }
      if (label >= 0 ? !FIGURE.matcher(text).matches() : !TotalRows.isLabel(text)) {
        return -1;
      }
      hasFigure = label >= 0;
      label = hasFigure ? label : field;
    }
    return hasFigure ? label : -1;
  }

  /**
   * Whether the first of these rows holds units, or underlining, above columns of numbers or dates.
   */
  static boolean startWithUnits(List<Head.Row> body) {
    if (body.size() <= FEWEST_ROWS_UNDER_UNITS) {
      return false;
    }
    List<@Nullable String> first = body.get(0).values();
    boolean hasUnit = false;
    for (int field = 0; field < first.size(); field++) {
      String cell = requireNonNullElse(first.get(field), "").strip();
      if (cell.isEmpty() || cell.equals("-")) {
        continue;
      }
      boolean aboveValues = isTyped(body.subList(1, body.size()), field);
      if (isTyped(body.subList(0, 1), field)
          || cell.matches(".*\\d.*")
          || !(aboveValues || cell.startsWith("--"))) {
        return false;
      }
      hasUnit |= aboveValues && UNIT.matcher(cell).matches();
    }
    return hasUnit && first.size() > 1;
  }

  /** Whether a text could pass for a unit, or for underlining. */
  static boolean isUnit(String text) {
    return UNIT.matcher(text.strip()).matches() && text.chars().noneMatch(Character::isDigit);
  }

  private static boolean isTyped(List<Head.Row> rows, int field) {
    TypeGuess guess = new TypeGuess(Notation.UNKNOWN);
    rows.stream()
        .filter(row -> row.values().size() > Math.max(1, field))
        .forEach(row -> guess.add(requireNonNullElse(row.values().get(field), "")));
    return guess.isTyped();
  }
}
