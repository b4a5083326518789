package dev.penstock.iis;

import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** Runs a query through the driver. A row is its values as text, with bars between them. */
record Sql(List<String> columns, List<String> rows, List<String> warnings) {
  static Sql run(String options, String query) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:penstock:mem;" + options);
        Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(query)) {
      Sql outcome = new Sql(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
      for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
        outcome.columns.add(result.getMetaData().getColumnLabel(column));
      }
      while (result.next()) {
        List<String> values = new ArrayList<>();
        for (int column = 1; column <= outcome.columns.size(); column++) {
          values.add(result.getString(column));
        }
        outcome.rows.add(String.join("|", values));
      }
      for (SQLWarning next = statement.getWarnings(); next != null; next = next.getNextWarning()) {
        outcome.warnings.add(next.getMessage());
      }
      return outcome;
    }
  }

  static Sql run(String query) throws SQLException {
    return run("threads=2;buffer_rows=3", query);
  }

  static List<String> rows(String query) throws SQLException {
    return run(query).rows();
  }

  /** The message of a query that must fail. */
  static String error(String query) {
    SQLException thrown = catchThrowableOfType(SQLException.class, () -> run(query));
    if (thrown == null) {
      throw new AssertionError("no error from " + query);
    }
    return thrown.getMessage();
  }

  /** A FROM clause that reads a log. */
  static String from(Path path, String... arguments) {
    List<String> all = new ArrayList<>(List.of("'" + path.toString().replace("'", "''") + "'"));
    all.addAll(List.of(arguments));
    return " FROM iis_log(" + String.join(", ", all) + ") ";
  }
}
