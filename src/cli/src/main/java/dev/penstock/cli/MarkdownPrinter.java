package dev.penstock.cli;

import static java.util.stream.Collectors.joining;

import dev.penstock.api.Column;
import dev.penstock.api.Vector;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A Markdown table in which every value stays text: no link, image or tag can be made of one. */
final class MarkdownPrinter implements Printer.ByRow {
  // An underscore inside a word, as in sc_status, means nothing to Markdown.
  private static final Pattern MARKUP =
      Pattern.compile("[\\\\`*\\[\\]<>|&~]|(?<![\\p{L}\\d])_|_(?![\\p{L}\\d])");

  private final Writer out;
  private boolean printedBefore;

  MarkdownPrinter(Writer out) {
    this.out = out;
  }

  @Override
  public void begin(List<Column> columns) throws IOException {
    out.write(printedBefore ? System.lineSeparator() : "");
    printedBefore = true;
    print(columns.stream().map(column -> escape(Cells.escapeControls(column.name()))));
    print(columns.stream().map(column -> column.type().isNumeric() ? "---:" : "---"));
  }

  @Override
  public void row(Vector[] values, int row) throws IOException {
    print(Stream.of(values).map(column -> escape(Cells.text(column, row))));
  }

  private static String escape(String text) {
    return MARKUP.matcher(text).replaceAll("\\\\$0");
  }

  private void print(Stream<String> cells) throws IOException {
    out.write(cells.collect(joining(" | ", "| ", " |" + System.lineSeparator())));
  }
}
