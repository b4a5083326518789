package dev.penstock.cli;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.Column;
import dev.penstock.api.Vector;
import dev.penstock.engine.run.Activity;
import dev.penstock.json.JsonRowWriter;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A JSON object on each line, as COPY writes them. */
final class JsonLinesPrinter implements Printer.ByRow {
  private final Writer out;
  private @Nullable JsonRowWriter json;

  JsonLinesPrinter(Writer out) {
    this.out = out;
  }

  @Override
  public void begin(List<Column> columns) throws IOException {
    json = new JsonRowWriter(out, columns);
  }

  @Override
  public void row(Vector[] values, int row) throws IOException {
    requireNonNull(json).line(values, row);
  }

  @Override
  public void end(Activity activity) throws IOException {
    requireNonNull(json).flush();
  }
}
