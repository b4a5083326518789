package dev.penstock.csv;

import static java.util.Objects.requireNonNullElse;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.guess.ColumnNames;
import dev.penstock.api.guess.HeaderRow;
import dev.penstock.api.guess.TypeGuess;
import dev.penstock.csv.Head.Row;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Works out where a file's table is and what its columns are called. */
final class LayoutFinder {
  // What COPY writes on Spark. One part alone could pass for a table.
  private static final Pattern PART_OF_LINES =
      Pattern.compile("(?s).*[\\\\/]part-\\d{6}\\.txt(\\.gz)?");
  private static final Pattern SEPARATOR_LINE =
      Pattern.compile("(?i)\"?sep=([\\p{Punct}\\t ])\"?[,;|\\t ]*");

  private final CsvFile file;
  private final Csv options;
  private final Head head;

  private LayoutFinder(CsvFile file, Csv options, Head head) {
    this.file = file;
    this.options = options;
    this.head = head;
  }

  static Layout find(CsvFile file, Csv options) throws IOException {
    try (Head head = new Head(file)) {
      return new LayoutFinder(file, options, head).find();
    }
  }

  private Layout find() throws IOException {
    String firstLine = head.firstLine();
    if (firstLine.replaceFirst("\0+$", "").contains("\0")) {
      throw ErrorCode.BAD_ENCODING.error(
          file.name() + " line 1 holds NUL bytes, so it is not " + file.charset() + " text.",
          "If it is text at all, name its encoding, as in encoding => 'utf-16le'.");
    }
    Matcher hint = SEPARATOR_LINE.matcher(firstLine);
    boolean hinted = hint.matches() && hint.group(1).charAt(0) != options.quoteSign();
    Optional<Integer> named =
        options
            .separatorSign()
            .or(() -> hinted ? Optional.of((int) hint.group(1).charAt(0)) : Optional.empty());
    int skip = Math.max(options.skip().orElse(0), hinted ? 1 : 0);
    if (skip > 0) {
      head.skip(skip);
    }
    Dialect dialect = DialectFinder.find(head, named, options);
    if (named.isEmpty()
        && file.isNamed(".txt")
        && options.header().isEmpty()
        && (PART_OF_LINES.matcher(file.name()).matches() || !isTable(head.measure(dialect)))) {
      return Layout.ofLines(
          new Dialect(Dialect.NONE, Dialect.NONE, false), List.of("line"), head.top());
    }
    List<Row> rows = head.parse(dialect);
    if (named.isEmpty() && isOneColumn(rows)) {
      dialect = new Dialect(Dialect.NONE, options.quoteSign(), false);
      rows = head.parse(dialect);
    }
    if (rows.isEmpty()) {
      return Layout.ofLines(dialect, List.of(), head.top());
    }
    if (isPadded(rows.get(headerRow(rows).index()))) {
      dialect = new Dialect(dialect.separator(), dialect.quote(), true);
      rows = head.parse(dialect);
    }
    return layout(dialect, rows);
  }

  /** Prose has commas too, but not the same number in line after line. */
  private static boolean isTable(List<Row> rows) {
    int usual = Head.usualFields(rows);
    long agreeing = rows.stream().filter(row -> row.fields() == usual).count();
    return usual > 1 && agreeing > 1 && 3 * agreeing >= 2L * rows.size();
  }

  /** Whether a first row with no separator is a column's name, rather than a title. */
  private boolean isOneColumn(List<Row> rows) {
    if (rows.isEmpty()
        || rows.get(0).fields() > 1
        || rows.get(0).faulty()
        || Head.usualFields(rows) == 0) {
      return false;
    }
    HeaderRow header = headerRow(rows);
    Row first = rows.get(header.index());
    if (header.index() == 0) {
      // Rows of several values under a lone name are numbers such as 1,5, or else of the wrong
      // shape.
      return Head.usualFields(rows.subList(1, rows.size())) <= 2;
    }
    boolean directlyBelow = first.start().line() == rows.get(0).end().line();
    return !header.hasNames()
        || Head.usualFields(rows.subList(header.index(), rows.size())) == 1
        || (directlyBelow && first.fields() == 2 && isPadded(first));
  }

  private static boolean isPadded(Row row) {
    List<@Nullable String> values = row.values();
    return values.size() > 1
        && values.stream().skip(1).allMatch(value -> value != null && value.startsWith(" "))
        && row.quotedFields() <= 1;
  }

  /** The table's first row, as an index into these rows. */
  private HeaderRow headerRow(List<Row> rows) {
    List<List<@Nullable String>> cells = new ArrayList<>();
    List<Integer> indexes = new ArrayList<>();
    for (int index = 0; index < rows.size(); index++) {
      Row row = rows.get(index);
      if (index > 0 && row.start().line() > rows.get(index - 1).end().line()) {
        cells.add(List.of());
        indexes.add(index);
      }
      List<@Nullable String> values = new ArrayList<>(row.faulty() ? List.of("?") : row.values());
      values.replaceAll(
          value -> options.nullText().equals(Optional.ofNullable(value)) ? null : value);
      cells.add(values);
      indexes.add(index);
    }
    HeaderRow found = HeaderRow.find(cells);
    int index = indexes.get(found.index());
    boolean hasNames =
        found.hasNames()
            || TextMarks.areChosenNames(rows.get(index))
            || (index + 1 < rows.size()
                && TextMarks.showNames(rows.get(index), rows.get(index + 1)));
    boolean mayBeTitle =
        options.skip().isEmpty()
            && options.header().orElse(true)
            && !(rows.get(0).faulty() && rows.get(0).fields() > 1);
    return index == 0 || mayBeTitle
        ? new HeaderRow(index, options.header().orElse(hasNames))
        : new HeaderRow(0, options.header().orElse(true));
  }

  private Layout layout(Dialect dialect, List<Row> rows) {
    HeaderRow header = headerRow(rows);
    Row first = rows.get(header.index());
    long titleLines = header.index() == 0 ? 0 : first.start().line() - head.top().line();
    List<Row> table = rows.subList(header.index(), rows.size());
    boolean quotesAll =
        table.stream().allMatch(row -> row.faulty() || row.quotedFields() == row.fields())
            && first.values().stream()
                .anyMatch(
                    value ->
                        value != null
                            && value.matches("\\w[\\w ]*\\w|\\w")
                            && !(header.hasNames() && TypeGuess.looksTyped(value)));
    if (!header.hasNames()) {
      int fields = Math.max(1, Head.usualFields(table));
      Position data = header.index() == 0 ? head.top() : first.start();
      return new Layout(
          dialect,
          ColumnNames.usable(Collections.nCopies(fields, "")),
          fields,
          data,
          List.of(),
          titleLines,
          0,
          quotesAll,
          new BitSet(),
          QuoteChoice.of(null, table, dialect.separator()),
          false);
    }
    if (first.faulty()) {
      throw CsvErrors.BAD_QUOTE.error(
          file.name()
              + " line "
              + first.start().line()
              + ": a quote in the header is not closed where its name ends.",
          "Mend the line. If quotes are plain text in this file, add quote => ''.");
    }
    List<Row> body = table.subList(1, table.size());
    QuoteChoice choice = QuoteChoice.of(first, body, dialect.separator());
    boolean hasUnits =
        options.header().isEmpty() && !choice.isShown() && Remarks.startWithUnits(body);
    int columns =
        table.stream()
            .filter(row -> row.fields() <= first.fields())
            .mapToInt(LayoutFinder::extent)
            .max()
            .orElse(0);
    return new Layout(
        dialect,
        ColumnNames.usable(first.values().subList(0, Math.max(1, columns))),
        usualFields(first, body),
        first.end(),
        first.values(),
        titleLines,
        hasUnits ? body.get(0).start().line() : 0,
        quotesAll,
        first.quoted(),
        choice,
        false);
  }

  /** Rows end in extra separators by their writer's habit only if most of them do. */
  private static int usualFields(Row header, List<Row> body) {
    int usual = Head.usualFields(body);
    return 2 * body.stream().filter(row -> row.fields() == usual).count() > body.size()
        ? usual
        : header.fields();
  }

  /** The number of fields up to the last that holds something. */
  private static int extent(Row row) {
    int count = row.values().size();
    while (count > 0 && requireNonNullElse(row.values().get(count - 1), "").isBlank()) {
      count--;
    }
    return count;
  }
}
