package dev.penstock.csv;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Whether the top of a file has quotes that no habit explains. The usual habits are to quote what
 * must be quoted, what has a space, all but numbers, or everything. A writer that chooses is no
 * spreadsheet: its quotes mean text, and its separators alone are a row of NULLs. {@link
 * QuotingPlan} writes each of the signs that are looked for here.
 *
 * @param mixedColumn the column that shows it by one bare value among quoted ones, or -1
 */
record QuoteChoice(boolean isShown, int mixedColumn) {
  static final QuoteChoice NONE = new QuoteChoice(false, -1);

  /** The header is null in a file that has none. */
  static QuoteChoice of(Head.@Nullable Row header, List<Head.Row> body, int separator) {
    if (header != null && TextMarks.showsChoice(header, separator)) {
      return new QuoteChoice(true, -1);
    }
    BitSet quoted = new BitSet();
    body.forEach(row -> quoted.or(row.quoted()));
    int mixed =
        quoted.stream().filter(field -> isMixed(body, field, separator)).findFirst().orElse(-1);
    return new QuoteChoice(
        mixed >= 0 || (!quoted.isEmpty() && hasLoneValue(header, body, separator)), mixed);
  }

  /** Whether a column's one bare value is the first of a pair that a habit would treat alike. */
  private static boolean isMixed(List<Head.Row> body, int field, int separator) {
    List<@Nullable String> values = column(body, field);
    int[] bare =
        IntStream.range(0, body.size())
            .filter(row -> values.get(row) != null && !body.get(row).quoted().get(field))
            .limit(2)
            .toArray();
    return bare.length == 1
        && TextMarks.firstsOfPairs(values, separator).anyMatch(row -> row == bare[0]);
  }

  /** Where there is no pair, a bare name or a bare neighbour stands in for its other half. */
  private static boolean hasLoneValue(
      Head.@Nullable Row header, List<Head.Row> body, int separator) {
    if (header != null && header.fields() == 1) {
      return header.quoted().isEmpty()
          && body.stream().allMatch(row -> row.quotedFields() == 1)
          && column(body, 0).stream()
                  .filter(value -> TextMarks.isOneWordValue(value, separator))
                  .limit(2)
                  .count()
              == 1;
    }
    Head.Row row = body.get(0);
    List<@Nullable String> values = row.values();
    return body.size() == 1
        && !row.faulty()
        && (header == null
            || header.values().stream()
                .noneMatch(
                    name ->
                        TextMarks.isByChoice(name, separator)
                            && header.quotedFields() == header.fields()))
        && row.quoted().stream()
            .anyMatch(
                field ->
                    field < values.size()
                        && TextMarks.isOneWordNumber(values.get(field), separator))
        && IntStream.range(0, values.size())
            .anyMatch(field -> values.get(field) != null && !row.quoted().get(field));
  }

  private static List<@Nullable String> column(List<Head.Row> body, int field) {
    List<@Nullable String> values = new ArrayList<>();
    body.forEach(row -> values.add(field < row.values().size() ? row.values().get(field) : null));
    return values;
  }
}
