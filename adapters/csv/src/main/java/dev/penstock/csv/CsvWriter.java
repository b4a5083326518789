package dev.penstock.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.penstock.api.Column;
import dev.penstock.api.ErrorCode;
import dev.penstock.api.Type;
import dev.penstock.api.ValueText;
import dev.penstock.api.Vector;
import dev.penstock.api.bytes.TextBuffer;
import dev.penstock.api.guess.TotalRows;
import dev.penstock.api.guess.TypeGuess;
import java.io.IOException;
import java.io.Writer;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.QuoteMode;
import org.jspecify.annotations.Nullable;

/**
 * Writes the rows of every CSV and TSV output. NULL is an empty field; empty text is two quotes.
 */
public final class CsvWriter {
  /** The warning that gives the count of {@link #guarded} values. */
  public static final ErrorCode FORMULAS_GUARDED = new ErrorCode("FORMULAS_GUARDED", "01000");

  // A sign alone starts numbers and phone numbers too; a formula also needs a call or a reference.
  private static final Pattern FORMULA =
      Pattern.compile("(?sU)[\\s\\uFEFF]*+(?:=|[-+@].*?(?:[|!]|\\p{L}[\\d._]{0,99}+\\s*+\\())");

  private static final Pattern BARE_NAME = Pattern.compile("(?U)\\w[^\",;|\\p{Cntrl}]*+(?<! )");

  // Few enough for their fields to stay in the nearest cache.
  private static final int ROWS_AT_ONCE = 128;
  private static final int MOST_BYTES_AT_ONCE = 2 << 20;

  private TextBuffer pending = new TextBuffer();
  private final StringBuilder printed = new StringBuilder();
  private final @Nullable Writer out;
  private final char separator;
  private final byte[] lineEnd;
  private final boolean usualSeparator;
  private final boolean exact;
  private final CSVFormat minimal;
  private final CSVFormat quoting;
  private BitSet alwaysQuoted = new BitSet();
  private PlainFields[] fields = {};
  private long guarded;

  /**
   * With {@code exact}, text that a spreadsheet would run as a formula is left as it is. With no
   * writer, the text gathers until it is {@linkplain #exchange exchanged}.
   */
  public CsvWriter(@Nullable Writer out, char separator, String lineEnd, boolean exact) {
    this.out = out;
    this.separator = separator;
    this.usualSeparator = Dialect.USUAL_SEPARATORS.indexOf(separator) >= 0;
    this.lineEnd = lineEnd.getBytes(UTF_8);
    this.exact = exact;
    this.minimal = CSVFormat.RFC4180.builder().setDelimiter(separator).get();
    this.quoting = minimal.builder().setQuoteMode(QuoteMode.ALL).get();
  }

  /** From now on, quotes the names and values of these columns. */
  void quote(BitSet columns) {
    alwaysQuoted = columns;
  }

  /** Whether a name is sure to be written without quotes. */
  static boolean staysBare(String name, char separator) {
    return name.indexOf(separator) < 0
        && BARE_NAME.matcher(name).matches()
        && !TypeGuess.looksTyped(name);
  }

  /** Writes the names of the columns. */
  public void header(List<Column> columns) throws IOException {
    write(columns.stream().map(Column::name).toArray(String[]::new), true);
  }

  /** Writes the first rows of these vectors. */
  public void rows(Vector[] values, int count) throws IOException {
    SpecialRows byTexts =
        row ->
            row(
                Stream.of(values)
                    .map(value -> value.isNull(row) ? null : ValueText.of(value, row))
                    .toArray(String[]::new));
    if (fitsAtOnce(values, count)) {
      rows(values, count, byTexts);
      return;
    }
    for (int row = 0; row < count; row++) {
      byTexts.write(row);
    }
  }

  /** Whether the text of these rows may be put together in memory. If not, it goes row by row. */
  static boolean fitsAtOnce(Vector[] values, int count) {
    long bytes = 0;
    for (Vector value : values) {
      if (ValueText.isFreeText(value.type())) {
        for (int row = 0; row < count; row++) {
          bytes += value.isNull(row) ? 0 : value.length(row);
        }
      }
    }
    return bytes <= MOST_BYTES_AT_ONCE;
  }

  /** Writes a row in which one value bears on another, such as a row of NULLs or of totals. */
  interface SpecialRows {
    void write(int row) throws IOException;
  }

  /** The same. In an ordinary row, only the odd values go through commons-csv. */
  void rows(Vector[] values, int count, SpecialRows special) throws IOException {
    if (fields.length != values.length) {
      fields =
          Stream.generate(() -> new PlainFields(separator))
              .limit(values.length)
              .toArray(PlainFields[]::new);
    }
    for (int first = 0; first < count; first += ROWS_AT_ONCE) {
      int rows = Math.min(ROWS_AT_ONCE, count - first);
      int room = PlainFields.SLACK;
      for (int column = 0; column < values.length; column++) {
        fields[column].take(values[column], first, rows, alwaysQuoted.get(column));
        room = Math.addExact(room, fields[column].room());
      }
      for (int row = 0; row < rows; row++) {
        if (isOrdinary(values, first + row)) {
          ordinaryRow(values, first, row, room);
        } else {
          special.write(first + row);
        }
      }
    }
    drain();
  }

  /** Whether each value of a row can be written with no regard to the others. */
  private boolean isOrdinary(Vector[] values, int row) {
    if (values.length == 1 || !usualSeparator) {
      return false;
    }
    for (Vector value : values) {
      if (value.isNull(row)) {
        continue;
      }
      if (value.type().kind() != Type.Kind.VARCHAR) {
        return value.type().kind() != Type.Kind.VARBINARY;
      }
      if (value.length(row) > 0) {
        return !TotalRows.isLabel(value.bytes(row), value.start(row), value.length(row));
      }
    }
    return false;
  }

  private void ordinaryRow(Vector[] values, int first, int row, int room) throws IOException {
    pending.reserve(room);
    int at = pending.size();
    for (int column = 0; column < values.length; column++) {
      int end = fields[column].copyTo(pending.bytes(), at, row);
      if (end < 0) {
        pending.setSize(at);
        print(ValueText.of(values[column], first + row), alwaysQuoted.get(column), false);
        pending.append(separator);
        pending.reserve(room);
        end = pending.size();
      }
      at = end;
    }
    pending.setSize(at - 1);
    pending.append(lineEnd, 0, lineEnd.length);
  }

  /** Writes one row of texts, as {@link ValueText} makes them. */
  void row(@Nullable String[] values) throws IOException {
    write(values, false);
  }

  /** How many values have been given a leading apostrophe. */
  public long guarded() {
    return guarded;
  }

  /** Quotes also go around what might pass for a separator, a row of values or a row of totals. */
  private void write(@Nullable String[] values, boolean isHeader) throws IOException {
    boolean showsSeparator = isHeader || values.length == 1;
    int label = isHeader ? -1 : Remarks.totalLabel(values);
    for (int column = 0; column < values.length; column++) {
      if (column > 0) {
        pending.append(separator);
      }
      String text = values[column];
      if (text != null) {
        boolean quoted =
            alwaysQuoted.get(column)
                || column == label
                || (showsSeparator
                    && text.chars().anyMatch(sign -> Dialect.USUAL_SEPARATORS.indexOf(sign) >= 0));
        print(text, quoted, isHeader);
      }
    }
    pending.append(lineEnd, 0, lineEnd.length);
    drain();
  }

  private void print(String value, boolean mustQuote, boolean isName) throws IOException {
    String text = value;
    if (!exact && isFormula(text)) {
      guarded++;
      text = "'" + text;
    }
    boolean quoted =
        mustQuote
            || text.isEmpty()
            || (isName && TypeGuess.looksTyped(text))
            || text.charAt(0) == '\uFEFF';
    printed.setLength(0);
    (quoted ? quoting : minimal).print(text, printed, true);
    pending.append(printed.toString());
  }

  private void drain() throws IOException {
    if (out != null) {
      out.write(pending.toString());
      pending.setSize(0);
    }
  }

  /** Gives the text that has gathered, and goes on in an empty buffer. */
  TextBuffer exchange(TextBuffer empty) {
    TextBuffer full = pending;
    pending = empty;
    return full;
  }

  private static boolean isFormula(String text) {
    return !text.isEmpty()
        && !Character.isLetterOrDigit(text.charAt(0))
        && FORMULA.matcher(text).lookingAt();
  }
}
