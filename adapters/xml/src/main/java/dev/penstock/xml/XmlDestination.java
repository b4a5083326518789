package dev.penstock.xml;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.penstock.api.Batch;
import dev.penstock.api.Binder;
import dev.penstock.api.Destination;
import dev.penstock.api.Loader;
import dev.penstock.api.Location;
import dev.penstock.api.Plugin;
import dev.penstock.api.Property;
import dev.penstock.api.Task;
import dev.penstock.api.files.FileLoader;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;

/** Writes one XML document. */
@Plugin(
    name = "xml",
    doc = "Writes an XML document, with an element for each row.",
    extensions = ".xml")
public record XmlDestination(
    @Property(doc = "the file to write") Location path,
    @Property(doc = "the name of the outermost element", orElse = "rows") String root,
    @Property(doc = "the name of each row's element", orElse = "row") String row,
    @Property(doc = "the XSL or CSS file that a browser should show it with")
        Optional<String> stylesheet)
    implements Destination {
  @Override
  public Loader bind(Binder binder) {
    DocumentLines lines = new DocumentLines(root, row, stylesheet, binder.inputs(0));
    return new FileLoader(
        path,
        (out, run) -> {
          for (String line : lines.opening()) {
            writeLine(line, out);
          }
          return new FileLoader.Content() {
            @Override
            public void write(Batch batch, Task task) throws IOException {
              for (int index = 0; index < batch.size(); index++) {
                Optional<String> line = lines.of(batch, index);
                if (line.isPresent()) {
                  writeLine(line.get(), out);
                }
              }
            }

            @Override
            public void end(Task task) throws IOException {
              writeLine(lines.closing(), out);
            }
          };
        });
  }

  private static void writeLine(String line, OutputStream out) throws IOException {
    out.write(line.getBytes(UTF_8));
    out.write('\n');
  }
}
