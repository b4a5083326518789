package dev.penstock.csv;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The shape of the table in one file.
 *
 * @param names its columns; none if the file is empty
 * @param usualFields how many fields most rows have; those past the last column must be empty
 * @param data where the rows start
 * @param header the header's fields, or none
 * @param titleLines how many lines above the table were taken for titles
 * @param unitsLine the line of a row of units under the header, or 0
 * @param quotesAll whether the writer quoted every field, so that two quotes are its NULL
 * @param quotedNames the header's fields that are in quotes
 * @param isLines whether it is plain text, whose lines are neither parted nor typed
 */
record Layout(
    Dialect dialect,
    List<String> names,
    int usualFields,
    Position data,
    List<@Nullable String> header,
    long titleLines,
    long unitsLine,
    boolean quotesAll,
    BitSet quotedNames,
    QuoteChoice choice,
    boolean isLines) {

  static Layout ofLines(Dialect dialect, List<String> names, Position data) {
    return new Layout(
        dialect, names, 1, data, List.of(), 0, 0, false, new BitSet(), QuoteChoice.NONE, true);
  }

  boolean hasBareName() {
    return quotedNames.cardinality() < header.stream().filter(Objects::nonNull).count();
  }

  /**
   * The columns that are text if all their values are quoted, and one is {@linkplain
   * #quotesMarkText marked}.
   */
  BitSet mayBeMarked() {
    BitSet columns = hasBareName() ? (BitSet) quotedNames.clone() : new BitSet();
    if (choice.isShown()) {
      columns.set(0, names.size());
    }
    return columns;
  }

  /** Whether the quotes around a value in such a column were meant to say so. */
  boolean quotesMarkText(int field, String value) {
    // An unusual separator, such as a colon, can force quotes on a number or a time.
    boolean forcedOnAnyType =
        Dialect.USUAL_SEPARATORS.indexOf(dialect.separator()) < 0
            && value.indexOf(dialect.separator()) >= 0;
    return TextMarks.needsNoQuotes(value)
        || (quotedNames.get(field) && TextMarks.needsNoQuotes(names.get(field)))
        || (choice.isShown() && !value.isBlank() && !forcedOnAnyType);
  }

  /** Whether a record has a value for each column and no others. */
  boolean fits(@Nullable String[] values, boolean shortRows) {
    if (values.length < names.size()) {
      return shortRows;
    }
    for (int field = names.size(); field < values.length; field++) {
      String extra = values[field];
      if (extra != null && !extra.isBlank()) {
        return false;
      }
    }
    // One empty field more than other rows have may be a NULL pushed along by a stray separator.
    return values.length == names.size()
        || values.length <= usualFields
        || values.length == header.size();
  }

  /** Whether a record has the header's names, in any order. */
  boolean hasNamesOfHeader(@Nullable String[] values) {
    return names.size() > 1
        && values.length == header.size()
        && values[0] != null
        && header.contains(values[0])
        && new HashSet<>(header).equals(new HashSet<>(Arrays.asList(values)));
  }

  /** Whether a record is the header again, as in files that were joined end to end. */
  boolean repeatsHeader(@Nullable String[] values) {
    int last = names.size() - 1;
    return last > 0
        && values.length == header.size()
        && Objects.equals(values[last], header.get(last))
        && Arrays.asList(values).subList(1, values.length).equals(header.subList(1, values.length))
        && values[0] != null
        && values[0].replace("\uFEFF", "").equals(header.get(0));
  }
}
