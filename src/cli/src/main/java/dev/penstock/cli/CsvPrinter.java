package dev.penstock.cli;

import dev.penstock.api.Column;
import dev.penstock.api.ErrorCode;
import dev.penstock.api.ValueText;
import dev.penstock.api.Vector;
import dev.penstock.engine.run.Activity;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.jspecify.annotations.Nullable;

/** CSV with a header. NULL is an empty field, and empty text is two quotes. */
final class CsvPrinter implements Printer {
  private static final ErrorCode FORMULAS_GUARDED = new ErrorCode("FORMULAS_GUARDED", "01000");
  private static final CSVFormat CSV =
      CSVFormat.RFC4180.builder().setRecordSeparator(System.lineSeparator()).get();

  // A sign alone starts numbers and phone numbers too; a formula also needs a call or a reference.
  private static final Pattern FORMULA =
      Pattern.compile("(?sU)\\s*+(?:=|[-+@].*?(?:[|!]|\\p{L}[\\d.]{0,9}\\s{0,9}\\())");

  private final Writer out;
  private final boolean guardsFormulas;
  private long guarded;

  CsvPrinter(Writer out, boolean guardsFormulas) {
    this.out = out;
    this.guardsFormulas = guardsFormulas;
  }

  @Override
  public void begin(List<Column> columns) throws IOException {
    guarded = 0;
    for (int column = 0; column < columns.size(); column++) {
      field(columns.get(column).name(), column);
    }
    CSV.println(out);
  }

  @Override
  public void row(Vector[] values, int row) throws IOException {
    for (int column = 0; column < values.length; column++) {
      field(values[column].isNull(row) ? null : ValueText.of(values[column], row), column);
    }
    CSV.println(out);
  }

  private void field(@Nullable String text, int column) throws IOException {
    if (text == null || text.isEmpty()) {
      out.write((column == 0 ? "" : ",") + (text == null ? "" : "\"\""));
    } else if (guardsFormulas && FORMULA.matcher(text).lookingAt()) {
      guarded++;
      CSV.print("'" + text, out, column == 0);
    } else {
      CSV.print(text, out, column == 0);
    }
  }

  @Override
  public void end(Activity activity) {
    if (guarded > 0) {
      activity.warn(
          FORMULAS_GUARDED,
          "put an apostrophe before "
              + guarded
              + " value(s) that a spreadsheet would run. --exact leaves them as they are.");
    }
  }
}
