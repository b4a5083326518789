package dev.penstock.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** SQL as large as programs write it is answered, and larger SQL is refused by name. */
class LimitsTest {
  private static String each(int count, String pattern, String separator) {
    return IntStream.range(0, count)
        .mapToObj(number -> pattern.formatted(number, number + 1))
        .collect(Collectors.joining(separator));
  }

  private static String nested(int depth, String before, String middle, String after) {
    return before.repeat(depth) + middle + after.repeat(depth);
  }

  static Stream<Arguments> large() {
    String count = "SELECT count(*) FROM numbers(2500, 1000) WHERE ";
    return Stream.of(
        Arguments.of(2500, count + "n IN (" + each(100_000, "%s", ",") + ")"),
        Arguments.of(1999, count + each(2000, "(n = %s AND label = '#%1$s')", " OR ")),
        Arguments.of(1999, count + "(n, label) IN (" + each(2000, "(%s, '#%1$s')", ",") + ")"),
        Arguments.of(1000, "SELECT count(*) FROM (" + each(1000, "SELECT %s", " UNION ALL ") + ")"),
        Arguments.of(
            2, "SELECT count(*) FROM numbers(2) " + each(64, "JOIN numbers(2) t%s USING (n)", " ")),
        Arguments.of(1, "SELECT " + nested(50, "(SELECT ", "1", ")")),
        Arguments.of(
            1,
            "WITH c0 AS (SELECT 1 AS n), "
                + each(40, "c%2$s AS (SELECT a.n FROM c%1$s a, c%1$s b)", ",")
                + " TABLE c40"));
  }

  static Stream<String> tooLarge() {
    return Stream.of(
        "SELECT " + nested(201, "(", "1", ")"),
        "SELECT " + each(20_000, "%s", "+"),
        "SELECT " + nested(20_000, "NOT ", "true", ""),
        "SELECT " + nested(5000, "CASE WHEN true THEN ", "1", " END"),
        "SELECT " + nested(40, "(", "true", " BETWEEN false AND true)"),
        "SELECT " + nested(40, "CASE ", "1", " WHEN 1 THEN 1 WHEN 2 THEN 2 END"));
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("large")
  void answers(int expected, String query) throws SQLException {
    try (Connection connection = Sql.inMemory()) {
      assertThat(Sql.run(connection, query)).containsExactly(String.valueOf(expected));
    }
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("tooLarge")
  void refuses(String query) throws SQLException {
    try (Connection connection = Sql.inMemory()) {
      assertThatThrownBy(() -> Sql.run(connection, query))
          .isInstanceOf(SQLException.class)
          .hasMessageStartingWith("TOO_COMPLEX");
    }
  }
}
