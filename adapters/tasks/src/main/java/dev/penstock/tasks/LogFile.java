package dev.penstock.tasks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.penstock.api.Location;
import dev.penstock.api.LogEvent;
import dev.penstock.api.LogProvider;
import dev.penstock.api.OutputFile;
import dev.penstock.api.files.NamedFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A log that takes a line for each event. Each is one write to its end, so runs can share it. */
final class LogFile implements LogProvider.Log {
  /** All that could start a line, move a terminal's cursor, or turn the text around. */
  private static final Pattern UNSAFE =
      Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\u202a-\\u202e\\u2066-\\u2069]");

  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSS'Z'", Locale.ROOT);

  private final Path path;
  private final Format format;
  private final OutputStream out;

  /** Words an event. */
  interface Format {
    String lineOf(LogEvent event, String time) throws IOException;
  }

  LogFile(Location location, Format format) {
    this.path = NamedFiles.pathOf(location);
    this.format = format;
    try {
      boolean torn = endsMidLine(path);
      this.out = Files.newOutputStream(path, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
      if (torn) {
        out.write('\n');
      }
    } catch (IOException e) {
      throw OutputFile.unwritable(path.toString(), e);
    }
  }

  private static boolean endsMidLine(Path path) throws IOException {
    if (!Files.isRegularFile(path) || !Files.isReadable(path) || Files.size(path) == 0) {
      return false;
    }
    try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "r")) {
      file.seek(file.length() - 1);
      return file.read() != '\n';
    }
  }

  @Override
  public void write(LogEvent event) {
    try {
      String line =
          UNSAFE
              .matcher(format.lineOf(event, TIME.format(event.time())))
              .replaceAll(LogFile::escape);
      out.write((line + "\n").getBytes(UTF_8));
    } catch (IOException e) {
      throw OutputFile.unwritable(path.toString(), e);
    }
  }

  /** As JSON would spell it. */
  private static String escape(MatchResult found) {
    char unsafe = found.group().charAt(0);
    return Matcher.quoteReplacement(
        unsafe == '\n'
            ? "\\n"
            : unsafe == '\t' ? "\\t" : String.format(Locale.ROOT, "\\u%04x", (int) unsafe));
  }

  @Override
  public void close() throws IOException {
    out.close();
  }
}
