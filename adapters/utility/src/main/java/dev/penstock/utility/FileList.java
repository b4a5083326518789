package dev.penstock.utility;

import dev.penstock.api.Binder;
import dev.penstock.api.Column;
import dev.penstock.api.Location;
import dev.penstock.api.Plugin;
import dev.penstock.api.Property;
import dev.penstock.api.Source;
import dev.penstock.api.SplitReader;
import dev.penstock.api.Type;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.LocalDateTime;
import java.time.ZoneOffset;

/** Lists files. Unlike the readers, it takes finding none as an answer. */
@Plugin(name = "files", local = true, doc = "Lists the files that match a glob.")
public record FileList(@Property(doc = "a glob, a folder or a file") Location glob)
    implements Source {
  @Override
  public SplitReader bind(Binder binder) {
    Column path = binder.output("path", Type.VARCHAR);
    Column name = binder.output("name", Type.VARCHAR);
    Column size = binder.output("size", Type.BIGINT);
    Column modified = binder.output("modified", Type.TIMESTAMP);
    return (split, out, task) -> {
      for (Path file : glob.filesIfAny()) {
        BasicFileAttributes facts;
        try {
          facts = Files.readAttributes(file, BasicFileAttributes.class);
        } catch (NoSuchFileException movedAway) {
          continue;
        } catch (IOException e) {
          throw Location.unreadable(file, e);
        }
        out.set(path, file.toString())
            .set(name, String.valueOf(file.getFileName()))
            .set(size, facts.size())
            .set(
                modified,
                LocalDateTime.ofInstant(facts.lastModifiedTime().toInstant(), ZoneOffset.UTC))
            .endRow();
      }
    };
  }
}
