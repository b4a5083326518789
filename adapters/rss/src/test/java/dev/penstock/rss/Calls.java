package dev.penstock.rss;

import static java.util.stream.Collectors.joining;

import dev.penstock.testing.Sql;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;

/** Calls of the source. Each option is written as in SQL. */
final class Calls {
  private Calls() {}

  static Connection connect() throws SQLException {
    return DriverManager.getConnection("jdbc:penstock:mem");
  }

  static String rss(Object location, String... options) {
    return Stream.concat(Stream.of(Sql.quote(location)), Stream.of(options))
        .collect(joining(", ", "rss(", ")"));
  }

  static List<String> select(String columns, Object location, String... options)
      throws SQLException {
    return Sql.rows("SELECT " + columns + " FROM " + rss(location, options));
  }

  /** The message with which reading all the columns fails. */
  static String error(Object location, String... options) {
    return Sql.error("SELECT * FROM " + rss(location, options));
  }
}
