package dev.penstock.iis;

import dev.penstock.api.Column;
import dev.penstock.api.Condition;
import dev.penstock.api.InputFile;
import dev.penstock.api.Split;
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
import java.util.stream.Collectors;

/**
 * Lets a filter on time skip files. Names, directives and last lines do not bound the times in a
 * log that was joined or edited, so the only proof is to have read every line. This keeps the
 * {@link Findings} of such reads for as long as the process lives and the file is unchanged.
 *
 * <p>There is one object for each run.
 */
final class KnownTimes {
  private static final int MOST_FILES = 50_000;
  // A file system's clock may not tell apart two writes this close together.
  private static final Duration CLOCK_TICK = Duration.ofSeconds(2);
  private static final Map<Reading, Known> KNOWN = new LinkedHashMap<>();

  /** A file, with the arguments that bear on its values. */
  private record Reading(
      InputFile file,
      Optional<Charset> encoding,
      Optional<ZoneId> zone,
      Optional<DateOrder> order) {}

  private record Known(Map<String, Object> version, Findings findings) {}

  private record Pending(Reading reading, Known known, long bytesLeft) {}

  private final IisLog source;
  private final List<Column> columns;
  private final List<Condition> conditions;
  private final Set<String> decoded;
  private final Map<String, Pending> pending = new HashMap<>();

  KnownTimes(IisLog source, List<Column> columns, List<Condition> conditions) {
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
    Map<String, Object> version = versionOf(file.path());
    Reading reading = new Reading(file, source.encoding(), source.timeZone(), source.dateOrder());
    if (recall(reading, version).filter(known -> known.rulesOut(columns, conditions)).isPresent()) {
      return 0;
    }
    long size = file.size();
    if (version.get("lastModifiedTime") instanceof FileTime modified
        && modified.toInstant().isBefore(now.minus(CLOCK_TICK))) {
      pending.put(file.name(), new Pending(reading, new Known(version, newFindings()), size));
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
    Findings whole = file.known().findings();
    whole.addSplit(findings);
    long left = file.bytesLeft() - split.bytes();
    if (left > 0) {
      pending.put(split.location(), new Pending(file.reading(), file.known(), left));
    } else {
      recall(file.reading(), file.known().version()).ifPresent(whole::addRead);
      remember(file.reading(), file.known());
    }
  }

  /** On Unix, ctime moves even when a tool puts the time of modification back. */
  private static Map<String, Object> versionOf(Path path) throws IOException {
    boolean unix = path.getFileSystem().supportedFileAttributeViews().contains("unix");
    return Map.copyOf(
        Files.readAttributes(
            path,
            unix ? "unix:size,lastModifiedTime,ctime,ino" : "size,lastModifiedTime,creationTime"));
  }

  private static Optional<Findings> recall(Reading reading, Map<String, Object> version) {
    synchronized (KNOWN) {
      return Optional.ofNullable(KNOWN.get(reading))
          .filter(known -> known.version().equals(version))
          .map(Known::findings);
    }
  }

  private static void remember(Reading reading, Known known) {
    synchronized (KNOWN) {
      KNOWN.put(reading, known);
      if (KNOWN.size() > MOST_FILES) {
        KNOWN.remove(KNOWN.keySet().iterator().next());
      }
    }
  }
}
