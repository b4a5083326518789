package dev.penstock.csv;

import dev.penstock.api.Column;
import dev.penstock.api.ValueText;
import dev.penstock.api.guess.Notation;
import dev.penstock.api.guess.TotalRows;
import dev.penstock.api.guess.TypeGuess;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a file's first rows say must be quoted, beyond what the format demands, for {@link Csv} to
 * read the same values back. See {@link QuoteChoice}.
 */
final class QuotingPlan {
  // A reader is sure to look at so much, in the widest of encodings.
  private static final int ROWS_SEEN = Head.MOST_RECORDS / 2;
  private static final int CHARACTERS_SEEN = Head.USUAL_BYTES / 4;

  /** The columns whose names are quoted. */
  final BitSet names = new BitSet();

  /** The columns whose values are quoted. */
  final BitSet texts = new BitSet();

  /** The columns of text that may yet read as another type. */
  final BitSet unmarked = new BitSet();

  private final List<Column> columns;
  private final List<@Nullable String[]> rows;
  private final boolean hasHeader;
  private final char separator;
  private final int firstTyped;
  private boolean showsChoice;
  private int bareRow = -1;
  private int bareColumn = -1;

  /** The plan for these first rows, which are all of them if {@code isWhole}. */
  QuotingPlan(
      List<Column> columns,
      List<@Nullable String[]> rows,
      boolean isWhole,
      boolean hasHeader,
      char separator) {
    this.columns = columns;
    this.rows = rows;
    this.hasHeader = hasHeader;
    this.separator = separator;
    this.firstTyped =
        places().filter(at -> !isText(at) && guess(at).isTyped()).findFirst().orElse(-1);
    for (int at : places().filter(this::isText).toArray()) {
      TypeGuess guess = guess(at);
      // Values still to come may look like anything.
      texts.set(at, !guess.isText() && (!isWhole || guess.type().isPresent()));
    }
    boolean mayHaveEmptyTexts =
        columns.size() > 1
            && places().allMatch(this::isText)
            && (!isWhole || rows.stream().anyMatch(QuotingPlan::isEmptyTexts));
    if (!texts.isEmpty() || mayHaveEmptyTexts || hidesHeader()) {
      showsChoice = chooseInHeader() || chooseInColumn() || (isWhole && hasLoneValue());
    }
    if (!showsChoice) {
      markByNames();
    }
  }

  private IntStream places() {
    return IntStream.range(0, columns.size());
  }

  private boolean isText(int column) {
    return ValueText.isFreeText(columns.get(column).type());
  }

  private String name(int column) {
    return columns.get(column).name();
  }

  private boolean hasBareName(int column) {
    return hasHeader && CsvWriter.staysBare(name(column), separator);
  }

  /** Leaves out what a reader might take for a remark, and so leave out of its own guess. */
  private TypeGuess guess(int column) {
    TypeGuess guess = new TypeGuess(Notation.UNKNOWN);
    for (int row = 0; row < rows.size() && !guess.isText(); row++) {
      String text = rows.get(row)[column];
      if (text != null
          && !text.equals(name(column))
          && !TotalRows.isLabel(text)
          && !(row == 0 && Remarks.isUnit(text))) {
        guess.add(text);
      }
    }
    return guess;
  }

  /** Quotes a name that needs no quotes, and leaves another bare. */
  private boolean chooseInHeader() {
    List<Integer> textsFirst =
        places().boxed().sorted(Comparator.comparing(at -> !texts.get(at))).toList();
    List<Integer> bare = textsFirst.stream().filter(this::hasBareName).toList();
    Optional<Integer> chosen =
        bare.stream().filter(at -> TextMarks.isByChoice(name(at), separator)).findFirst();
    if (chosen.isEmpty() || bare.size() < 2) {
      return false;
    }
    int last = bare.get(bare.size() - 1);
    names.or(texts);
    names.set(chosen.get());
    names.clear(last == chosen.get() ? bare.get(0) : last);
    return true;
  }

  /** Leaves one value bare, above another that is like it. */
  private boolean chooseInColumn() {
    for (int column : texts.stream().toArray()) {
      bareRow = TextMarks.firstsOfPairs(seen(column), separator).findFirst().orElse(-1);
      if (bareRow >= 0) {
        bareColumn = column;
        return true;
      }
    }
    return false;
  }

  private boolean hasLoneValue() {
    if (columns.size() == 1) {
      return hasBareName(0)
          && seen(0).stream().anyMatch(value -> TextMarks.isOneWordValue(value, separator))
          && rows.stream().filter(row -> TextMarks.isOneWordValue(row[0], separator)).count() == 1;
    }
    return rows.size() == 1
        && texts.stream().anyMatch(at -> TextMarks.isOneWordNumber(rows.get(0)[at], separator))
        && places().anyMatch(at -> !texts.get(at) && isSureToStayBare(rows.get(0)[at]));
  }

  private boolean isSureToStayBare(@Nullable String value) {
    return value != null
        && (TextMarks.isOneWordValue(value, separator)
            || (CsvWriter.staysBare(value, separator) && !TotalRows.isLabel(value)));
  }

  /** The values of a column that a reader has before it when it judges the quotes. */
  private List<@Nullable String> seen(int column) {
    List<@Nullable String> values = new ArrayList<>();
    long characters = 0;
    for (int row = 0;
        row < Math.min(rows.size(), ROWS_SEEN) && characters < CHARACTERS_SEEN;
        row++) {
      values.add(rows.get(row)[column]);
      characters +=
          Stream.of(rows.get(row)).mapToLong(text -> 1 + (text == null ? 0 : text.length())).sum();
    }
    return values;
  }

  /** With no choice to show, a column is still text if it is quoted from its name down. */
  private void markByNames() {
    unmarked.or(texts);
    if (places().noneMatch(at -> !texts.get(at) && hasBareName(at))) {
      texts.clear();
    }
    names.or(texts);
    texts.stream()
        .filter(
            at ->
                TextMarks.needsNoQuotes(name(at))
                    || rows.stream().anyMatch(row -> TextMarks.needsNoQuotes(row[at])))
        .forEach(unmarked::clear);
  }

  boolean showsChoice() {
    return showsChoice;
  }

  /** The columns whose values are quoted in one of the first rows. */
  BitSet textsIn(int row) {
    BitSet quoted = (BitSet) texts.clone();
    if (row == bareRow) {
      quoted.clear(bareColumn);
    }
    return quoted;
  }

  /** Whether the header has a name such as 2024, and nothing to show that it is a name. */
  boolean hidesHeader() {
    int[] typed = places().filter(at -> TypeGuess.looksTyped(name(at))).toArray();
    boolean choosesInHeader = showsChoice && !names.isEmpty();
    return hasHeader
        && typed.length > 0
        && !choosesInHeader
        && IntStream.of(typed)
            .noneMatch(
                at ->
                    !rows.isEmpty()
                        && !textsIn(0).get(at)
                        && TextMarks.needsNoQuotes(name(at))
                        && TextMarks.needsNoQuotes(rows.get(0)[at]));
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
   * A field of a row of NULLs. Separators alone are what a spreadsheet leaves of an empty row,
   * which readers pass over. Two quotes prevent that, and in a column of numbers or dates nobody
   * takes them for empty text.
   */
  @Nullable String inRowOfNulls(int column) {
    return columns.size() > 1 && ((firstTyped < 0 && !showsChoice) || column == firstTyped)
        ? ""
        : null;
  }
}
