package dev.penstock.tests;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Work that threads share only once there are many rows, against the same done in plain Java. */
class ManyRowsTest {
  private static final int ROWS = 200_000;
  private static final String NUMBERS = "generate_series(0, " + (ROWS - 1) + ")";

  @TempDir Path folder;

  private static LongStream numbers() {
    return LongStream.range(0, ROWS);
  }

  @ParameterizedTest
  @ValueSource(strings = {"threads=1", "threads=2", "threads=5", "threads=3;memory=3m"})
  void groupsDistinctValuesAndPercentiles(String options) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:penstock:mem;" + options)) {
      String keys =
          "(SELECT value % 3 AS g, value * value % 90001 AS k, value FROM " + NUMBERS + ")";
      assertThat(
              Sql.run(
                  connection,
                  "SELECT g, count(DISTINCT 'a longer text, number ' || k), sum(DISTINCT k) FROM "
                      + keys
                      + " GROUP BY g ORDER BY g"))
          .isEqualTo(
              LongStream.range(0, 3)
                  .mapToObj(
                      group -> {
                        LongSummaryStatistics distinct =
                            numbers()
                                .filter(value -> value % 3 == group)
                                .map(value -> value * value % 90_001)
                                .distinct()
                                .summaryStatistics();
                        return group + " | " + distinct.getCount() + " | " + distinct.getSum();
                      })
                  .toList());

      Map<Long, Long> counts =
          numbers()
              .boxed()
              .collect(
                  Collectors.groupingBy(value -> value * value % 90_001, Collectors.counting()));
      assertThat(
              Sql.run(
                  connection,
                  "SELECT count(*), sum(k * n), sum(total) FROM (SELECT k, count(*) AS n, sum(value) AS total FROM "
                      + keys
                      + " GROUP BY k)"))
          .containsExactly(
              counts.size()
                  + " | "
                  + numbers().map(value -> value * value % 90_001).sum()
                  + " | "
                  + numbers().sum());

      long[] sorted =
          numbers()
              .filter(value -> value % 3 == 0)
              .map(value -> value * value % 90_001)
              .sorted()
              .toArray();
      assertThat(
              Sql.run(
                  connection,
                  "SELECT percentile_disc(0.9) WITHIN GROUP (ORDER BY k), quantile_disc(k, 1) FROM "
                      + keys
                      + " WHERE g = 0"))
          .containsExactly(
              sorted[(int) Math.ceil(0.9 * sorted.length) - 1] + " | " + sorted[sorted.length - 1]);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE"})
  void linesThatThreadsWriteAreInOrderAndTheirGuardsAreCounted(String encoding) throws Exception {
    Path file = folder.resolve("out.csv");
    try (Connection connection = DriverManager.getConnection("jdbc:penstock:mem;threads=4");
        Statement statement = connection.createStatement()) {
      String text = "CASE value % 1000 WHEN 7 THEN '=1+1' WHEN 8 THEN 'é,\"' ELSE 'x' END";
      assertThat(
              statement.executeUpdate(
                  "COPY (SELECT value, "
                      + text
                      + " AS t FROM "
                      + NUMBERS
                      + ") TO '"
                      + file
                      + "' (encoding '"
                      + encoding
                      + "')"))
          .isEqualTo(ROWS);
      assertThat(statement.getWarnings().getMessage())
          .contains("before " + ROWS / 1000 + " value(s)");
    }
    String expected =
        numbers()
            .mapToObj(
                value ->
                    value
                        + ","
                        + (value % 1000 == 7 ? "'=1+1" : value % 1000 == 8 ? "\"é,\"\"\"" : "x")
                        + "\n")
            .collect(joining("", "value,t\n", ""));
    assertThat(Arrays.mismatch(Files.readAllBytes(file), expected.getBytes(encoding)))
        .isEqualTo(-1);
  }

  /**
   * Most buffers reach H2 ready-made. Those with a row to refuse go the usual way, in their turn.
   */
  @Test
  void aLoadKeepsItsOrderAroundRefusedRows() throws SQLException {
    try (Connection connection =
        DriverManager.getConnection("jdbc:penstock:" + folder + ";threads=4")) {
      Sql.run(connection, "CREATE TABLE t (n BIGINT NOT NULL, label VARCHAR)");
      Sql.run(
          connection,
          "INSERT INTO t SELECT CASE WHEN value % 50000 <> 9 THEN value END, 'label ' || (value % 9000) FROM "
              + NUMBERS
              + " LOG ERRORS INTO bad");
      assertThat(Sql.run(connection, "SELECT count(*) FROM bad")).containsExactly("4");
      assertThat(
              Sql.run(connection, "SELECT n, label FROM t")
                  .equals(
                      numbers()
                          .filter(value -> value % 50_000 != 9)
                          .mapToObj(value -> value + " | label " + value % 9000)
                          .toList()))
          .isTrue();
    }
  }

  @Test
  void distinctTextsAreJoinedInRowOrder() throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:penstock:mem;threads=4")) {
      String joined =
          Sql.run(
                  connection,
                  "SELECT string_agg(DISTINCT 'v' || (value * 7 % 90001), ',') FROM " + NUMBERS)
              .get(0);
      assertThat(
              joined.equals(
                  numbers()
                      .map(value -> value * 7 % 90_001)
                      .distinct()
                      .mapToObj(value -> "v" + value)
                      .collect(joining(","))))
          .isTrue();
    }
  }
}
