package dev.penstock.benchmark;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;

/** Times a load in which one row in a hundred is bad, beside the same load with none. */
final class BadRows {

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
  private final Engine engine;
  private final Path clean;
  private final Path spoilt;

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

  private BadRows(Options options, Inputs inputs, Engine engine) throws IOException, SQLException {
    this.options = options;
    this.engine = engine;
    this.clean = inputs.log(options.loadRows());
    this.spoilt = inputs.scratch("spoilt.log");
  }

  static void compare(Options options, Inputs inputs) throws Exception {
    Report.table("Loads with 1% bad rows", "Clean", "With them", "Times as long");
    try (Engine engine =
        Engine.at(
            "jdbc:penstock:" + inputs.scratch("workspace") + ";threads=" + options.threads())) {
      BadRows loads = new BadRows(options, inputs, engine);
      for (Fault fault : List.of(Fault.SOURCE, Fault.CONVERSION, Fault.MISSING, Fault.KEY)) {
        loads.race("main.", fault);
      }
      if (options.postgres().isPresent()) {
        try (Postgres unused = new Postgres(engine, options.postgres().get())) {
          for (Fault fault : Fault.values()) {
            loads.race("dw." + Postgres.SCHEMA + ".", fault);
          }
        }
      }
    }
  }

  private void race(String in, Fault fault) throws Exception {
    spoil(fault);
    String name = (in.equals("main.") ? "H2: " : "PostgreSQL: ") + fault.label;
    double[] times =
        options
            .longRace()
            .medians(
                name,
                watch -> load(watch, in, fault, clean, 0),
                watch -> load(watch, in, fault, spoilt, options.loadRows() / ONE_IN));
    Report.row(name, times[0], times[1], times[1] / times[0]);
  }

  private void spoil(Fault fault) throws IOException {
    try (BufferedReader lines = Files.newBufferedReader(clean, StandardCharsets.UTF_8);
        Writer out = Files.newBufferedWriter(spoilt, StandardCharsets.UTF_8)) {
      int rows = 0;
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        boolean bad = !line.startsWith("#") && ++rows % ONE_IN == 0;
        out.write((bad ? line.replaceFirst(fault.pattern, fault.replacement) : line) + "\r\n");
      }
    }
  }

  /** The clean load has no LOG ERRORS, so what that costs by itself is counted too. */
  private Answer load(Race.Watch watch, String in, Fault fault, Path log, int bad)
      throws Exception {
    engine.execute(TABLE.formatted(in, fault == Fault.KEY ? " PRIMARY KEY" : ""));
    engine.execute("INSERT INTO " + in + "hits (id, time_taken) VALUES (0, 0)");
    if (in.startsWith("dw.")) {
      engine.execute(
          "CALL execute_sql('dw', 'ALTER TABLE "
              + Postgres.SCHEMA
              + ".hits ADD CHECK (time_taken < 999999999)')");
    }
    String load =
        LOAD.formatted(in, Tables.literal(log)) + (bad == 0 ? "" : "LOG ERRORS INTO " + in + "bad");
    long loaded = watch.time(() -> engine.execute(load));
    if (bad > 0 && !engine.query("SELECT count(*) FROM " + in + "bad").agreesWith(Answer.of(bad))) {
      throw new IllegalStateException("The load of " + log + " did not keep " + bad + " bad rows.");
    }
    return Answer.of(loaded + bad);
  }
}
