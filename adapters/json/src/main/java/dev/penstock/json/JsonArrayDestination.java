package dev.penstock.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.penstock.api.Batch;
import dev.penstock.api.Binder;
import dev.penstock.api.Column;
import dev.penstock.api.Destination;
import dev.penstock.api.FileLoader;
import dev.penstock.api.Loader;
import dev.penstock.api.Location;
import dev.penstock.api.Plugin;
import dev.penstock.api.Property;
import dev.penstock.api.Task;
import dev.penstock.api.Vector;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.util.List;

/** Writes one array, with an object on each line. */
@Plugin(name = "json", doc = "Writes a JSON array of objects.", extensions = ".json")
public record JsonArrayDestination(@Property(doc = "the file to write") Location path)
    implements Destination {
  @Override
  public Loader bind(Binder binder) {
    List<Column> columns = binder.inputs(0);
    return new FileLoader(
        path,
        (out, task) ->
            new Elements(new JsonRowWriter(new OutputStreamWriter(out, UTF_8), columns), columns));
  }

  private static final class Elements implements FileLoader.Content {
    private final JsonRowWriter writer;
    private final List<Column> columns;
    private boolean begun;

    Elements(JsonRowWriter writer, List<Column> columns) {
      this.writer = writer;
      this.columns = columns;
    }

    @Override
    public void write(Batch batch, Task task) throws IOException {
      Vector[] values = columns.stream().map(batch::vector).toArray(Vector[]::new);
      for (int row = 0; row < batch.size(); row++) {
        writer.punctuate(begun ? ",\n" : "[\n");
        begun = true;
        writer.object(values, row);
      }
    }

    @Override
    public void end(Task task) throws IOException {
      writer.punctuate(begun ? "\n]\n" : "[]\n");
      writer.flush();
    }
  }
}
