package dev.penstock.tasks;

import dev.penstock.api.Location;
import dev.penstock.api.OutputFile;
import dev.penstock.api.Plugin;
import dev.penstock.api.Procedure;
import dev.penstock.api.Property;
import dev.penstock.api.Task;
import dev.penstock.api.files.NamedFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Deletes files, and never a folder. */
@Plugin(name = "delete_file", doc = "Deletes a file, or the files of a glob.")
public record DeleteFile(
    @Property(doc = "a file or a glob") Location path,
    @Property(doc = "whether a file that is not there is no error", orElse = "false")
        boolean ifExists)
    implements Procedure {
  @Override
  public void call(Task task) {
    NamedFiles found = NamedFiles.of(path);
    if (found.files().isEmpty()) {
      if (!found.isGlob() && !ifExists && !task.isRepeat()) {
        throw found.notFound("If it need not be there, add if_exists => true.");
      }
      task.log("No file matches " + path + ".");
    }
    for (Path file : found.files()) {
      task.checkCancelled();
      delete(file);
      task.log("Deleted " + file + ".");
    }
  }

  static void delete(Path file) {
    try {
      Files.deleteIfExists(file);
    } catch (IOException e) {
      throw Transfer.cannot("delete " + file, e);
    }
    OutputFile.syncFolderOf(file);
  }
}
