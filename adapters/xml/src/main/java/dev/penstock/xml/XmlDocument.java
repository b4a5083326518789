package dev.penstock.xml;

import dev.penstock.api.AsyncTransform;
import dev.penstock.api.Batch;
import dev.penstock.api.Binder;
import dev.penstock.api.Column;
import dev.penstock.api.Plugin;
import dev.penstock.api.Property;
import dev.penstock.api.Rows;
import dev.penstock.api.Stage;
import dev.penstock.api.Task;
import dev.penstock.api.Type;
import java.util.Optional;

/** Turns rows into the lines of a document. It is the model of an asynchronous transform. */
@Plugin(
    name = "xml_document",
    doc = "Turns rows into the lines of one XML document.",
    selfContained = true)
public record XmlDocument(
    @Property(doc = "the name of the outermost element", orElse = "rows") String root,
    @Property(doc = "the name of each row's element", orElse = "row") String row,
    @Property(doc = "the XSL or CSS file that a browser should show it with")
        Optional<String> stylesheet)
    implements AsyncTransform {
  @Override
  public Stage bind(Binder binder) {
    DocumentLines lines = new DocumentLines(root, row, stylesheet, binder.inputs(0));
    Column line = binder.output("line", Type.VARCHAR);
    return new Stage() {
      private boolean opened;

      @Override
      public void accept(int input, Batch batch, Rows out, Task task) {
        open(out);
        for (int index = 0; index < batch.size(); index++) {
          lines.of(batch, index).ifPresent(text -> out.set(line, text).endRow());
        }
      }

      @Override
      public void finish(int input, Rows out, Task task) {
        open(out);
        out.set(line, lines.closing()).endRow();
      }

      private void open(Rows out) {
        if (!opened) {
          opened = true;
          lines.opening().forEach(text -> out.set(line, text).endRow());
        }
      }
    };
  }
}
