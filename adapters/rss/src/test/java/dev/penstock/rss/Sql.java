package dev.penstock.rss;

import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.sql.Types;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Runs statements in a fresh workspace. A row is its values, joined by bars. */
final class Sql {
  private Sql() {}

  static Connection connect() throws SQLException {
    return DriverManager.getConnection("jdbc:penstock:mem");
  }

  /** A call of the source. Each option is written as in SQL. */
  static String rss(Object location, String... options) {
    StringBuilder call = new StringBuilder("rss('" + location.toString().replace("'", "''") + "'");
    for (String option : options) {
      call.append(", ").append(option);
    }
    return call.append(')').toString();
  }

  static List<String> select(String columns, Object location, String... options)
      throws SQLException {
    return rows("SELECT " + columns + " FROM " + rss(location, options));
  }

  static List<String> rows(String query) throws SQLException {
    try (Connection connection = connect();
        Statement statement = connection.createStatement()) {
      return rows(statement, query);
    }
  }

  static List<String> rows(Statement statement, String query) throws SQLException {
    try (ResultSet result = statement.executeQuery(query)) {
      return rest(result);
    }
  }

  static List<String> warnings(String query) throws SQLException {
    try (Connection connection = connect();
        Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(query)) {
      rest(result);
      List<String> messages = new ArrayList<>();
      for (SQLWarning each = statement.getWarnings(); each != null; each = each.getNextWarning()) {
        messages.add(each.getMessage());
      }
      return messages;
    }
  }

  /** The message with which reading all the columns fails. */
  static String error(Object location, String... options) {
    SQLException failure =
        catchThrowableOfType(SQLException.class, () -> select("*", location, options));
    return Objects.requireNonNull(failure, "the statement did not fail").getMessage();
  }

  private static List<String> rest(ResultSet result) throws SQLException {
    List<String> rows = new ArrayList<>();
    while (result.next()) {
      List<String> values = new ArrayList<>();
      for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
        boolean isTime = result.getMetaData().getColumnType(column) == Types.TIMESTAMP;
        Object value =
            isTime ? result.getObject(column, LocalDateTime.class) : result.getString(column);
        values.add(Objects.toString(value, "NULL"));
      }
      rows.add(String.join("|", values));
    }
    return rows;
  }
}
