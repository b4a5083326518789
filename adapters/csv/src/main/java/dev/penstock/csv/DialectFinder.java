package dev.penstock.csv;

import dev.penstock.csv.Head.Row;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Chooses the signs under which the top of a file looks most like a table. */
final class DialectFinder {
  private DialectFinder() {}

  /** The best dialect. Its separator is {@link Dialect#NONE} if none was named and none occurs. */
  static Dialect find(Head head, Optional<Integer> named, Csv options) throws IOException {
    int quote = options.quoteSign();
    Dialect dialect =
        new Dialect(named.isPresent() ? named.get() : separator(head, quote), quote, false);
    if (dialect.separator() == '\t' && options.quote().isEmpty()) {
      // Many writers of tabs know no quoting, and leave a value's own quotes as they are.
      List<Row> rows = head.measure(dialect);
      if (rows.stream().anyMatch(Row::faulty)
          && rows.stream().allMatch(row -> row.quotedFields() == 0)) {
        return new Dialect('\t', Dialect.NONE, false);
      }
    }
    return dialect;
  }

  private static int separator(Head head, int quote) throws IOException {
    int best = Dialect.NONE;
    long bestScore = 0;
    int bestFields = 0;
    for (char candidate : Dialect.USUAL_SEPARATORS.toCharArray()) {
      if (candidate == quote) {
        continue;
      }
      Dialect dialect = new Dialect(candidate, quote, false);
      List<Row> rows = head.measure(dialect);
      int fields = Head.usualFields(parted(rows));
      long score =
          Math.max(
              score(rows),
              candidate == '\t'
                  ? score(head.measure(new Dialect('\t', Dialect.NONE, false)), rows)
                  : 0);
      boolean winsTie =
          score == bestScore
              && score > 0
              && (candidate == '\t'
                  || fields >= bestFields
                  || (best == ',' && commasAreText(head, dialect)));
      if (score > bestScore || winsTie) {
        best = candidate;
        bestScore = score;
        bestFields = fields;
      }
    }
    return best;
  }

  private static List<Row> parted(List<Row> rows) {
    return rows.stream().filter(row -> !row.faulty() && row.fields() > 1).toList();
  }

  /** The score without quoting, which counts only where quoting reads no field. */
  private static long score(List<Row> unquoted, List<Row> quoted) {
    return quoted.isEmpty()
            || quoted.get(0).fields() == 1
            || quoted.stream().anyMatch(row -> row.quotedFields() > 0)
        ? 0
        : score(unquoted);
  }

  /** Per mille, since dialects see different numbers of records. The first row weighs most. */
  private static long score(List<Row> rows) {
    List<Row> parted = parted(rows);
    if (parted.isEmpty()) {
      return 0;
    }
    int usual = Head.usualFields(parted);
    long agreeing = parted.stream().filter(row -> row.fields() == usual).count();
    int first = rows.get(0).fields();
    return 1000 * (parted.size() + agreeing) / rows.size()
        + (first == usual ? 300 : first > 1 ? 150 : 0);
  }

  /** Whether under this dialect each comma is in a number or a sentence. */
  private static boolean commasAreText(Head head, Dialect dialect) throws IOException {
    return head.parse(dialect).stream()
        .skip(1)
        .flatMap(row -> row.values().stream())
        .allMatch(
            value ->
                value == null
                    || !value.replace(", ", "").contains(",")
                    || value.matches("[-+ \\d.]*,\\d+\\D*"));
  }
}
