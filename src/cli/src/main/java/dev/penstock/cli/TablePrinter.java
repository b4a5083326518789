package dev.penstock.cli;

import dev.penstock.api.Column;
import dev.penstock.api.Vector;
import dev.penstock.engine.run.Activity;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** Aligned columns. Widths come from the first rows, so that a long result still streams. */
final class TablePrinter implements Printer.ByRow {
  private static final int ROWS_MEASURED = 1000;

  /** One long value should not push every other row's later columns off the screen. */
  private static final int WIDEST_PADDING = 120;

  private final Writer out;
  private final OptionalInt screenWidth;
  private final List<List<String>> held = new ArrayList<>();
  private List<Column> columns = List.of();
  private int[] widths = {};
  private int spareWidth;
  private boolean printedBefore;
  private boolean cutText;

  /** Prints every value whole. */
  TablePrinter(Writer out) {
    this(out, OptionalInt.empty());
  }

  /** Fits the table to a screen, if its width is given. */
  TablePrinter(Writer out, OptionalInt screenWidth) {
    this.out = out;
    this.screenWidth = screenWidth;
  }

  @Override
  public void begin(List<Column> resultColumns) {
    columns = resultColumns;
    cutText = false;
    held.clear();
    held.add(columns.stream().map(column -> Cells.escapeControls(column.name())).toList());
  }

  @Override
  public void row(Vector[] values, int row) throws IOException {
    List<String> cells = new ArrayList<>(values.length);
    for (int column = 0; column < values.length; column++) {
      String text = Cells.text(values[column], row);
      // No more is held than could be shown, but enough to tell later that it has to be cut.
      cells.add(mayCut(column) ? Cells.cut(text, screenWidth.getAsInt() + 2) : text);
    }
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

  @Override
  public Optional<String> omission() {
    int leftOut = columns.size() - widths.length;
    String what =
        leftOut == 0
            ? "Text is cut at …"
            : leftOut + (leftOut == 1 ? " more column does" : " more columns do") + " not fit";
    return Optional.of(what + "; .format record shows everything.")
        .filter(any -> leftOut > 0 || cutText);
  }

  private boolean mayCut(int column) {
    return screenWidth.isPresent() && TableLayout.mayCut(columns.get(column));
  }

  private void release() throws IOException {
    IntStream full =
        IntStream.range(0, columns.size())
            .map(
                column ->
                    held.stream()
                        .mapToInt(cells -> Cells.width(cells.get(column)))
                        .max()
                        .orElse(0));
    if (screenWidth.isPresent()) {
      widths = TableLayout.fit(columns, full.toArray(), screenWidth.getAsInt());
      int used = IntStream.of(widths).sum() + TableLayout.GAP.length() * (widths.length - 1);
      spareWidth = Math.max(0, screenWidth.getAsInt() - used);
    } else {
      widths = full.map(width -> Math.min(WIDEST_PADDING, width)).toArray();
    }
    out.write(printedBefore ? System.lineSeparator() : "");
    printedBefore = true;
    held.add(1, IntStream.of(widths).mapToObj("-"::repeat).toList());
    for (List<String> cells : held) {
      print(cells);
    }
    held.clear();
  }

  private void print(List<String> cells) throws IOException {
    // Rows past the measured ones may be wider, and can use the rest of the screen.
    int spare = spareWidth;
    for (int column = 0; column < widths.length; column++) {
      String whole = cells.get(column);
      String cell = mayCut(column) ? Cells.cut(whole, widths[column] + spare) : whole;
      cutText |= !cell.equals(whole);
      int unused = widths[column] - Cells.width(cell);
      spare = Math.max(0, spare + Math.min(0, unused));
      String padding = " ".repeat(Math.max(0, unused));
      boolean last = column == widths.length - 1;
      out.write(
          columns.get(column).type().isNumeric() ? padding + cell : cell + (last ? "" : padding));
      out.write(last ? System.lineSeparator() : TableLayout.GAP);
    }
  }
}
