package dev.penstock.benchmark;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** A connection to one side of a comparison. */
record Engine(Connection connection) implements AutoCloseable {
  static Engine penstock(int threads) throws SQLException {
    return at("jdbc:penstock:mem;threads=" + threads);
  }

  static Engine duckDb(int threads) throws SQLException {
    return duckDb(threads, false);
  }

  static Engine duckDb(int threads, boolean streams) throws SQLException {
    Properties settings = new Properties();
    settings.setProperty("threads", Integer.toString(threads));
    settings.setProperty("jdbc_stream_results", Boolean.toString(streams));
    return new Engine(DriverManager.getConnection("jdbc:duckdb:", settings));
  }

  static Engine at(String url) throws SQLException {
    return new Engine(DriverManager.getConnection(url));
  }

  /** Plans and runs a query from its text, and reads every value of the result. */
  Answer query(String sql) throws SQLException {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      int width = result.getMetaData().getColumnCount();
      while (result.next()) {
        List<@Nullable Object> row = new ArrayList<>();
        for (int column = 1; column <= width; column++) {
          row.add(result.getObject(column));
        }
        rows.add(row);
      }
    }
    return new Answer(rows);
  }

  /** Runs a statement, and gives the count of the rows that it changed. */
  long execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
      return statement.getUpdateCount();
    }
  }

  /** A runner that times the whole of a query over this table. */
  Race.Runner running(Query query, String table) {
    return watch -> watch.time(() -> query(query.sql().replace("{log}", table)));
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
