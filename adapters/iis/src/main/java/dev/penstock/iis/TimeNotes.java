package dev.penstock.iis;

import dev.penstock.api.Location;
import dev.penstock.api.OutputFile;
import dev.penstock.api.PenstockException;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/**
 * The file in which {@link KnownTimes} outlast the process. It only saves work, so one that cannot
 * be read counts as empty, and one that cannot be written is left. Of two processes that save at
 * the same moment, one loses its new notes.
 */
final class TimeNotes {
  private static final int MOST_FILES = 50_000;
  private static final int MOST_BYTES = 32 << 20;
  private static final Duration ABANDONED_AFTER = Duration.ofHours(1);
  // Another release may judge a line otherwise, and another Java may have other time zone rules.
  private static final String WRITER =
      "1 " + TimeNotes.class.getPackage().getImplementationVersion() + " " + Runtime.version();

  /** What was found in one version of a log. */
  record Note(String version, Findings findings) {}

  private final Path folder;
  private final Path file;
  private final Map<String, Note> unsaved = new LinkedHashMap<>();
  private @Nullable Map<String, Note> saved;

  TimeNotes(Path folder) {
    this.folder = folder;
    this.file = folder.resolve("iis-times.gz");
  }

  /** Adds a note as the newest, and drops the oldest if there are too many. */
  static void putLast(Map<String, Note> notes, String reading, Note note) {
    notes.remove(reading);
    notes.put(reading, note);
    if (notes.size() > MOST_FILES) {
      notes.remove(notes.keySet().iterator().next());
    }
  }

  Optional<Note> find(String reading) {
    if (saved == null) {
      saved = load();
    }
    return Optional.ofNullable(saved.get(reading));
  }

  void add(String reading, Note note) {
    if (find(reading)
        .filter(
            old -> old.version().equals(note.version()) && old.findings().covers(note.findings()))
        .isEmpty()) {
      putLast(unsaved, reading, note);
    }
  }

  /** Adds the new notes to those that the file has by now. */
  void save() {
    if (unsaved.isEmpty()) {
      return;
    }
    Map<String, Note> notes = load();
    unsaved.forEach((reading, note) -> putLast(notes, reading, note));
    unsaved.clear();
    try {
      if (!Files.isDirectory(folder)) {
        Files.createDirectory(folder);
      }
      deleteAbandonedDrafts();
      write(List.copyOf(notes.entrySet()));
    } catch (IOException | PenstockException e) {
      // The next statement reads these logs again.
    }
  }

  /** The newest go first, so that the limit on size drops the oldest. */
  private void write(List<Map.Entry<String, Note>> notes) throws IOException {
    try (OutputFile draft = OutputFile.create(new Location(file.toString()))) {
      DataOutputStream out = new DataOutputStream(draft.stream());
      out.writeUTF(WRITER);
      for (int at = notes.size() - 1; at >= 0 && out.size() < MOST_BYTES / 2; at--) {
        out.writeBoolean(true);
        out.writeUTF(notes.get(at).getKey());
        out.writeUTF(notes.get(at).getValue().version());
        notes.get(at).getValue().findings().write(out);
      }
      out.writeBoolean(false);
      draft.finish();
      draft.commit();
    }
  }

  private Map<String, Note> load() {
    Map<String, Note> notes = new LinkedHashMap<>();
    try (InputStream stored = Files.newInputStream(file);
        InputStream unpacked = new GZIPInputStream(stored, 64 << 10)) {
      // Reading to the end first tests the checksum, before anything is believed.
      byte[] content = unpacked.readNBytes(MOST_BYTES);
      DataInputStream in = new DataInputStream(new ByteArrayInputStream(content));
      if (content.length < MOST_BYTES && in.readUTF().equals(WRITER)) {
        Deque<Map.Entry<String, Note>> oldestFirst = new ArrayDeque<>();
        while (in.readBoolean()) {
          oldestFirst.push(Map.entry(in.readUTF(), new Note(in.readUTF(), Findings.read(in))));
        }
        oldestFirst.forEach(note -> notes.put(note.getKey(), note.getValue()));
      }
    } catch (IOException e) {
      // There are none, or they are damaged; the next save replaces them.
    }
    return notes;
  }

  /** A process that is killed while it saves leaves one behind. */
  private void deleteAbandonedDrafts() throws IOException {
    try (DirectoryStream<Path> drafts = Files.newDirectoryStream(folder, ".penstock-*.tmp")) {
      for (Path draft : drafts) {
        if (Files.getLastModifiedTime(draft)
            .toInstant()
            .isBefore(Instant.now().minus(ABANDONED_AFTER))) {
          Files.deleteIfExists(draft);
        }
      }
    }
  }
}
