package dev.penstock.benchmark;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** A log into a database, beside the quickest usual way with rows that are already prepared. */
final class Loads {
  private static final int BATCH_ROWS = 1000;
  private static final String SUMMARY =
      """
      SELECT count(*), count(cs_referer), sum(time_taken), sum(length(cs_user_agent)),
        count(DISTINCT c_ip), CAST(max(date) AS VARCHAR), CAST(max(time) AS VARCHAR) FROM
      """;

  private interface Filling {
    Object on(Engine engine) throws SQLException;
  }

  private Loads() {}

  static void intoH2(Options options, Inputs inputs) throws Exception {
    String log = Tables.penstockLog(inputs.log(options.loadRows()));
    List<@Nullable Object[]> parsed = parse(log, options);
    Path folder = inputs.scratch("database");
    String workspace = "jdbc:penstock:" + folder + ";threads=" + options.threads();
    String load = "INSERT INTO hits SELECT " + Tables.FIELDS + " FROM " + log;
    Filling inBatches = engine -> insert(engine.connection(), parsed);
    // The jar holds H2 under another name, and does not offer its driver.
    DriverManager.registerDriver(
        Class.forName("dev.penstock.shaded.h2_rkbchfb.Driver")
            .asSubclass(Driver.class)
            .getConstructor()
            .newInstance());
    double[] times =
        options
            .longRace()
            .medians(
                "h2",
                filling(workspace, folder, engine -> engine.execute(load)),
                filling(workspace, folder, inBatches),
                filling("jdbc:h2:" + folder.resolve("plain"), folder, inBatches));
    Report.table("Load", "Penstock", "JDBC batches", "Times as long");
    Report.row(options.loadRows() + " rows into H2", times[0], times[2], times[0] / times[2]);
    Report.row("The same batches through Penstock", times[1], times[2], times[1] / times[2]);
  }

  private static Race.Runner filling(String url, Path folder, Filling work) {
    return watch -> {
      try (Engine engine = Engine.at(url)) {
        engine.execute("CREATE TABLE hits (" + Tables.COLUMNS + ")");
        watch.time(() -> work.on(engine));
        return engine.query(SUMMARY + "hits");
      } finally {
        Inputs.deleteTree(folder);
      }
    };
  }

  private static List<@Nullable Object[]> parse(String log, Options options) throws SQLException {
    List<@Nullable Object[]> parsed = new ArrayList<>();
    try (Engine engine = Engine.penstock(options.threads());
        Statement statement = engine.connection().createStatement();
        ResultSet rows = statement.executeQuery("SELECT " + Tables.FIELDS + " FROM " + log)) {
      while (rows.next()) {
        @Nullable Object[] row = new Object[rows.getMetaData().getColumnCount()];
        row[0] = rows.getObject(1, LocalDate.class);
        row[1] = rows.getObject(2, LocalTime.class);
        for (int column = 2; column < row.length; column++) {
          row[column] = rows.getObject(column + 1);
        }
        parsed.add(row);
      }
    }
    return parsed;
  }

  private static int insert(Connection connection, List<@Nullable Object[]> rows)
      throws SQLException {
    connection.setAutoCommit(false);
    int sent = 0;
    try (PreparedStatement insert =
        connection.prepareStatement(
            "INSERT INTO hits VALUES (" + Tables.FIELDS.replaceAll("\\w+", "?") + ")")) {
      for (@Nullable Object[] row : rows) {
        for (int column = 0; column < row.length; column++) {
          insert.setObject(column + 1, row[column]);
        }
        insert.addBatch();
        if (++sent % BATCH_ROWS == 0 || sent == rows.size()) {
          insert.executeBatch();
        }
      }
    }
    connection.commit();
    return sent;
  }

  static void intoPostgres(Options options, Inputs inputs) throws Exception {
    if (options.postgres().isEmpty()) {
      Report.line("%nThe load into PostgreSQL is left out: it needs --postgres URL, and psql.");
      return;
    }
    String log = Tables.penstockLog(inputs.log(options.loadRows()));
    Path csv = inputs.csv(options.loadRows());
    try (Engine engine = Engine.penstock(options.threads());
        Postgres postgres = new Postgres(engine, options.postgres().get())) {
      String table = Postgres.SCHEMA + ".hits";
      String insert = "INSERT INTO dw." + table + " SELECT " + Tables.FIELDS + " FROM " + log;
      String copy = "\\copy " + table + " FROM " + Tables.literal(csv) + " CSV HEADER";
      double[] times =
          options
              .longRace()
              .medians(
                  "postgres",
                  loading(postgres, table, () -> engine.execute(insert)),
                  loading(postgres, table, () -> postgres.psql(copy)));
      Report.table("Load", "Penstock", "psql", "Times as long");
      Report.row(
          options.loadRows() + " rows into PostgreSQL", times[0], times[1], times[0] / times[1]);
    }
  }

  private static Race.Runner loading(Postgres postgres, String table, Callable<?> load) {
    return watch -> {
      postgres.execute("CREATE TABLE " + table + " (" + Tables.COLUMNS + ")");
      watch.time(load);
      Answer summary = postgres.query(SUMMARY + table);
      postgres.execute("DROP TABLE " + table);
      return summary;
    };
  }
}
