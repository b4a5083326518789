package dev.penstock.tasks;

import dev.penstock.api.Location;
import dev.penstock.api.Plugin;
import dev.penstock.api.Procedure;
import dev.penstock.api.Property;
import dev.penstock.api.Task;
import dev.penstock.api.files.NamedFiles;
import java.io.IOException;
import java.nio.file.Files;

/** Moves files. At any moment each is whole in one of its two places, or in both. */
@Plugin(name = "move_file", doc = "Moves or renames a file, or moves the files of a glob.")
public record MoveFile(
    @Property(doc = "a file or a glob") Location source,
    @Property(doc = Transfer.TARGET) Location target,
    @Property(doc = Transfer.OVERWRITE, orElse = "false") boolean overwrite)
    implements Procedure {
  @Override
  public void call(Task task) throws IOException {
    NamedFiles found = NamedFiles.of(source);
    if (found.files().isEmpty() && !found.isGlob()) {
      if (!task.isRepeat()
          || !Files.exists(Transfer.destination(NamedFiles.pathOf(source), target))) {
        throw found.notFound("");
      }
      task.log(source + " was moved before the run was interrupted.");
      return;
    }
    for (Transfer transfer : Transfer.plan(found, target, overwrite, task)) {
      transfer.move(task);
      task.log("Moved " + transfer + ".");
    }
  }
}
