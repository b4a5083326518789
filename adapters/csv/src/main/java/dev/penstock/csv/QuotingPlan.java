package dev.penstock.csv;

import static java.util.Objects.requireNonNullElse;

import dev.penstock.api.Column;
import dev.penstock.api.guess.Lookalikes;
import dev.penstock.api.guess.Notation;
import dev.penstock.api.guess.TypeGuess;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a file's first rows say must be quoted, beyond what the format demands, for {@link Csv} to
 * read the same values back. See {@link TextMarks}.
 *
 * @param texts the columns whose names and values are quoted
 * @param marked those of them that are thereby sure to read as text
 * @param nullRow how to write a row of NULLs
 * @param showsChoice whether the header {@linkplain TextMarks#isByChoice shows quotes by choice}
 */
record QuotingPlan(
    BitSet texts, BitSet marked, List<@Nullable String> nullRow, boolean showsChoice) {
  /** The plan for these first rows, which are all of them if {@code isWhole}. */
  static QuotingPlan of(
      List<Column> columns,
      List<@Nullable String[]> rows,
      boolean isWhole,
      boolean hasHeader,
      char separator) {
    BitSet texts = new BitSet();
    BitSet marked = new BitSet();
    BitSet bare = new BitSet();
    BitSet telling = new BitSet();
    BitSet unseen = new BitSet();
    int firstTyped = -1;
    for (int at = 0; at < columns.size(); at++) {
      Column column = columns.get(at);
      TypeGuess guess = new TypeGuess(Notation.UNKNOWN);
      boolean provesMark = TextMarks.needsNoQuotes(column.name());
      for (int row = 0; row < rows.size() && !guess.isText(); row++) {
        guess.add(requireNonNullElse(rows.get(row)[at], ""));
        provesMark = provesMark || TextMarks.needsNoQuotes(rows.get(row)[at]);
      }
      boolean isText = Lookalikes.isFreeText(column.type());
      texts.set(at, isText && guess.isTyped());
      unseen.set(at, isText && !isWhole && guess.type().isEmpty());
      marked.set(at, provesMark);
      bare.set(at, hasHeader && !texts.get(at) && CsvWriter.staysBare(column.name(), separator));
      telling.set(at, isText && TextMarks.isByChoice(column.name(), separator));
      firstTyped = firstTyped < 0 && !isText && guess.isTyped() ? at : firstTyped;
    }
    if (bare.isEmpty()) {
      texts.clear();
    }
    // Values still to come may look like anything.
    unseen.stream().forEach(at -> quoteBesideABareName(at, texts, bare));
    if (rows.stream().anyMatch(QuotingPlan::isEmptyTexts)) {
      telling.stream()
          .takeWhile(at -> !texts.intersects(telling))
          .forEach(at -> quoteBesideABareName(at, texts, bare));
    }
    marked.and(texts);
    boolean showsChoice =
        texts.stream().anyMatch(at -> TextMarks.isByChoice(columns.get(at).name(), separator));
    return new QuotingPlan(
        texts, marked, nullRow(columns.size(), firstTyped, showsChoice), showsChoice);
  }

  /**
   * Whether the header has a name such as 2024, and no bare value below one to show that it is a
   * name.
   */
  boolean hidesHeader(List<Column> columns, List<@Nullable String[]> rows) {
    int[] typed =
        IntStream.range(0, columns.size())
            .filter(at -> TypeGuess.looksTyped(columns.get(at).name()))
            .toArray();
    return typed.length > 0
        && IntStream.of(typed)
            .noneMatch(
                at ->
                    !rows.isEmpty()
                        && !texts.get(at)
                        && TextMarks.needsNoQuotes(columns.get(at).name())
                        && TextMarks.needsNoQuotes(rows.get(0)[at]));
  }

  private static void quoteBesideABareName(int column, BitSet texts, BitSet bare) {
    if (bare.cardinality() > (bare.get(column) ? 1 : 0)) {
      texts.set(column);
      bare.clear(column);
    }
  }

  /** Whether a row has two values or more, and each is empty text. */
  static boolean isEmptyTexts(@Nullable String[] row) {
    for (String value : row) {
      if (value == null || !value.isEmpty()) {
        return false;
      }
    }
    return row.length > 1;
  }

  /**
   * Separators alone are what a spreadsheet leaves of an empty row, which readers pass over. Two
   * quotes prevent that, and in a column of numbers or dates nobody takes them for empty text. With
   * no such column, a header that no spreadsheet would write serves instead.
   */
  private static List<@Nullable String> nullRow(int columns, int typed, boolean showsChoice) {
    List<@Nullable String> row = new ArrayList<>();
    for (int at = 0; at < columns; at++) {
      row.add(columns > 1 && ((typed < 0 && !showsChoice) || at == typed) ? "" : null);
    }
    return row;
  }
}
