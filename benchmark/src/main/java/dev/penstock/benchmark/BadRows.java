package dev.penstock.benchmark;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Times a load in which one row in a hundred is bad, beside the same load with none. */
final class BadRows {
  static final String NAME = "bad rows";

  private static final int ONE_IN = 100;
  private static final String TABLE =
      """
      CREATE OR REPLACE TABLE %shits (id BIGINT%s, logged_at TIMESTAMP, c_ip VARCHAR, cs_method VARCHAR(10),
        cs_uri_stem VARCHAR, cs_user_agent VARCHAR, sc_status INTEGER, time_taken BIGINT NOT NULL);
      DROP TABLE IF EXISTS %1$sbad
      """;
  private static final String LOAD =
      """
      INSERT INTO %shits SELECT CASE cs_method WHEN 'TAKEN' THEN 0 ELSE log_line END,
        logged_at, c_ip, cs_method, cs_uri_stem, cs_user_agent, sc_status, time_taken
      FROM iis_log(%s)
      """;

  private final Options options;
  private final Path folder;
  private final Path clean;

  /** How a row is spoilt, and so where it is found. */
  private enum Fault {
    SOURCE("a number that does not parse", " \\d+$", " slow"),
    CONVERSION("text too long for its column", " (GET|POST|HEAD) ", " NOT-A-METHOD-AT-ALL "),
    DESTINATION("refused by the database's CHECK", " \\d+$", " 999999999"),
    MISSING("NULL where the table takes none", " \\d+$", " -"),
    KEY("a key that the table has", " (GET|POST|HEAD) ", " TAKEN ");

    final String label;
    final String pattern;
    final String replacement;

    Fault(String label, String pattern, String replacement) {
      this.label = label;
      this.pattern = pattern;
      this.replacement = replacement;
    }
  }

  private BadRows(Options options, Path folder) {
    this.options = options;
    this.folder = folder;
    this.clean = folder.resolve("clean.log");
  }

  static void compare(Options options) throws IOException, SQLException {
    Path folder = Files.createTempDirectory("penstock-benchmark");
    try {
      new BadRows(options, folder).compareAll();
    } finally {
      try (Stream<Path> files = Files.walk(folder)) {
        for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(file);
        }
      }
    }
  }

  private void compareAll() throws IOException, SQLException {
    new LogGenerator().write(clean, options.loadRows());
    Benchmark.print(
        "%nLoads of %,d rows, 1%% of them bad; medians of %d runs%n",
        options.loadRows(), options.runs());
    Benchmark.print(
        "| Into | The bad rows | Clean | With them | Times as long |%n|---|---|--:|--:|--:|");
    String url = "jdbc:penstock:" + folder.resolve("workspace") + ";threads=" + options.threads();
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      for (Fault fault : List.of(Fault.SOURCE, Fault.CONVERSION, Fault.MISSING, Fault.KEY)) {
        race(statement, "main.", fault);
      }
      Optional<String> postgres = options.postgres();
      if (postgres.isPresent()) {
        statement.execute("ATTACH '" + postgres.get().replace("'", "''") + "' AS dw");
        statement.execute("CALL execute_sql('dw', 'CREATE SCHEMA penstock_benchmark')");
        try {
          for (Fault fault : Fault.values()) {
            race(statement, "dw.penstock_benchmark.", fault);
          }
        } finally {
          statement.execute("CALL execute_sql('dw', 'DROP SCHEMA penstock_benchmark CASCADE')");
        }
      }
    }
  }

  private void race(Statement statement, String in, Fault fault) throws IOException, SQLException {
    Path spoilt = spoil(fault);
    long[] without = new long[options.runs()];
    long[] with = new long[options.runs()];
    for (int run = -1; run < options.runs(); run++) {
      without[Math.max(0, run)] = load(statement, in, fault, clean, 0);
      with[Math.max(0, run)] = load(statement, in, fault, spoilt, options.loadRows() / ONE_IN);
    }
    double cleanSeconds = Benchmark.medianSeconds(without);
    double spoiltSeconds = Benchmark.medianSeconds(with);
    Benchmark.print(
        "| %s | %s | %.2f s | %.2f s | %.2f |",
        in.equals("main.") ? "H2" : "PostgreSQL",
        fault.label,
        cleanSeconds,
        spoiltSeconds,
        spoiltSeconds / cleanSeconds);
  }

  private Path spoil(Fault fault) throws IOException {
    Path spoilt = folder.resolve("spoilt.log");
    try (BufferedReader lines = Files.newBufferedReader(clean, StandardCharsets.UTF_8);
        Writer out = Files.newBufferedWriter(spoilt, StandardCharsets.UTF_8)) {
      int rows = 0;
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        boolean bad = !line.startsWith("#") && ++rows % ONE_IN == 0;
        out.write((bad ? line.replaceFirst(fault.pattern, fault.replacement) : line) + "\r\n");
      }
    }
    return spoilt;
  }

  /** The clean load has no LOG ERRORS, so what that costs by itself is counted too. */
  private long load(Statement statement, String in, Fault fault, Path log, int bad)
      throws SQLException {
    statement.execute(TABLE.formatted(in, fault == Fault.KEY ? " PRIMARY KEY" : ""));
    statement.execute("INSERT INTO " + in + "hits (id, time_taken) VALUES (0, 0)");
    if (in.startsWith("dw.")) {
      statement.execute(
          "CALL execute_sql('dw', 'ALTER TABLE penstock_benchmark.hits ADD CHECK (time_taken < 999999999)')");
    }
    long start = System.nanoTime();
    long loaded =
        statement.executeLargeUpdate(
            LOAD.formatted(in, Engine.literal(log))
                + (bad == 0 ? "" : "LOG ERRORS INTO " + in + "bad"));
    long time = System.nanoTime() - start;
    if (loaded != options.loadRows() - bad || (bad > 0 && count(statement, in + "bad") != bad)) {
      throw new IllegalStateException("The load of " + log + " took " + loaded + " rows.");
    }
    return time;
  }

  private static long count(Statement statement, String table) throws SQLException {
    try (ResultSet row = statement.executeQuery("SELECT count(*) FROM " + table)) {
      return row.next() ? row.getLong(1) : 0;
    }
  }
}
