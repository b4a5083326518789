package dev.penstock.benchmark;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;

/** A PostgreSQL database, attached as {@code dw}, with a schema that lasts until this is closed. */
final class Postgres implements AutoCloseable {
  static final String SCHEMA = "penstock_benchmark";

  private final Engine penstock;
  private final String url;

  Postgres(Engine penstock, String url) throws SQLException {
    this.penstock = penstock;
    this.url = url;
    penstock.execute("ATTACH " + Tables.literal(url) + " AS dw");
    execute("CREATE SCHEMA " + SCHEMA);
  }

  void execute(String sql) throws SQLException {
    penstock.execute("CALL execute_sql('dw', " + Tables.literal(sql) + ")");
  }

  Answer query(String sql) throws SQLException {
    return penstock.query("SELECT * FROM query('dw', " + Tables.literal(sql) + ")");
  }

  /** Runs a command in PostgreSQL's own client, which takes the URL without its first word. */
  String psql(String command) throws IOException, InterruptedException {
    return Programs.run(
        List.of("psql", "--no-psqlrc", "--command", command, url.substring("jdbc:".length())));
  }

  @Override
  public void close() throws SQLException {
    execute("DROP SCHEMA " + SCHEMA + " CASCADE");
  }
}
