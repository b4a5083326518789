package dev.penstock.tasks;

import dev.penstock.api.Location;
import dev.penstock.api.Plugin;
import dev.penstock.api.Procedure;
import dev.penstock.api.Property;
import dev.penstock.api.Task;
import dev.penstock.api.files.NamedFiles;
import java.io.IOException;

/** Copies files. Each copy appears whole, or not at all. */
@Plugin(name = "copy_file", doc = "Copies a file, or the files of a glob.")
public record CopyFile(
    @Property(doc = "a file or a glob") Location source,
    @Property(doc = Transfer.TARGET) Location target,
    @Property(doc = Transfer.OVERWRITE, orElse = "false") boolean overwrite)
    implements Procedure {
  @Override
  public void call(Task task) throws IOException {
    NamedFiles found = NamedFiles.of(source);
    if (found.files().isEmpty() && !found.isGlob()) {
      throw found.notFound("");
    }
    for (Transfer transfer : Transfer.plan(found, target, overwrite, task)) {
      transfer.copy(task);
      task.log("Copied " + transfer + ".");
    }
  }
}
