package dev.penstock.iis;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.Column;
import dev.penstock.api.Condition;
import dev.penstock.api.ErrorCode;
import dev.penstock.api.Pushdown;
import dev.penstock.api.Rows;
import dev.penstock.api.Split;
import dev.penstock.api.Task;
import dev.penstock.api.files.InputFile;
import dev.penstock.api.files.TextFileReader;
import dev.penstock.api.resume.GrowingFiles;
import dev.penstock.api.resume.Unread;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Cuts logs into splits and reads them. A line belongs to the split in which it begins. */
final class LogReader implements TextFileReader {
  private static final int USUAL_LINE_BYTES = 200;
  private static final int CATCH_UP_BYTES = 1 << 20;
  private static final long MOST_SPLITS_PER_FILE = 1 << 20;

  private final IisLog source;
  private final List<InputFile> planned;
  private final List<Column> columns;
  private final List<Condition> conditions;
  private final Block block = new Block();
  private final LineIndex lines = new LineIndex();
  private final Sections sections = new Sections();
  private final Cells cells = new Cells();
  private @Nullable RowEmitter emitter;
  private @Nullable LogFile last;
  private Optional<KnownTimes> knownTimes = Optional.empty();
  private OptionalLong estimate = OptionalLong.empty();

  /** The planned files are those that planning found. A run looks for its own. */
  LogReader(
      IisLog source, List<InputFile> planned, List<Column> columns, List<Condition> conditions) {
    this.source = source;
    this.planned = planned;
    this.columns = columns;
    this.conditions = conditions;
  }

  @Override
  public Pushdown accepts(Condition condition) {
    return Pushdown.EXACT;
  }

  @Override
  public OptionalLong estimatedRows() {
    if (estimate.isEmpty()) {
      double usualSize =
          FieldSurvey.sample(planned).stream().mapToLong(LogReader::size).average().orElse(0);
      estimate = OptionalLong.of((long) (usualSize * planned.size() / USUAL_LINE_BYTES));
    }
    return estimate;
  }

  @Override
  public List<Split> splits(Task task) {
    task.shared(Relay.class, Relay::new).expectEverySplit();
    if (task.bookmark().isPresent()) {
      return source.growingFiles().splits(source.splitBytes(), this::isSeekable, task);
    }
    Optional<KnownTimes> times = knownTimes(task);
    List<Split> splits = new ArrayList<>();
    for (InputFile input : RowFilter.filesThatCanMatch(source.files(), conditions)) {
      task.checkCancelled();
      try {
        long size = times.isPresent() ? times.get().bytesToRead(input) : input.size();
        long step = size <= source.splitBytes() || isSeekable(input) ? source.splitBytes() : size;
        if (size / step > MOST_SPLITS_PER_FILE) {
          throw IisErrors.PAST_LIMIT.error(
              input.name() + " would make more than " + MOST_SPLITS_PER_FILE + " splits.",
              "Give a larger split_bytes.");
        }
        for (long start = 0; start < size; start += step) {
          splits.add(new Split(input.name(), start, Math.min(size, start + step)));
        }
      } catch (IOException e) {
        throw input.failure(e);
      }
    }
    return splits;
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

  private void read(Split split, Optional<Unread> unread, Rows out, Task task)
      throws InterruptedException {
    if (emitter == null) {
      emitter =
          new RowEmitter(new Decoders(source, columns, task), new RowFilter(columns, conditions));
    }
    Optional<KnownTimes> times = knownTimes(task);
    Findings findings = times.map(KnownTimes::newFindings).orElseGet(() -> new Findings(Set.of()));
    LogFile same = last != null && last.name().equals(split.location()) ? last : null;
    InputFile input =
        same != null
            ? same.input()
            : unread.map(Unread::file).orElseGet(() -> InputFile.named(split.location()));
    long start = unread.map(Unread::start).orElse(0L);
    out.from(split.location());
    try (LogFile file = same != null ? same.reopen() : LogFile.open(input, source.encoding())) {
      if (file.isSeekable()) {
        last = file;
        loadSplit(file, split, split.start() == start, task);
        emit(file, findings, out, task);
      } else if (split.start() == start) {
        long from = start > 0 && file.isRecoded() ? unread.orElseThrow().startInUtf8() : start;
        readThrough(file, from, findings, out, task);
      } else {
        throw changed(file);
      }
    } catch (IOException e) {
      throw input.failure(e);
    }
    times.ifPresent(known -> known.report(split, findings));
  }

  private Optional<KnownTimes> knownTimes(Task task) {
    if (knownTimes.isEmpty() && KnownTimes.areTested(conditions)) {
      knownTimes =
          Optional.of(
              task.shared(
                  KnownTimes.class,
                  () -> new KnownTimes(source, columns, conditions, task.notesFolder())));
    }
    return knownTimes;
  }

  @Override
  public void release() {
    knownTimes.ifPresent(KnownTimes::save);
  }

  private static long size(InputFile input) {
    try {
      return input.size();
    } catch (IOException e) {
      throw input.failure(e);
    }
  }

  private boolean isSeekable(InputFile input) throws IOException {
    try (LogFile file = LogFile.open(input, source.encoding())) {
      return file.isSeekable();
    }
  }

  /** The costly part comes before the wait, so threads queue only for the directives. */
  private void loadSplit(LogFile file, Split split, boolean isFirst, Task task)
      throws IOException, InterruptedException {
    Relay relay = task.shared(Relay.class, Relay::new);
    Optional<Bearings> after = Optional.empty();
    relay.claim(split);
    try {

      load(file, split.start(), split.end());
      Optional<Bearings> passed =
          split.start() == 0
              ? Optional.of(Bearings.START)
              : isFirst ? Optional.empty() : relay.receive(split, task);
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
    if (!block.load(file, start, end)) {
      throw changed(file);
    }
    lines.index(block);
  }

  /** Before {@code from}, only the directives count. */
  private void readThrough(LogFile file, long from, Findings findings, Rows out, Task task)
      throws IOException {
    Bearings bearings = Bearings.START;
    block.open(file.text());
    for (long left = from;
        left > 0 && block.next((int) Math.min(left, CATCH_UP_BYTES));
        left -= block.end()) {
      task.checkCancelled();
      lines.index(block);
      bearings = sections.divide(file, lines, bearings);
    }
    while (block.next(source.splitBytes())) {
      task.checkCancelled();
      lines.index(block);
      bearings = sections.divide(file, lines, bearings);
      emit(file, findings, out, task);
    }
  }

  private void emit(LogFile file, Findings findings, Rows out, Task task) {
    task.hold(block.bytes().length + lines.retainedBytes() + cells.retainedBytes());
    findings.seeText(lines.isAscii());
    for (Sections.Section section : sections.list()) {
      requireNonNull(emitter)
          .emit(new Run(file, lines, sections, section, cells), findings, out, task);
    }
  }

  private static RuntimeException changed(LogFile file) {
    return ErrorCode.FILE_UNREADABLE.error(
        file.name() + " was cut short or replaced while it was being read.",
        "Run the statement again.");
  }
}
