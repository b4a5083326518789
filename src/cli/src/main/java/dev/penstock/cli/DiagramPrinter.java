package dev.penstock.cli;

import dev.penstock.api.Column;
import dev.penstock.api.Vector;
import java.io.IOException;
import java.io.Writer;
import java.util.List;

/** The lines of a Mermaid diagram, with no header, so that they can be saved as they are. */
record DiagramPrinter(Writer out) implements Printer.ByRow {
  @Override
  public void begin(List<Column> columns) {}

  @Override
  public void row(Vector[] values, int row) throws IOException {
    out.write(Cells.text(values[0], row) + System.lineSeparator());
  }
}
