package dev.penstock.json;

import dev.penstock.api.Column;
import dev.penstock.api.Rows;
import dev.penstock.api.Split;
import dev.penstock.api.Task;
import dev.penstock.api.files.InputFile;
import dev.penstock.api.files.TextFileReader;
import dev.penstock.api.records.RecordEmitter;
import dev.penstock.api.records.Survey;
import dev.penstock.api.resume.GrowingFiles;
import dev.penstock.api.resume.Unread;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Cuts plain files of JSON lines into splits, and takes any other file as one. */
final class JsonReader implements TextFileReader {
  private final JsonSource source;
  private final List<Column> columns;
  private final Supplier<Survey> survey;

  JsonReader(JsonSource source, List<Column> columns, Supplier<Survey> survey) {
    this.source = source;
    this.columns = columns;
    this.survey = survey;
  }

  @Override
  public List<Split> splits(Task task) {
    InputFile.Check divisible = file -> new JsonFile(source, file).isDivisible();
    if (task.bookmark().isPresent()) {
      return source.growingFiles().splits(source.splitBytes(), divisible, task);
    }
    task.shared(Survey.class, survey).warnOfAbsentColumns(task);
    return InputFile.splits(source.files(), source.splitBytes(), divisible, task);
  }

  @Override
  public void read(Split split, Rows out, Task task) throws InterruptedException {
    Optional<Unread> unread = GrowingFiles.unread(split, task);
    InputFile file = unread.map(Unread::file).orElseGet(() -> InputFile.named(split.location()));
    RecordEmitter rows =
        new RecordEmitter(task.shared(Survey.class, survey), columns, file.name(), out, task);
    JsonFile json = new JsonFile(source, file);
    try {
      LineCounts counts = task.shared(LineCounts.class, LineCounts::new);
      if (unread.isPresent()) {
        unread.get().read(() -> json.readUnread(unread.get(), split, counts, rows));
      } else if (split.start() > 0 || json.isDivisible()) {
        json.readLines(split, counts, rows);
      } else {
        json.read(rows);
      }
    } catch (IOException e) {
      throw file.failure(e);
    }
    rows.flush();
  }
}
