package dev.penstock.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Generated queries over generated tables must give the rows that DuckDB gives. */
class DuckDbComparisonTest {
  private static final int QUERIES = Integer.getInteger("queries", 300);

  @ParameterizedTest
  @CsvSource({"1, ''", "2, ;threads=3;buffer_rows=3;memory=1k", "3, ;threads=1;pushdown=false"})
  void agreesWithDuckDb(long seed, String settings) throws SQLException {
    RandomQueries generator = new RandomQueries(seed + Long.getLong("seed", 0));
    SoftAssertions softly = new SoftAssertions();
    int withRows = 0;
    try (Connection penstock = DriverManager.getConnection("jdbc:penstock:mem" + settings);
        Connection duckDb = DriverManager.getConnection("jdbc:duckdb:")) {
      for (String statement : generator.tables()) {
        Sql.run(penstock, statement);
        Sql.run(duckDb, statement);
      }
      for (int count = 0; count < QUERIES; count++) {
        String query = generator.query();
        List<String> expected;
        try {
          expected = Sql.run(duckDb, query).stream().sorted().toList();
        } catch (SQLException noAnswer) {
          continue;
        }
        withRows += expected.isEmpty() ? 0 : 1;
        softly.assertThat(sortedRows(penstock, query)).as("%s", query).isEqualTo(expected);
      }
    }
    softly.assertAll();
    assertThat(withRows).as("queries that DuckDB answered with rows").isGreaterThan(QUERIES / 2);
  }

  private static List<String> sortedRows(Connection connection, String query) {
    try {
      return Sql.run(connection, query).stream().sorted().toList();
    } catch (SQLException e) {
      return List.of(e.getMessage());
    }
  }
}
