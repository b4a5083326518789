package dev.penstock.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.penstock.api.Batch;
import dev.penstock.api.Column;
import dev.penstock.api.Loader;
import dev.penstock.api.Location;
import dev.penstock.api.Task;
import dev.penstock.api.Vector;
import dev.penstock.api.files.FileLoader;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.util.List;

/** The content of a JSON file: an object on each line, in one array or bare. */
final class JsonOutput implements FileLoader.Content {

  private final JsonRowWriter writer;
  private final List<Column> columns;
  private final boolean isArray;

  private boolean begun;

  private JsonOutput(OutputStream out, List<Column> columns, boolean isArray) throws IOException {
    this.writer = new JsonRowWriter(new OutputStreamWriter(out, UTF_8), columns, true);
    this.columns = columns;
    this.isArray = isArray;
  }

  static Loader lines(Location path, List<Column> columns) {
    return new FileLoader(path, (out, task) -> new JsonOutput(out, columns, false));
  }

  static Loader array(Location path, List<Column> columns) {
    return new FileLoader(path, (out, task) -> new JsonOutput(out, columns, true));
  }

  @Override
  public void write(Batch batch, Task task) throws IOException {
    Vector[] values = columns.stream().map(batch::vector).toArray(Vector[]::new);
    for (int row = 0; row < batch.size(); row++) {

      if (isArray) {
        writer.punctuate(begun ? ",\n" : "[\n");
        writer.object(values, row);
      } else {
        writer.line(values, row);
      }
      begun = true;
    }
  }

  @Override
  public void end(Task task) throws IOException {
    if (isArray) {
      writer.punctuate(begun ? "\n]\n" : "[]\n");
    }
    writer.flush();
  }
}
