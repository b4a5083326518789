package dev.penstock.testing;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The result of the last of some statements. A row is its values as text, with bars between. */
public record Sql(
    List<String> columns, List<String> types, List<String> rows, List<String> warnings) {
  /** Runs statements on a new workspace in memory, with these options of the URL. */
  public static Sql with(String options, String... statements) throws SQLException {
    Sql outcome =
        new Sql(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    try (Connection connection = DriverManager.getConnection("jdbc:penstock:mem;" + options);
        Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        if (statement.execute(sql)) {
          outcome.take(statement.getResultSet());
        }
        for (SQLWarning next = statement.getWarnings();
            next != null;
            next = next.getNextWarning()) {
          outcome.warnings.add(next.getMessage());
        }
      }
    }
    return outcome;
  }

  /** The same, with two threads and tiny buffers. */
  public static Sql run(String... statements) throws SQLException {
    return with("threads=2;buffer_rows=3", statements);
  }

  public static List<String> rows(String query) throws SQLException {
    return run(query).rows();
  }

  /** The message of statements that must fail. */
  public static String error(String... statements) {
    try {
      run(statements);
    } catch (SQLException e) {
      return String.valueOf(e.getMessage());
    }
    throw new AssertionError("no error from " + String.join("; ", statements));
  }

  /** A path or other text as a literal. */
  public static String quote(Object text) {
    return "'" + text.toString().replace("'", "''") + "'";
  }

  private void take(ResultSet result) throws SQLException {
    Stream.of(columns, types, rows).forEach(List::clear);
    ResultSetMetaData shape = result.getMetaData();
    for (int column = 1; column <= shape.getColumnCount(); column++) {
      columns.add(shape.getColumnLabel(column));
      types.add(shape.getColumnTypeName(column));
    }
    while (result.next()) {
      List<String> values = new ArrayList<>();
      for (int column = 1; column <= columns.size(); column++) {
        values.add(String.valueOf(result.getString(column)));
      }
      rows.add(String.join("|", values));
    }
  }
}
