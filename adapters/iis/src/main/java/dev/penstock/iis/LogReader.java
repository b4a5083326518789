package dev.penstock.iis;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.Column;
import dev.penstock.api.Condition;
import dev.penstock.api.ErrorCode;
import dev.penstock.api.Pushdown;
import dev.penstock.api.Rows;
import dev.penstock.api.Split;
import dev.penstock.api.SplitReader;
import dev.penstock.api.Task;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Cuts logs into splits and reads them. A line belongs to the split in which it begins. */
final class LogReader implements SplitReader {
  private static final int USUAL_LINE_BYTES = 200;
  private static final int CATCH_UP_BYTES = 1 << 20;
  private static final long MOST_SPLITS_PER_FILE = 1 << 20;

  private final IisLog source;
  private final List<Column> columns;
  private final List<Condition> conditions;
  private final Block block = new Block();
  private final LineIndex lines = new LineIndex();
  private final Sections sections = new Sections();
  private @Nullable RowEmitter emitter;

  LogReader(IisLog source, List<Column> columns, List<Condition> conditions) {
    this.source = source;
    this.columns = columns;
    this.conditions = conditions;
  }

  @Override
  public Pushdown accepts(Condition condition) {
    return Pushdown.EXACT;
  }

  @Override
  public OptionalLong estimatedRows() {
    return OptionalLong.of(
        source.files().stream().mapToLong(path -> path.toFile().length()).sum() / USUAL_LINE_BYTES);
  }

  @Override
  public List<Split> splits(Task task) {
    task.shared(Relay.class, Relay::new).expectEverySplit();
    List<Split> splits = new ArrayList<>();
    for (Path path : RowFilter.filesThatCanMatch(source.files(), conditions)) {
      task.checkCancelled();
      try {
        long size = Files.size(path);
        long step = size <= source.splitBytes() || isSeekable(path) ? source.splitBytes() : size;
        if (size / step > MOST_SPLITS_PER_FILE) {
          throw IisErrors.PAST_LIMIT.error(
              path + " would make more than " + MOST_SPLITS_PER_FILE + " splits.",
              "Give a larger split_bytes.");
        }
        for (long start = 0; start < size; start += step) {
          splits.add(new Split(path.toString(), start, Math.min(size, start + step)));
        }
      } catch (IOException e) {
        throw LogFile.failure(path, e);
      }
    }
    return splits;
  }

  @Override
  public void read(Split split, Rows out, Task task) throws InterruptedException {
    if (emitter == null) {
      emitter =
          new RowEmitter(new Decoders(source, columns, task), new RowFilter(columns, conditions));
    }
    Path path = Path.of(split.location());
    out.from(split.location());
    try (LogFile file = LogFile.open(path, source.encoding())) {
      if (file.isSeekable()) {
        loadSplit(file, split, task);
        emit(file, out, task);
      } else if (split.start() == 0) {
        readThrough(file, out, task);
      } else {
        throw changed(file);
      }
    } catch (IOException e) {
      throw LogFile.failure(path, e);
    }
  }

  private boolean isSeekable(Path path) throws IOException {
    try (LogFile file = LogFile.open(path, source.encoding())) {
      return file.isSeekable();
    }
  }

  /** The costly part comes before the wait, so threads queue only for the directives. */
  private void loadSplit(LogFile file, Split split, Task task)
      throws IOException, InterruptedException {
    Relay relay = task.shared(Relay.class, Relay::new);
    Optional<Bearings> after = Optional.empty();
    relay.claim(split);
    try {
      if (file.size() < split.end()) {
        throw changed(file);
      }
      load(file, split.start(), split.end());
      Optional<Bearings> passed =
          split.start() == 0 ? Optional.of(Bearings.START) : relay.receive(split, task);
      Bearings before = passed.isPresent() ? passed.get() : catchUp(file, split, task);
      after = Optional.of(sections.divide(file, lines, before));
    } finally {
      relay.pass(split, after);
    }
  }

  /** Finds a split's bearings by reading all that comes before it, then loads it again. */
  private Bearings catchUp(LogFile file, Split split, Task task) throws IOException {
    Bearings bearings = Bearings.START;
    for (long start = 0; start < split.start(); start += CATCH_UP_BYTES) {
      task.checkCancelled();
      load(file, start, Math.min(split.start(), start + CATCH_UP_BYTES));
      bearings = sections.divide(file, lines, bearings);
    }
    load(file, split.start(), split.end());
    return bearings;
  }

  private void load(LogFile file, long start, long end) throws IOException {
    block.load(file, start, end);
    lines.index(block);
  }

  private void readThrough(LogFile file, Rows out, Task task) throws IOException {
    Bearings bearings = Bearings.START;
    block.open(file.text());
    while (block.next(source.splitBytes())) {
      task.checkCancelled();
      lines.index(block);
      bearings = sections.divide(file, lines, bearings);
      emit(file, out, task);
    }
  }

  private void emit(LogFile file, Rows out, Task task) {
    task.hold(block.bytes().length + lines.retainedBytes());
    for (Sections.Section section : sections.list()) {
      requireNonNull(emitter).emit(new Run(file, lines, sections, section), out, task);
    }
  }

  private static RuntimeException changed(LogFile file) {
    return ErrorCode.FILE_UNREADABLE.error(
        file.name() + " was cut short or replaced while it was being read.",
        "Run the statement again.");
  }
}
