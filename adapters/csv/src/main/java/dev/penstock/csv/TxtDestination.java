package dev.penstock.csv;

import dev.penstock.api.Batch;
import dev.penstock.api.Binder;
import dev.penstock.api.Column;
import dev.penstock.api.Destination;
import dev.penstock.api.ErrorCode;
import dev.penstock.api.Loader;
import dev.penstock.api.Location;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Plugin;
import dev.penstock.api.Property;
import dev.penstock.api.Task;
import dev.penstock.api.ValueText;
import dev.penstock.api.Vector;
import dev.penstock.api.files.FileLoader;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.Charset;
import java.util.List;

/** Writes one column, a line for each row, as it is. */
@Plugin(name = "txt", doc = "Writes one column as lines of plain text.", extensions = ".txt")
public record TxtDestination(
    @Property(doc = "the file to write") Location path,
    @Property(doc = "the file's encoding", orElse = "utf-8") Charset encoding,
    @Property(doc = "whether a byte-order mark comes first", orElse = "false") boolean bom,
    @Property(doc = "whether lines end as on Windows", orElse = "false") boolean crlf)
    implements Destination {

  @Override
  public Loader bind(Binder binder) {
    List<Column> columns = binder.inputs(0);
    if (columns.size() != 1) {
      throw ErrorCode.BAD_ARGUMENT.error(
          "a text file takes one column, and the query has " + columns.size() + ".",
          "Join them with ||, or write a table with the option (format tsv).");
    }
    OutputText text = new OutputText(encoding, bom);
    return new FileLoader(
        path,
        (stream, task) -> new Lines(text.open(stream), text, columns.get(0), crlf ? "\r\n" : "\n"));
  }

  private record Lines(Writer out, OutputText encoding, Column column, String lineEnd)
      implements FileLoader.Content {
    @Override
    public void write(Batch batch, Task task) throws IOException {
      Vector values = batch.vector(column);
      for (int row = 0; row < batch.size(); row++) {
        String line = values.isNull(row) ? "" : ValueText.of(values, row);
        PenstockException refusal =
            line.contains("\n") || line.contains("\r")
                ? CsvErrors.LINE_END.error(
                    "a value holds a line end, and would be read back as several rows.",
                    "Take the line end out with replace, or write a .csv file.")
                : encoding.refusal(line);
        if (refusal == null) {
          out.write(line);
          out.write(lineEnd);
        } else {
          batch.reject(row, column.name(), refusal);
        }
      }
    }

    @Override
    public void end(Task task) throws IOException {
      out.close();
    }
  }
}
