package dev.penstock.benchmark;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Log queries through Penstock on Spark, beside Spark's own CSV reader in the same context. Spark
 * is called by reflection, so that this module builds without it.
 */
final class OnSpark {
  private static final int FILES = 8;

  private final Object session;

  private OnSpark(Class<?> sessions, int cores) throws ReflectiveOperationException {
    Map<String, String> settings =
        Map.of(
            "spark.master", "local[" + cores + "]",
            "spark.driver.host", "127.0.0.1",
            "spark.ui.enabled", "false",
            "spark.sql.shuffle.partitions", Integer.toString(cores),
            "spark.sql.ansi.doubleQuotedIdentifiers", "true");
    settings.forEach(System::setProperty);
    session = call(sessions.getMethod("builder").invoke(null), "getOrCreate");
  }

  static void compare(Options options, Inputs inputs) throws Exception {
    Class<?> sessions;
    try {
      sessions = Class.forName("org.apache.spark.sql.SparkSession");
    } catch (ClassNotFoundException e) {
      Report.line("%nSpark is left out. benchmark/run spark fetches it.");
      return;
    }
    Path logs = inputs.parts(options.rows(), FILES, false);
    System.setProperty("spark.sql.warehouse.dir", inputs.scratch("warehouse").toString());
    OnSpark spark = new OnSpark(sessions, options.threads());
    spark.describe(logs);
    try (Engine penstock = Engine.at("jdbc:penstock:mem;spark=local[" + options.threads() + "]")) {
      penstock.execute(Query.STATUSES);
      Report.table(
          "Over " + FILES + " logs on Spark", "Penstock", "Spark's CSV reader", "Times as fast");
      Queries.race(
          options.queries(),
          options.longRace(),
          query -> penstock.running(query, Tables.penstockLog(logs)),
          query -> watch -> watch.time(() -> spark.query(query.sql().replace("{log}", "log"))));
    }
  }

  /**
   * Spark is told the columns, looks for no quotes, and parses a date or a time only where a query
   * needs it.
   */
  private void describe(Path logs) throws ReflectiveOperationException {
    query(
        "CREATE TEMPORARY VIEW fields (%s) USING csv OPTIONS (path %s, sep ' ', comment '#', quote '', nullValue '-')"
            .formatted(
                Tables.COLUMNS.replaceAll("VARCHAR|DATE|TIME", "STRING"), Tables.literal(logs)));
    query(
        "CREATE TEMPORARY VIEW log AS SELECT *, CAST(concat(date, ' ', time) AS TIMESTAMP) AS logged_at FROM fields");
    query(
        "CREATE TEMPORARY VIEW statuses (code, outcome) AS "
            + Query.STATUSES.substring(Query.STATUSES.indexOf("VALUES")));
  }

  private Answer query(String sql) throws ReflectiveOperationException {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (Object row :
        (List<?>)
            call(
                session.getClass().getMethod("sql", String.class).invoke(session, sql),
                "collectAsList")) {
      List<@Nullable Object> values = new ArrayList<>();
      for (int column = 0; column < (Integer) call(row, "size"); column++) {
        values.add(row.getClass().getMethod("get", int.class).invoke(row, column));
      }
      rows.add(values);
    }
    return new Answer(rows);
  }

  private static Object call(Object target, String method) throws ReflectiveOperationException {
    return target.getClass().getMethod(method).invoke(target);
  }
}
