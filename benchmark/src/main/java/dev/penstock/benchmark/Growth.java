package dev.penstock.benchmark;

import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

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
      Report.table(
          "Growth: " + query.name(),
          "Time",
          "Of which reading alone",
          "Times the usual",
          "Without the reading");
      List<String> names =
          List.of("the usual log", "ten times the rows", "in 5,000 files", "in 8 gzipped files");
      List<Race.Runner> runners = new ArrayList<>();
      for (Path log : List.of(usual, large, many, packed)) {
        // Logs of two sizes have different answers, so what is compared is their count of rows.
        String count =
            "SELECT count(*) / "
                + (log.equals(large) ? FACTOR : 1)
                + " FROM "
                + Tables.penstockLog(log);
        runners.add(
            watch -> {
              engine.running(query, Tables.penstockLog(log)).run(watch);
              return engine.query(count);
            });
        runners.add(
            watch -> {
              watch.time(() -> Reading.all(log));
              return Answer.of(rows);
            });
      }
      double[] times = options.longRace().medians("growth", runners.toArray(Race.Runner[]::new));
      for (int form = 0; form < names.size(); form++) {
        double time = times[2 * form];
        double reading = times[2 * form + 1];
        Report.line(
            "| %s | %.3f s | %.3f s | %.2f | %.2f |",
            names.get(form),
            time,
            reading,
            time / times[0],
            (time - reading) / (times[0] - times[1]));
      }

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
