package dev.penstock.cli;

import dev.penstock.api.Column;
import dev.penstock.api.Vector;
import dev.penstock.engine.run.Activity;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Aligned columns. Widths come from the first rows, so that a long result still streams. */
final class TablePrinter implements Printer.ByRow {
  private static final int ROWS_MEASURED = 1000;

  /** One long value should not push every other row's later columns off the screen. */
  private static final int WIDEST_PADDING = 120;

  private final Writer out;
  private final List<List<String>> held = new ArrayList<>();
  private List<Column> columns = List.of();
  private int[] widths = {};
  private boolean printedBefore;

  TablePrinter(Writer out) {
    this.out = out;
  }

  @Override
  public void begin(List<Column> resultColumns) {
    columns = resultColumns;
    held.clear();
    held.add(columns.stream().map(column -> Cells.escapeControls(column.name())).toList());
  }

  @Override
  public void row(Vector[] values, int row) throws IOException {
    List<String> cells = Stream.of(values).map(column -> Cells.text(column, row)).toList();
    if (held.isEmpty()) {
      print(cells);
    } else if (held.add(cells) && held.size() > ROWS_MEASURED) {
      release();
    }
  }

  @Override
  public void end(Activity activity) throws IOException {
    if (!held.isEmpty()) {
      release();
    }
  }

  private void release() throws IOException {
    widths =
        IntStream.range(0, columns.size())
            .map(
                column ->
                    held.stream()
                        .mapToInt(cells -> Math.min(WIDEST_PADDING, Cells.width(cells.get(column))))
                        .max()
                        .orElse(0))
            .toArray();
    out.write(printedBefore ? System.lineSeparator() : "");
    printedBefore = true;
    held.add(1, IntStream.of(widths).mapToObj("-"::repeat).toList());
    for (List<String> cells : held) {
      print(cells);
    }
    held.clear();
  }

  private void print(List<String> cells) throws IOException {
    for (int column = 0; column < cells.size(); column++) {
      String padding = " ".repeat(Math.max(0, widths[column] - Cells.width(cells.get(column))));
      boolean last = column == cells.size() - 1;
      out.write(
          columns.get(column).type().isNumeric()
              ? padding + cells.get(column)
              : cells.get(column) + (last ? "" : padding));
      out.write(last ? System.lineSeparator() : "  ");
    }
  }
}
