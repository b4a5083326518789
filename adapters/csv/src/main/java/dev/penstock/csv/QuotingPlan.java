package dev.penstock.csv;

import static java.util.Objects.requireNonNullElse;

import dev.penstock.api.Column;
import dev.penstock.api.Type;
import dev.penstock.api.guess.Notation;
import dev.penstock.api.guess.TypeGuess;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a file's first rows say must be quoted, beyond what the format demands, for {@link Csv} to
 * read the same values back. See {@link TextMarks}.
 *
 * @param texts the columns of text that would be taken for numbers, dates or booleans
 * @param nullRow how to write a row of NULLs
 * @param unmarked a column of that kind which quotes cannot single out
 */
record QuotingPlan(BitSet texts, List<@Nullable String> nullRow, Optional<String> unmarked) {
  static QuotingPlan of(
      List<Column> columns, List<@Nullable String[]> rows, boolean hasHeader, char separator) {
    BitSet texts = new BitSet();
    int firstTyped = -1;
    boolean hasBareName = false;
    Optional<String> unmarked = Optional.empty();
    for (int at = 0; at < columns.size(); at++) {
      Column column = columns.get(at);
      TypeGuess guess = new TypeGuess(Notation.UNKNOWN);
      boolean provesMark = TextMarks.needsNoQuotes(column.name());
      for (int row = 0; row < rows.size() && !guess.isText(); row++) {
        guess.add(requireNonNullElse(rows.get(row)[at], ""));
        provesMark = provesMark || TextMarks.needsNoQuotes(rows.get(row)[at]);
      }
      Type.Kind kind = column.type().kind();
      if (guess.isTyped() && (kind == Type.Kind.VARCHAR || kind == Type.Kind.VARBINARY)) {
        texts.set(at);
        unmarked = provesMark ? unmarked : Optional.of(column.name());
      } else {
        firstTyped = firstTyped < 0 && guess.isTyped() ? at : firstTyped;
        hasBareName |= CsvWriter.staysBare(column.name(), separator);
      }
    }
    if (!texts.isEmpty() && !(hasHeader && hasBareName)) {
      unmarked = Optional.of(columns.get(texts.nextSetBit(0)).name());
      texts.clear();
    }
    return new QuotingPlan(texts, nullRow(columns.size(), firstTyped), unmarked);
  }

  /**
   * Separators alone are what a spreadsheet leaves of an empty row, which readers pass over. Two
   * quotes prevent that, and in a column of numbers or dates nobody takes them for empty text.
   */
  private static List<@Nullable String> nullRow(int columns, int typed) {
    List<@Nullable String> row = new ArrayList<>();
    for (int at = 0; at < columns; at++) {
      row.add(columns > 1 && (typed < 0 || at == typed) ? "" : null);
    }
    return row;
  }
}
