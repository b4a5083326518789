package dev.penstock.benchmark;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/** How time and memory follow the size and the form of the input. */
final class Growth {
  private static final int FACTOR = 10;
  private static final int MANY_FILES = 5000;
  private static final int DAYS = 8;
  private static final int HEAP_SAMPLES = 10;

  private Growth() {}

  static void compare(Options options, Inputs inputs) throws Exception {
    int rows = options.rows();
    Path usual = inputs.log(rows);
    Path large = inputs.log(FACTOR * rows);
    Path many = inputs.parts(rows, MANY_FILES, false);
    Path packed = inputs.parts(rows, DAYS, true);
    Query query = options.queries().get(0);
    try (Engine engine = Engine.penstock(options.threads())) {
      engine.execute(Query.STATUSES);
      Race.Runner plain = engine.running(query, Tables.penstockLog(usual));
      Report.table("Growth: " + query.name(), "Changed", "Usual", "Times as long");
      report(
          "ten times the rows",
          options
              .longRace()
              .medians(
                  "rows",
                  counting(engine, query, large, FACTOR),
                  counting(engine, query, usual, 1)));
      report(
          "in 5,000 files",
          options
              .sprint()
              .medians("files", engine.running(query, Tables.penstockLog(many)), plain));
      double[] times =
          options
              .longRace()
              .medians(
                  "gzip",
                  engine.running(query, Tables.penstockLog(packed)),
                  plain,
                  watch -> {
                    Answer answer = plain.run(new Race.Watch());
                    watch.time(() -> unpack(packed));
                    return answer;
                  });
      report("in 8 gzipped files", times);
      report(
          "the same, beside the usual time plus unpacking alone",
          new double[] {times[0], times[1] + times[2]});

      Report.table(
          "Heap taken while all fields stream to a client",
          "Ten times the rows",
          "Usual",
          "Times as much");
      double more = liveMegabytes(engine, large, FACTOR * rows);
      double less = liveMegabytes(engine, usual, rows);
      Report.line(
          "| most after a full collection | %.1f MB | %.1f MB | %.2f |", more, less, more / less);
    }
  }

  private static void report(String name, double[] times) {
    Report.row(name, times[0], times[1], times[0] / times[1]);
  }

  /** Logs of two sizes have different answers, so what is compared is their count of rows. */
  private static Race.Runner counting(Engine engine, Query query, Path log, int factor) {
    return watch -> {
      engine.running(query, Tables.penstockLog(log)).run(watch);
      return engine.query("SELECT count(*) / " + factor + " FROM " + Tables.penstockLog(log));
    };
  }

  private static long unpack(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.toList().parallelStream().mapToLong(Growth::unpackFile).sum();
    }
  }

  private static long unpackFile(Path file) {
    byte[] buffer = new byte[64 << 10];
    try (InputStream in = new GZIPInputStream(Files.newInputStream(file), buffer.length)) {
      long total = 0;
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        total += count;
      }
      return total;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static double liveMegabytes(Engine engine, Path log, int rows) throws SQLException {
    long before = liveBytes();
    long most = 0;
    try (Statement statement = engine.connection().createStatement();
        ResultSet result = statement.executeQuery("SELECT * FROM " + Tables.penstockLog(log))) {
      for (long row = 0; result.next(); row++) {
        if (row % Math.max(1, rows / HEAP_SAMPLES) == 0) {
          most = Math.max(most, liveBytes() - before);
        }
      }
    }
    return most / 1e6;
  }

  private static long liveBytes() {
    ManagementFactory.getMemoryMXBean().gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }
}
