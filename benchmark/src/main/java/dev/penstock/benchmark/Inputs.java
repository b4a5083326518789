package dev.penstock.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.Iterator;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/** The files that the benchmark reads, each generated when it is first wanted. */
final class Inputs implements AutoCloseable {
  private final Path scratch;
  private final Path folder;

  private interface Maker {
    void make(Path path) throws IOException, SQLException;
  }

  Inputs(Optional<Path> keep) throws IOException {
    scratch = Files.createTempDirectory("penstock-benchmark");
    folder = Files.createDirectories(keep.orElse(scratch)).toAbsolutePath();
  }

  /** A place for output, which goes when the benchmark ends. */
  Path scratch(String name) {
    return scratch.resolve(name);
  }

  Path log(int rows) throws IOException, SQLException {
    return made(rows + ".log", path -> new LogGenerator().write(path, rows));
  }

  /** The log's fields with a header, as DuckDB writes them. */
  Path csv(int rows) throws IOException, SQLException {
    Path log = log(rows);
    return made(
        rows + ".csv",
        path -> {
          try (Engine duckDb = Engine.duckDb(Runtime.getRuntime().availableProcessors())) {
            duckDb.execute(
                "COPY (SELECT %s FROM %s) TO %s (FORMAT csv)"
                    .formatted(Tables.FIELDS, Tables.duckDbLog(log), Tables.literal(path)));
          }
        });
  }

  /** A folder with the same rows as {@link #log}, in files that each have the header. */
  Path parts(int rows, int files, boolean gzipped) throws IOException, SQLException {
    Path log = log(rows);
    return made(
        rows + "-in-" + files + (gzipped ? "-gz" : ""),
        path -> {
          Files.createDirectory(path);
          try (Stream<String> lines = Files.lines(log)) {
            Iterator<String> rest = lines.skip(LogGenerator.HEADER.size()).iterator();
            for (long file = 0; file < files; file++) {
              String name = String.format(Locale.ROOT, "%05d.log%s", file, gzipped ? ".gz" : "");
              writePart(
                  path.resolve(name),
                  gzipped,
                  rest,
                  (file + 1) * rows / files - file * rows / files);
            }
          }
        });
  }

  private static void writePart(Path path, boolean gzipped, Iterator<String> lines, long count)
      throws IOException {
    try (OutputStream file = Files.newOutputStream(path);
        Writer out =
            new BufferedWriter(
                new OutputStreamWriter(gzipped ? new GZIPOutputStream(file) : file, UTF_8))) {
      out.write(String.join("\r\n", LogGenerator.HEADER) + "\r\n");
      for (long line = 0; line < count; line++) {
        out.write(lines.next() + "\r\n");
      }
    }
  }

  /** It gets its name only when it is whole, so that a stopped run leaves nothing to be reused. */
  private Path made(String name, Maker maker) throws IOException, SQLException {
    Path path = folder.resolve(name);
    if (!Files.exists(path)) {
      Path aside = folder.resolve("unfinished-" + UUID.randomUUID());
      maker.make(aside);
      Files.move(aside, path);
    }
    return path;
  }

  static void deleteTree(Path top) throws IOException {
    try (Stream<Path> files = Files.walk(top)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }

  @Override
  public void close() throws IOException {
    deleteTree(scratch);
  }
}
