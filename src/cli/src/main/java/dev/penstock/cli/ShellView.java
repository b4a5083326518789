package dev.penstock.cli;

import dev.penstock.api.Column;
import dev.penstock.api.Vector;
import dev.penstock.engine.run.Activity;
import dev.penstock.parser.ParsedStatement;
import dev.penstock.parser.Statement;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** How the shell shows results. Only those that go to a screen are limited and fitted. */
final class ShellView {
  private static final long DEFAULT_ROWS = 100;

  private final Terminal terminal;
  private final boolean exact;
  private Format format;
  private long mostRows;

  ShellView(Terminal terminal, Format format, boolean exact) {
    this.terminal = terminal;
    this.format = format;
    this.exact = exact;
    this.mostRows = terminal.outIsScreen() ? DEFAULT_ROWS : Long.MAX_VALUE;
  }

  /** Carries out .format, and gives its answer. */
  String setFormat(String name) {
    Optional<Format> named =
        Stream.of(Format.values()).filter(one -> one.name().equalsIgnoreCase(name)).findFirst();
    format = named.orElse(format);
    return (named.isPresent() ? "" : "Give .format one of table, record, csv, jsonl or markdown. ")
        + "The format is "
        + format.name().toLowerCase(Locale.ROOT)
        + ".";
  }

  /** Carries out .rows, and gives its answer. */
  String setMostRows(String count) {
    boolean valid = count.matches("(?i)all|[1-9]\\d{0,17}");
    if (valid) {
      mostRows = count.equalsIgnoreCase("all") ? Long.MAX_VALUE : Long.parseLong(count);
    }
    return (valid ? "" : "Give .rows a number above 0, or all. ")
        + (mostRows == Long.MAX_VALUE
            ? "Queries show all their rows."
            : String.format(Locale.ROOT, "Queries stop after row %,d.", mostRows));
  }

  /** The screen's width is 0 where it is not known. */
  Printer printerFor(ParsedStatement statement, int screenWidth) {
    Statement syntax = statement.syntax();
    boolean fitted =
        format == Format.TABLE
            && terminal.outIsScreen()
            && screenWidth > 0
            && !(syntax instanceof Statement.Explain);
    Printer printer =
        fitted
            ? new TablePrinter(terminal.out(), OptionalInt.of(screenWidth))
            : format.printer(terminal, exact);
    return new Shown(
        printer, terminal.out(), syntax instanceof Statement.Query ? mostRows : Long.MAX_VALUE);
  }

  /** Flushes each batch, so that a statement that fails leaves no rows behind for the next. */
  private record Shown(Printer printer, Writer out, long mostRows) implements Printer {
    @Override
    public void begin(List<Column> columns) throws IOException {
      printer.begin(columns);
      out.flush();
    }

    @Override
    public void rows(Vector[] values, int count) throws IOException {
      printer.rows(values, count);
      out.flush();
    }

    @Override
    public void end(Activity activity) throws IOException {
      printer.end(activity);
    }

    @Override
    public Optional<String> omission() {
      return printer.omission();
    }
  }
}
