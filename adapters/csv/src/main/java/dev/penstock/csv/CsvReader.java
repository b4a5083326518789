package dev.penstock.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.penstock.api.Column;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Rows;
import dev.penstock.api.Split;
import dev.penstock.api.Task;
import dev.penstock.api.Type;
import dev.penstock.api.files.InputFile;
import dev.penstock.api.files.TextFileReader;
import dev.penstock.api.guess.DeclaredTypes;
import dev.penstock.api.resume.GrowingFiles;
import dev.penstock.api.resume.Unread;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Cuts files into splits, and reads the records that start in one. */
final class CsvReader implements TextFileReader {

  private final Csv options;
  private final List<Column> columns;
  private final OptionalLong estimatedRows;

  /** What the threads of a run know together. */
  private static final class Run {
    final Map<String, Table> dividedFiles = new ConcurrentHashMap<>();
    final AtomicBoolean toldOfTitle = new AtomicBoolean();
    final AtomicBoolean toldOfColumn = new AtomicBoolean();
  }

  /** The columns that planning knew of, if it did not see every file. */
  private record Planned(@Nullable Set<String> names) implements Serializable {}

  CsvReader(Csv options, List<Column> columns, OptionalLong estimatedRows) {
    this.options = options;
    this.columns = columns.stream().filter(Column::isUsed).toList();
    this.estimatedRows = estimatedRows;
  }

  @Override
  public OptionalLong estimatedRows() {
    return estimatedRows;
  }

  @Override
  public List<Split> splits(Task task) {
    InputFile.Check divisible = file -> CsvFile.of(file, options.encoding()).isDivisible();
    if (task.bookmark().isPresent()) {
      GrowingFiles growing = options.growingFiles();
      List<Split> splits = growing.splits(options.splitBytes(), divisible, task);
      if (!splits.isEmpty()) {
        task.shared(
            Planned.class, () -> new Planned(new Survey(options, growing.sample()).names()));
      }
      return splits;
    }
    List<InputFile> files = options.files();
    if (files.size() > Survey.MOST_FILES) {
      task.shared(Planned.class, () -> new Planned(new Survey(options, files).names()));
    }
    return InputFile.splits(files, options.splitBytes(), divisible, task);
  }

  @Override
  public void read(Split split, Rows out, Task task) throws InterruptedException {
    Optional<Unread> unread = GrowingFiles.unread(split, task);
    if (unread.isPresent()) {
      unread.get().read(() -> read(split, unread, out, task));
    } else {
      read(split, unread, out, task);
    }
  }

  private void read(Split split, Optional<Unread> unread, Rows out, Task task) {
    Run run = task.shared(Run.class, Run::new);
    InputFile input = unread.map(Unread::file).orElseGet(() -> InputFile.named(split.location()));
    Table table =
        split.start() > 0 || split.bytes() >= options.splitBytes()
            ? run.dividedFiles.computeIfAbsent(split.location(), name -> new Table(input, options))
            : new Table(input, options);
    if (table.layout.names().isEmpty()) {
      return;
    }
    if (split.start() == 0) {
      checkForNewColumns(table, run, task);
      tellOfTitle(table, run, task);
    }
    out.from(split.location());
    try {
      long end = table.file.isDivisible() ? split.end() : Long.MAX_VALUE;
      Position start =
          unread.isPresent() ? resume(table, unread.get(), split) : table.recordFrom(split.start());
      if (start.offset() >= end) {
        return;
      }
      try (InputStream in = table.file.open(start)) {
        RecordSplitter records =
            new RecordSplitter(in, split.location(), table.layout.dialect(), start);
        new RowEmitter(table, records, options, columns, out, task).emitUpTo(end);
        table.noteRecordFrom(end, records.end());
      }
    } catch (IOException e) {
      throw input.failure(e);
    }
  }

  /** The first record of a split, with no look at those that earlier loads took. */
  private static Position resume(Table table, Unread unread, Split split) throws IOException {
    long offset = table.file.charset().equals(UTF_8) ? unread.start() : unread.startInUtf8();
    if (offset > table.layout.data().offset()) {
      table.noteRecordFrom(offset, new Position(offset, unread.linesBefore() + 1));
    }
    return table.recordFrom(split.start() == unread.start() ? offset : split.start());
  }

  /** A statement that takes every column would lose one that planning did not see. */
  private void checkForNewColumns(Table table, Run run, Task task) {
    Set<String> planned = task.shared(Planned.class, () -> new Planned(null)).names();
    for (String name : table.layout.names()) {
      if (planned == null
          || planned.contains(name)
          || columns.stream().anyMatch(column -> column.name().equalsIgnoreCase(name))) {
        continue;
      }
      PenstockException problem =
          CsvErrors.NEW_COLUMN.error(
              table.file.name()
                  + " has a column "
                  + PenstockException.quote(name)
                  + " that is in none of the "
                  + Survey.MOST_FILES
                  + " files that planning looked at.",
              "Declare it, as in " + DeclaredTypes.example(name, Type.VARCHAR) + ".");
      if (columns.size() >= planned.size()) {
        throw problem;
      }
      if (!run.toldOfColumn.getAndSet(true)) {
        task.warn(CsvErrors.NEW_COLUMN, problem.problem() + " " + problem.wayOut());
      }
    }
  }

  private static void tellOfTitle(Table table, Run run, Task task) {
    long lines = table.layout.titleLines();
    if (lines > 0 && !run.toldOfTitle.getAndSet(true)) {
      task.warn(
          CsvErrors.TITLE_SKIPPED,
          table.file.name()
              + " has "
              + (lines == 1 ? "1 line" : lines + " lines")
              + " above its header, taken for a title. To say where the table starts, give skip.");
    }
  }
}
