package dev.penstock.cli;

import dev.penstock.api.Column;
import dev.penstock.api.Vector;
import dev.penstock.csv.CsvWriter;
import dev.penstock.engine.run.Activity;
import java.io.IOException;
import java.io.Writer;
import java.util.List;

/** CSV with a header. */
final class CsvPrinter implements Printer {
  private final CsvWriter csv;
  private long guardedBefore;

  CsvPrinter(Writer out, boolean guardsFormulas) {
    this.csv = new CsvWriter(out, ',', System.lineSeparator(), !guardsFormulas);
  }

  @Override
  public void begin(List<Column> columns) throws IOException {
    guardedBefore = csv.guarded();
    csv.header(columns);
  }

  @Override
  public void rows(Vector[] values, int count) throws IOException {
    csv.rows(values, count);
  }

  @Override
  public void end(Activity activity) {
    if (csv.guarded() > guardedBefore) {
      activity.warn(
          CsvWriter.FORMULAS_GUARDED,
          "put an apostrophe before "
              + (csv.guarded() - guardedBefore)
              + " value(s) that a spreadsheet would run. --exact leaves them as they are.");
    }
  }
}
