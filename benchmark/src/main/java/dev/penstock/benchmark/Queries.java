package dev.penstock.benchmark;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/** Warm queries: beside DuckDB, and on two threads beside one. */
final class Queries {
  private Queries() {}

  static void overLog(Options options, Inputs inputs) throws Exception {
    Path log = inputs.log(options.rows());
    besideDuckDb(options, "Over a log", log, Tables.penstockLog(log), Tables.duckDbLog(log));
  }

  static void overCsv(Options options, Inputs inputs) throws Exception {
    Path csv = inputs.csv(options.rows());
    besideDuckDb(options, "Over CSV", csv, Tables.penstockCsv(csv), Tables.duckDbCsv(csv));
  }

  static void withTwoThreads(Options options, Inputs inputs) throws Exception {
    String log = Tables.penstockLog(inputs.log(options.rows()));
    try (Engine two = Engine.penstock(2);
        Engine one = Engine.penstock(1)) {
      Report.table("Over a log", "Two threads", "One", "Times as fast");
      race(options, two, log, one, log);
    }
  }

  private static void besideDuckDb(
      Options options, String title, Path file, String ours, String theirs) throws Exception {
    try (Engine penstock = Engine.penstock(options.threads());
        Engine duckDb = Engine.duckDb(options.threads())) {
      Report.table(
          title + " of " + Files.size(file) / 1_000_000 + " MB",
          "Penstock",
          "DuckDB " + duckDb.connection().getMetaData().getDatabaseProductVersion(),
          "Times as fast");
      race(options, penstock, ours, duckDb, theirs);
    }
  }

  private static void race(
      Options options, Engine first, String firstTable, Engine second, String secondTable)
      throws Exception {
    first.execute(Query.STATUSES);
    second.execute(Query.STATUSES);
    race(
        options.queries(),
        options.sprint(),
        query -> first.running(query, firstTable),
        query -> second.running(query, secondTable));
  }

  static void race(
      List<Query> queries,
      Race race,
      Function<Query, Race.Runner> first,
      Function<Query, Race.Runner> second)
      throws Exception {
    // Without this, the first query would share the cores with the compiling of what all of them
    // use.
    for (Query query : queries) {
      new Race(0, 1).medians(query.name(), first.apply(query), second.apply(query));
    }
    double logSum = 0;
    for (Query query : queries) {
      double[] times = race.medians(query.name(), first.apply(query), second.apply(query));
      Report.row(query.name(), times[0], times[1], times[1] / times[0]);
      logSum += Math.log(times[1] / times[0]);
    }
    Report.line("| geometric mean | | | %.2f |", Math.exp(logSum / queries.size()));
  }
}
