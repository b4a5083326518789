package dev.penstock.tests;

import dev.penstock.spark.plan.Tuning;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;

/** Connections that run their flows on a Spark in this process. */
final class OnSpark {
  /** A task that fails is tried once more. */
  static final String OPTION = ";spark=local[2,2]";

  private OnSpark() {}

  /** With the settings that users have. */
  static Connection asItComes() throws SQLException {
    return open(Map.of(), "");
  }

  /**
   * With all the work sent to Spark, however few its rows, and cut into three tasks of tiny pieces.
   */
  static Connection finelyCut(String options) throws SQLException {
    return open(Map.of("everything", "true", "partitions", "3", "taskBytes", "64"), options);
  }

  static Connection open(Map<String, String> settings, String options) throws SQLException {
    // First, since a context keeps the properties that were set when it started.
    try (Connection starting = DriverManager.getConnection("jdbc:penstock:mem" + OPTION)) {
      if (Tuning.activeContext().isEmpty()) {
        Sql.run(starting, "SELECT count(*) FROM generate_series(1, 1)");
      }
    }
    settings.forEach((name, value) -> System.setProperty("spark.penstock." + name, value));
    try {
      return DriverManager.getConnection("jdbc:penstock:mem" + OPTION + options);
    } finally {
      settings.keySet().forEach(name -> System.clearProperty("spark.penstock." + name));
    }
  }
}
