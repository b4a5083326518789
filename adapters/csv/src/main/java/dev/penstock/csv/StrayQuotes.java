package dev.penstock.csv;

import dev.penstock.api.guess.TypeGuess;
import java.util.regex.Pattern;

/** Knows a valid record that is really several rows, joined by two quotes that were plain text. */
final class StrayQuotes {
  private StrayQuotes() {}

  /**
   * Whether each line of a record would be a whole row if its only two quotes were text. A line of
   * an address can have the right number of commas, so it must have the numbers and dates too.
   */
  static boolean joinRows(String record, Table table) {
    Dialect dialect = table.layout.dialect();
    int columns = table.layout.names().size();
    // Two short lines of two columns prove too little.
    if (columns < 2
        || (columns == 2 && record.lines().count() == 2)
        || record.chars().filter(sign -> sign == dialect.quote()).count() != 2) {
      return false;
    }
    Pattern separator = Pattern.compile(Character.toString(dialect.separator()), Pattern.LITERAL);
    return record.lines().allMatch(line -> isRow(separator.split(line, -1), table));
  }

  private static boolean isRow(String[] values, Table table) {
    if (!table.layout.fits(values, false)) {
      return false;
    }
    boolean hasValue = false;
    for (int field = 0; field < table.layout.names().size(); field++) {
      if (table.isTyped(field) && !values[field].isBlank()) {
        if (!TypeGuess.looksTyped(values[field])) {
          return false;
        }
        hasValue = true;
      }
    }
    return hasValue;
  }
}
