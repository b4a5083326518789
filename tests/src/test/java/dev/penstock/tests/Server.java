package dev.penstock.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.UUID;

/**
 * The kinds of database that are attached in tests. .ci/databases starts the two that are servers.
 */
enum Server {
  H2,
  SQLITE,
  POSTGRES,
  MARIADB;

  /** The URL of a new, empty database. Skips the test where the server is not there. */
  String freshDatabase(Path folder) throws SQLException {
    String name = "t" + UUID.randomUUID().toString().replace("-", "");
    if (this == H2 || this == SQLITE) {
      return (this == H2 ? "jdbc:h2:file:" : "jdbc:sqlite:") + folder.resolve(name);
    }
    String variable = "PENSTOCK_TEST_" + name();
    String url = System.getenv(variable);
    if (url == null) {
      assertThat(System.getenv("PENSTOCK_TEST_REQUIRE_SERVERS"))
          .as("%s must be set", variable)
          .isNull();
      System.err.println(
          "Skipping a test on " + this + ": " + variable + " is not set. See .ci/databases.");
    }
    assumeTrue(url != null, variable + " is not set");
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      statement.execute("CREATE DATABASE " + name);
    }
    return url.replaceFirst("/\\w+\\?", "/" + name + "?");
  }

  /** Attaches a new, empty database as dw, and returns its URL. */
  String attachTo(Connection penstock, Path folder) throws SQLException {
    String url = freshDatabase(folder);
    Sql.run(penstock, "ATTACH '" + url + "' AS dw");
    return url;
  }
}
