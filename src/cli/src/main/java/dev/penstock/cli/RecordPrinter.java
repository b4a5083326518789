package dev.penstock.cli;

import dev.penstock.api.Column;
import dev.penstock.api.Vector;
import java.io.IOException;
import java.io.Writer;
import java.util.List;

/** A line for each value, for rows that are too wide for a table. */
final class RecordPrinter implements Printer.ByRow {
  private final Writer out;
  private List<String> labels = List.of();
  private long printed;

  RecordPrinter(Writer out) {
    this.out = out;
  }

  @Override
  public void begin(List<Column> columns) {
    List<String> names =
        columns.stream().map(column -> Cells.escapeControls(column.name())).toList();
    int widest = names.stream().mapToInt(Cells::width).max().orElse(0);
    labels = names.stream().map(name -> name + " ".repeat(widest - Cells.width(name) + 2)).toList();
    printed = 0;
  }

  @Override
  public void row(Vector[] values, int row) throws IOException {
    printed++;
    out.write("-- row " + printed + System.lineSeparator());
    for (int column = 0; column < values.length; column++) {
      out.write(labels.get(column) + Cells.text(values[column], row) + System.lineSeparator());
    }
  }
}
