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

/** Writes an object on each line. */
@Plugin(
    name = "jsonl",
    doc = "Writes a JSON object on each line.",
    extensions = {".jsonl", ".ndjson"})
public record JsonLinesDestination(@Property(doc = "the file to write") Location path)
    implements Destination {
  @Override
  public Loader bind(Binder binder) {
    List<Column> columns = binder.inputs(0);
    return new FileLoader(
        path,
        (out, run) -> {
          JsonRowWriter writer = new JsonRowWriter(new OutputStreamWriter(out, UTF_8), columns);
          return new FileLoader.Content() {
            @Override
            public void write(Batch batch, Task task) throws IOException {
              Vector[] values = columns.stream().map(batch::vector).toArray(Vector[]::new);
              for (int row = 0; row < batch.size(); row++) {
                writer.line(values, row);
              }
            }

            @Override
            public void end(Task task) throws IOException {
              writer.flush();
            }
          };
        });
  }
}
