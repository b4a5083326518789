package dev.penstock.iis;

import dev.penstock.api.Column;
import dev.penstock.api.Condition;
import dev.penstock.api.Split;
import dev.penstock.api.files.InputFile;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Lets a filter on time skip files. Names, directives and last lines do not bound the times in a
 * log that was joined or edited, so the only proof is to have read every line. This keeps the
 * {@link Findings} of such reads while the file is unchanged: in memory, and in {@link TimeNotes}
 * where there is a workspace.
 *
 * <p>There is one object for each run.
 */
final class KnownTimes {
  // A file system's clock may not tell apart two writes this close together.
  private static final Duration CLOCK_TICK = Duration.ofSeconds(2);
  private static final Map<String, TimeNotes.Note> KNOWN = new LinkedHashMap<>();

  private record Pending(String reading, TimeNotes.Note note, long bytesLeft) {}

  private final IisLog source;
  private final List<Column> columns;
  private final List<Condition> conditions;
  private final Set<String> decoded;
  private final Map<String, Pending> pending = new HashMap<>();

  private final Optional<TimeNotes> notes;

  KnownTimes(
      IisLog source, List<Column> columns, List<Condition> conditions, Optional<Path> notesFolder) {
    this.notes = notesFolder.map(TimeNotes::new);
    this.source = source;
    this.columns = columns;
    this.conditions = conditions;
    // Which fields make up other_fields depends on the other files of a statement.
    this.decoded =
        columns.stream()
            .map(Column::name)
            .filter(name -> !name.equals(LogColumns.OTHER_FIELDS))
            .collect(Collectors.toUnmodifiableSet());
  }

  static boolean areTested(List<Condition> conditions) {
    return conditions.stream().flatMap(Condition::columns).anyMatch(Findings::isTime);
  }

  /** The size of a file to read, or 0 if it is ruled out. Its splits must then be reported. */
  synchronized long bytesToRead(InputFile file) throws IOException {
    Instant now = Instant.now();
    Map<String, Object> attributes = attributesOf(file.path());
    String version = new TreeMap<>(attributes).toString();
    String reading = readingOf(file);
    if (recall(reading, version).anyMatch(known -> known.rulesOut(columns, conditions))) {
      return 0;
    }
    long size = file.size();
    if (attributes.get("lastModifiedTime") instanceof FileTime modified
        && modified.toInstant().isBefore(now.minus(CLOCK_TICK))) {
      pending.put(
          file.name(), new Pending(reading, new TimeNotes.Note(version, newFindings()), size));
    }
    return size;
  }

  Findings newFindings() {
    return new Findings(decoded);
  }

  /** Hears of a split that was read to its end. */
  synchronized void report(Split split, Findings findings) {
    Pending file = pending.remove(split.location());
    if (file == null || !findings.isFaultless()) {
      return;
    }
    Findings whole = file.note().findings();
    whole.addSplit(findings);
    long left = file.bytesLeft() - split.bytes();
    if (left > 0) {
      pending.put(split.location(), new Pending(file.reading(), file.note(), left));
    } else {
      recall(file.reading(), file.note().version()).forEach(whole::addRead);
      remember(file.reading(), file.note());
    }
  }

  /** On Unix, ctime moves even when a tool puts the time of modification back. */
  private static Map<String, Object> attributesOf(Path path) throws IOException {
    boolean unix = path.getFileSystem().supportedFileAttributeViews().contains("unix");
    return Map.copyOf(
        Files.readAttributes(
            path,
            unix ? "unix:size,lastModifiedTime,ctime,ino" : "size,lastModifiedTime,creationTime"));
  }

  /** Names a file, with the arguments that bear on its values. */
  private String readingOf(InputFile file) {
    return String.join(
        "\0",
        file.path().toAbsolutePath().toString(),
        file.entry(),
        source.encoding().map(Charset::name).orElse(""),
        source.timeZone().map(ZoneId::getId).orElse(""),
        source.dateOrder().map(DateOrder::name).orElse(""));
  }

  /** The notes on disk are opened only if those in memory do not settle the matter. */
  private Stream<Findings> recall(String reading, String version) {
    TimeNotes.Note inMemory;
    synchronized (KNOWN) {
      inMemory = KNOWN.get(reading);
    }
    return Stream.concat(
            Stream.ofNullable(inMemory),
            notes.stream().flatMap(kept -> kept.find(reading).stream()))
        .filter(note -> note.version().equals(version))
        .map(TimeNotes.Note::findings);
  }

  private void remember(String reading, TimeNotes.Note note) {
    synchronized (KNOWN) {
      TimeNotes.putLast(KNOWN, reading, note);
    }
    notes.ifPresent(kept -> kept.add(reading, note));
  }

  /** Keeps what this run has learnt for other processes. */
  synchronized void save() {
    notes.ifPresent(TimeNotes::save);
  }
}
