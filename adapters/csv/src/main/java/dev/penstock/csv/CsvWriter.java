package dev.penstock.csv;

import dev.penstock.api.Column;
import dev.penstock.api.ErrorCode;
import dev.penstock.api.guess.TypeGuess;
import java.io.IOException;
import java.io.Writer;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Pattern;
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

  private final Writer out;
  private final char separator;
  private final String lineEnd;
  private final boolean exact;
  private final CSVFormat minimal;
  private final CSVFormat quoting;
  private BitSet alwaysQuoted = new BitSet();
  private long guarded;

  /** With {@code exact}, text that a spreadsheet would run as a formula is left as it is. */
  public CsvWriter(Writer out, char separator, String lineEnd, boolean exact) {
    this.out = out;
    this.separator = separator;
    this.lineEnd = lineEnd;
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

  /** Writes one row of texts, as {@link ValueText} makes them. */
  public void row(@Nullable String[] values) throws IOException {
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
        out.write(separator);
      }
      String text = values[column];
      if (text == null) {
        continue;
      }
      if (!exact && isFormula(text)) {
        guarded++;
        text = "'" + text;
      }
      boolean quoted =
          text.isEmpty()
              || alwaysQuoted.get(column)
              || (isHeader && TypeGuess.looksTyped(text))
              || column == label
              || text.charAt(0) == '\uFEFF'
              || (showsSeparator
                  && text.chars().anyMatch(sign -> Dialect.USUAL_SEPARATORS.indexOf(sign) >= 0));
      (quoted ? quoting : minimal).print(text, out, true);
    }
    out.write(lineEnd);
  }

  private static boolean isFormula(String text) {
    return !text.isEmpty()
        && !Character.isLetterOrDigit(text.charAt(0))
        && FORMULA.matcher(text).lookingAt();
  }
}
