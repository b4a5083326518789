package dev.penstock.benchmark;

import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.jspecify.annotations.Nullable;

/** Every value of a log on its way out: to a CSV file, and to a program. */
final class Outputs {
  private static final String SELECT = "SELECT " + Tables.FIELDS + " FROM ";

  private static final int CLOSE_LOOK_EVERY = 101;

  private interface Getter {
    @Nullable Object get(ResultSet row, int column) throws SQLException;
  }

  private Outputs() {}

  /** The two files must be the same, byte for byte. */
  static void toCsv(Options options, Inputs inputs) throws Exception {
    Path log = inputs.log(options.rows());
    Path out = inputs.scratch("out.csv");
    try (Engine penstock = Engine.penstock(options.threads());
        Engine duckDb = Engine.duckDb(options.threads())) {
      double[] times =
          options
              .longRace()
              .medians(
                  "export",
                  copying(penstock, Tables.penstockLog(log), out),
                  copying(duckDb, Tables.duckDbLog(log), out));
      Report.table("Export", "Penstock", "DuckDB", "Times as fast");
      Report.row("log to CSV, all fields", times[0], times[1], times[1] / times[0]);
    }
  }

  private static Race.Runner copying(Engine engine, String log, Path out) {
    return watch -> {
      watch.time(() -> engine.execute("COPY (" + SELECT + log + ") TO " + Tables.literal(out)));
      try (CheckedInputStream in = new CheckedInputStream(Files.newInputStream(out), new CRC32())) {
        return Answer.of(
            in.transferTo(OutputStream.nullOutputStream()), in.getChecksum().getValue());
      } finally {
        Files.delete(out);
      }
    };
  }

  /** DuckDB's driver can stream a result or gather it first, and the quicker way counts. */
  static void toResultSet(Options options, Inputs inputs) throws Exception {
    Path log = inputs.log(options.rows());
    Report.table("Every value through a ResultSet", "Penstock", "DuckDB", "Times as fast");
    try (Engine penstock = Engine.penstock(options.threads());
        Engine gathering = Engine.duckDb(options.threads(), false);
        Engine streaming = Engine.duckDb(options.threads(), true)) {
      for (boolean asText : List.of(false, true)) {
        String name = asText ? "getString" : "getObject";
        Getter getter = asText ? ResultSet::getString : ResultSet::getObject;
        double[] times =
            new Race(1, (options.runs() + 2) / 3)
                .medians(
                    name,
                    watch -> watch.time(() -> fetch(penstock, Tables.penstockLog(log), getter)),
                    watch -> watch.time(() -> fetch(gathering, Tables.duckDbLog(log), getter)),
                    watch -> watch.time(() -> fetch(streaming, Tables.duckDbLog(log), getter)));
        double theirs = Math.min(times[1], times[2]);
        Report.row(name, times[0], theirs, theirs / times[0]);
      }
    }
  }

  /** The server is a process of its own, on loopback. */
  static void throughServer(Options options, Inputs inputs) throws Exception {
    Report.table("Every value through a server", "Remote", "Embedded", "Times as long");
    try (ServerProcess server =
            ServerProcess.start(inputs.scratch("unused"), options.threads(), "files");
        Engine embedded = Engine.penstock(options.threads());
        Engine ours = Engine.at(server.driverUrl());
        Engine avatica = Engine.at(server.avaticaUrl())) {
      String log = Tables.penstockLog(inputs.log(options.loadRows()));
      double[] times =
          new Race(2, (options.runs() + 2) / 3)
              .medians(
                  "remote",
                  watch -> watch.time(() -> fetch(embedded, log, ResultSet::getObject)),
                  watch -> watch.time(() -> fetch(ours, log, ResultSet::getObject)),
                  watch -> watch.time(() -> fetch(avatica, log, ResultSet::getObject)));
      Report.row("jdbc:penstock://", times[1], times[0], times[1] / times[0]);
      Report.row("Avatica's driver, protobuf", times[2], times[0], times[2] / times[0]);
    }
  }

  /** Sums up each column cheaply, so that the time is the driver's. Some rows count in full. */
  private static Answer fetch(Engine engine, String log, Getter getter) throws SQLException {
    try (Statement statement = engine.connection().createStatement();
        ResultSet rows = statement.executeQuery(SELECT + log)) {
      long[] sums = new long[rows.getMetaData().getColumnCount()];
      for (long row = 0; rows.next(); row++) {
        for (int column = 0; column < sums.length; column++) {
          Object value = getter.get(rows, column + 1);
          sums[column] += row % CLOSE_LOOK_EVERY == 0 ? text(value).hashCode() : digest(value);
        }
      }
      return Answer.of(sums);
    }
  }

  /** DuckDB gives a time as text without its seconds when they are zero. */
  private static String text(@Nullable Object value) {
    String text = String.valueOf(value);
    return text.length() == 5 && text.charAt(2) == ':' ? text + ":00" : text;
  }

  private static long digest(@Nullable Object value) {
    if (value instanceof String text) {
      int length = text.length() == 8 && text.charAt(2) == ':' ? 5 : text.length();
      return (long) length + (length == 0 ? 0 : text.charAt(length - 1));
    }
    return value instanceof Number number ? number.longValue() : value == null ? 0 : 1;
  }
}
