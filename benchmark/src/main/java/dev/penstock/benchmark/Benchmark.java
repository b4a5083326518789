package dev.penstock.benchmark;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Generates a log, times each query in both engines by turns, and prints a Markdown table. */
public final class Benchmark {
  private static final int WARM_UP_RUNS = 5;

  private Benchmark() {}

  public static void main(String[] arguments) throws IOException, SQLException {
    if (List.of(arguments).contains("--help")) {
      System.out.println(Options.USAGE);
      return;
    }
    Options options;
    try {
      options = Options.parse(arguments);
    } catch (IllegalArgumentException e) {
      System.err.println(e.getMessage() + "\n" + Options.USAGE);
      System.exit(2);
      return;
    }
    if (!options.queries().isEmpty()) {
      compareQueries(options);
    }
    if (options.badRows()) {
      BadRows.compare(options);
    }
  }

  private static void compareQueries(Options options) throws IOException, SQLException {
    Path log;
    if (options.keep().isPresent()) {
      log = Files.createFile(options.keep().get());
    } else {
      log = Files.createTempFile("penstock-benchmark", ".log");
      log.toFile().deleteOnExit();
    }
    new LogGenerator().write(log, options.rows());
    compare(log, options);
  }

  private static void compare(Path log, Options options) throws IOException, SQLException {
    try (Engine penstock = Engine.penstock(log, options.threads());
        Engine duckDb = Engine.duckDb(log, options.threads())) {
      print(
          "%,d rows, %,d MB; %d threads; medians of %d runs; Java %s on %s; DuckDB %s",
          options.rows(),
          Files.size(log) / 1_000_000,
          options.threads(),
          options.runs(),
          System.getProperty("java.version"),
          System.getProperty("os.arch"),
          duckDb.connection().getMetaData().getDatabaseProductVersion());
      print(
          "Load average at the start: %.1f%n",
          ManagementFactory.getOperatingSystemMXBean().getSystemLoadAverage());
      print("| Query | Penstock | DuckDB | Times as fast |%n|---|--:|--:|--:|");
      double logSum = 0;
      for (Query query : options.queries()) {
        logSum += Math.log(race(query, penstock, duckDb, options.runs()));
      }
      print("| geometric mean | | | %.2f |", Math.exp(logSum / options.queries().size()));
    }
  }

  /** Prints a query's row of the table, and gives its ratio. Every run's answers must agree. */
  private static double race(Query query, Engine penstock, Engine duckDb, int runs)
      throws SQLException {
    long[] ours = new long[runs];
    long[] theirs = new long[runs];
    for (int run = -WARM_UP_RUNS; run < runs; run++) {
      long start = System.nanoTime();
      Answer ourAnswer = penstock.run(query);
      long middle = System.nanoTime();
      Answer theirAnswer = duckDb.run(query);
      long end = System.nanoTime();
      if (!ourAnswer.agreesWith(theirAnswer)) {
        throw new IllegalStateException(
            "The answers to \"%s\" differ.%nPenstock: %s%nDuckDB: %s"
                .formatted(query.name(), ourAnswer.rows(), theirAnswer.rows()));
      }
      if (run >= 0) {
        ours[run] = middle - start;
        theirs[run] = end - middle;
      }
    }
    double ratio = medianSeconds(theirs) / medianSeconds(ours);
    print(
        "| %s | %.3f s | %.3f s | %.2f |",
        query.name(), medianSeconds(ours), medianSeconds(theirs), ratio);
    return ratio;
  }

  static double medianSeconds(long[] nanos) {
    long[] sorted = Arrays.stream(nanos).sorted().toArray();
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2e9;
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the class path.
  static void print(String format, Object... values) {
    System.out.println(String.format(Locale.ROOT, format, values));
  }
}
