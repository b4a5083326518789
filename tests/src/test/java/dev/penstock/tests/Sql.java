package dev.penstock.tests;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** Short ways to use a connection. */
final class Sql {
  private Sql() {}

  static Connection inMemory() throws SQLException {
    return DriverManager.getConnection("jdbc:penstock:mem");
  }

  static Connection open(Path workspace) throws SQLException {
    return DriverManager.getConnection("jdbc:penstock:" + workspace);
  }

  /** Runs SQL, and returns its rows as text with bars between the values. */
  static List<String> run(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      return statement.execute(sql) ? rows(statement.getResultSet()) : List.of();
    }
  }

  static List<String> rows(ResultSet result) throws SQLException {
    List<String> rows = new ArrayList<>();
    while (result.next()) {
      StringJoiner row = new StringJoiner(" | ");
      for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
        String value = result.getString(column);
        row.add(value == null ? "NULL" : value.isEmpty() ? "''" : value);
      }
      rows.add(row.toString());
    }
    return rows;
  }

  static List<String> values(ResultSet result, String... labels) throws SQLException {
    List<String> rows = new ArrayList<>();
    while (result.next()) {
      StringJoiner row = new StringJoiner(" | ");
      for (String label : labels) {
        row.add(result.getString(label));
      }
      rows.add(row.toString());
    }
    return rows;
  }

  /** The names of the engine's threads that are still at work. */
  static List<String> engineThreads() throws InterruptedException {
    List<String> alive = new ArrayList<>();
    for (Thread thread : Thread.getAllStackTraces().keySet()) {
      if (thread.getName().startsWith("penstock-")) {
        // One that has handed over its last row may not have returned yet.
        thread.join(2000);
        if (thread.isAlive()) {
          alive.add(thread.getName());
        }
      }
    }
    return alive;
  }

  /** The spill files that this process has open, where the system lists them. */
  static List<String> openSpillFiles() throws IOException {
    return openFiles().stream().filter(name -> name.contains(".spill")).toList();
  }

  static List<String> openFiles() throws IOException {
    Path descriptors = Path.of("/proc/self/fd");
    if (!Files.isDirectory(descriptors)) {
      return List.of();
    }
    try (Stream<Path> links = Files.list(descriptors)) {
      return links.map(Sql::target).toList();
    }
  }

  private static String target(Path link) {
    try {
      return Files.readSymbolicLink(link).toString();
    } catch (IOException closedMeanwhile) {
      return "";
    }
  }
}
