package dev.penstock.parquet;

import dev.penstock.testing.Sql;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** The independent reader and writer that our files are held against. */
final class DuckDb {
  private DuckDb() {}

  /** The rows of the last statement, written as {@link Sql} writes them. */
  static List<String> run(String... statements) throws SQLException {
    List<String> rows = new ArrayList<>();
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = connection.createStatement()) {
      statement.execute("SET autoinstall_known_extensions = false");
      for (String sql : statements) {
        if (statement.execute(sql)) {
          rows.clear();
          ResultSet result = statement.getResultSet();
          while (result.next()) {
            List<String> values = new ArrayList<>();
            for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
              values.add(String.valueOf(result.getString(column)));
            }
            rows.add(String.join("|", values));
          }
        }
      }
    }
    return rows;
  }

  /** Writes a query's rows to the file, and gives its name as a literal. */
  static String write(Path file, String query, String options) throws SQLException {
    run(
        "COPY ("
            + query
            + ") TO "
            + Sql.quote(file)
            + " (FORMAT parquet"
            + (options.isEmpty() ? "" : ", " + options)
            + ")");
    return Sql.quote(file);
  }
}
