package dev.penstock.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.penstock.api.Split;
import dev.penstock.api.TextReader;
import dev.penstock.api.files.InputFile;
import dev.penstock.api.records.RecordSink;
import dev.penstock.api.resume.Unread;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.io.input.ReaderInputStream;
import org.jspecify.annotations.Nullable;

/** One file, read in the way that its layout asks for. */
final class JsonFile {
  private static final Pattern NAMED_FOR_LINES = Pattern.compile("(?i)\\.(jsonl|ndjson)(\\.gz)?$");

  private final JsonSource source;
  private final InputFile file;
  private @Nullable Facts facts;

  private record Facts(boolean isLines, boolean isUtf8) {}

  JsonFile(JsonSource source, InputFile file) {
    this.source = source;
    this.file = file;
  }

  private Facts facts() throws IOException {
    if (facts == null) {
      try (TextReader text = file.openText(source.encoding())) {
        facts =
            new Facts(
                source.rows().isEmpty()
                    && Layout.isLines(start(text.charset(), text.markBytes()), isNamedForLines()),
                text.charset().equals(UTF_8));
      }
    }
    return facts;
  }

  /** Bytes that do not decode are left for the reader, which knows their line. */
  private Layout.Start start(Charset charset, int markBytes) throws IOException {
    try (InputStream bytes = file.open()) {
      bytes.skipNBytes(markBytes);
      String text = new String(bytes.readNBytes(Layout.LOOK_BYTES), charset);
      return bytes.read() < 0
          ? new Layout.Start(text, true)
          : new Layout.Start(text.substring(0, text.lastIndexOf('\n') + 1), false);
    }
  }

  private boolean isNamedForLines() {
    return NAMED_FOR_LINES.matcher(file.name()).find();
  }

  /** Whether reading can start at any line. */
  boolean isDivisible() throws IOException {
    return facts().isLines() && facts().isUtf8() && !file.isPacked();
  }

  /** Reads the lines that start within a split of a divisible file. */
  void readLines(Split split, LineCounts counts, RecordSink sink) throws IOException {
    long from = Math.max(0, split.start() - 1);
    long linesBefore = counts.before(file.path(), from);
    try (FileChannel channel = FileChannel.open(file.path())) {
      ByteLines lines =
          new ByteLines(
              Channels.newInputStream(channel.position(from)),
              from,
              linesBefore,
              source.maxRowLength());
      if (split.start() == 0 || lines.skipToLineBefore(split.end())) {
        new JsonLines(source, file.name(), sink).read(lines, split.end());
      }
    }
  }

  /** Reads a split of what a bookmark has left. The file ends where that does. */
  void readUnread(Unread unread, Split split, LineCounts counts, RecordSink sink)
      throws IOException {
    if (unread.isDocument()) {
      read(sink);
      return;
    }
    boolean isFirst = split.start() == unread.start();
    boolean isUtf8 = facts().isUtf8();
    long from = !isUtf8 ? unread.startInUtf8() : isFirst ? split.start() : split.start() - 1;
    long linesBefore = isFirst ? unread.linesBefore() : counts.before(file.path(), from);
    try (InputStream bytes = isUtf8 ? file.open() : asUtf8()) {
      bytes.skipNBytes(from);
      ByteLines lines = new ByteLines(bytes, from, linesBefore, source.maxRowLength());
      if (isFirst || lines.skipToLineBefore(split.end())) {
        new JsonLines(source, file.name(), sink).read(lines, isUtf8 ? split.end() : Long.MAX_VALUE);
      }
    }
  }

  /** Whether it is JSON lines, or one row on one line, as such a file is at first. */
  boolean canGrowByLines(RecordSink sink) throws IOException {
    if (facts().isLines() || source.rows().isPresent()) {
      return facts().isLines();
    }
    try (TextReader reader = file.openText(source.encoding())) {
      Layout.Start start = start(reader.charset(), reader.markBytes());
      String text = start.text().trim();
      return start.isAll()
          && text.startsWith("{")
          && text.indexOf('\n') < 0
          && (isNamedForLines() || Wrapper.of(source, file).guessRows(sink).isEmpty());
    }
  }

  void read(RecordSink sink) throws IOException {
    if (facts().isLines()) {
      try (InputStream bytes = facts().isUtf8() ? file.open() : asUtf8()) {
        new JsonLines(source, file.name(), sink)
            .read(new ByteLines(bytes, 0, 0, source.maxRowLength()), Long.MAX_VALUE);
      }
      return;
    }
    List<String> path =
        source.rows().isPresent()
            ? JsonDocument.parsePath(source.rows().get())
            : isNamedForLines() ? List.of() : Wrapper.of(source, file).guessRows(sink);
    if (!JsonDocument.read(source, file, path, sink)) {
      throw Wrapper.of(source, file).noRowsAt(source.rows().orElse(""));
    }
  }

  private InputStream asUtf8() throws IOException {
    return ReaderInputStream.builder()
        .setReader(file.openText(source.encoding()))
        .setCharset(UTF_8)
        .get();
  }
}
