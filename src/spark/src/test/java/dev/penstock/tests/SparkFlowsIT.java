package dev.penstock.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.api.Adapters;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is particular to running on Spark: plans, errors among tasks, retries and files. */
class SparkFlowsIT {

  @TempDir Path folder;
  private Connection spark;

  @BeforeEach
  void open() throws SQLException {
    spark = OnSpark.open(Map.of("partitions", "3", "taskBytes", "1k"), ";buffer_rows=50");
    spark.unwrap(Adapters.class).register(Shaky.class);
  }

  @AfterEach
  void close() throws SQLException {
    spark.close();
  }

  private List<String> run(String sql) throws SQLException {
    return Sql.run(spark, sql);
  }

  private List<String> filesIn(Path place) throws IOException {
    try (Stream<Path> files = Files.list(place)) {
      return files.map(file -> file.getFileName().toString()).sorted().toList();
    }
  }

  @Test
  void planSaysWhereEachStepRunsAndWhy() throws SQLException {
    run("CREATE TABLE t (n BIGINT, place BIGINT)");
    assertThat(
            String.join(
                "\n",
                run(
                    "EXPLAIN INSERT INTO t SELECT n, row_number() OVER (ORDER BY n) FROM (SELECT n FROM numbers(9) GROUP BY n) WHERE n NOT IN (SELECT n FROM t)")))
        .containsPattern("insert into t .*on the driver")
        .containsPattern("window .*in one Spark task: it has no PARTITION BY")
        .containsPattern("hash aggregate .*then shuffled by key")
        .containsPattern("numbers .*on Spark by splits")
        .containsPattern("table t .*on the driver: it is read through this connection");
    assertThat(
            run(
                "EXPLAIN ANALYZE SELECT n % 2, count(*) FROM numbers(100) WHERE n * 2 > 20 GROUP BY 1"))
        .anyMatch(line -> line.matches(" *filter .* 90 rows, 10 filtered.*"))
        .anyMatch(line -> line.matches(" *hash aggregate .* 2 rows.*"));
  }

  @Test
  void rowsKeepTheirOrderThroughSlicesAndSorts() throws SQLException {
    assertThat(run("SELECT n FROM numbers(200000, per_split => 999)"))
        .isEqualTo(LongStream.rangeClosed(1, 200_000).mapToObj(Long::toString).toList());
    String sorted =
        "SELECT n, string_agg(label, '') OVER (PARTITION BY n % 997 ORDER BY n) FROM numbers(3000) ORDER BY n % 7 DESC, n";
    String gathered =
        "SELECT n % 5, string_agg(DISTINCT n % 11, '-'), count(DISTINCT n % 13), median(n), any_value(n) FROM numbers(3000) GROUP BY ROLLUP (n % 5) ORDER BY 1";
    try (Connection local = Sql.inMemory()) {
      assertThat(run(sorted)).isEqualTo(Sql.run(local, sorted));
      assertThat(run(gathered)).isEqualTo(Sql.run(local, gathered));
    }
  }

  @Test
  void firstBadRowFailsTheStatementUnlessItIsNotWanted() throws SQLException {
    assertThatThrownBy(() -> run("SELECT count(*) FROM numbers(3000, bad_every => 700)"))
        .hasMessageContaining("NUMBERS_BAD: numbers line 700");
    assertThat(run("SELECT n FROM numbers(3000, bad_every => 700) LIMIT 2"))
        .containsExactly("1", "2");
    try (Statement statement = spark.createStatement()) {
      assertThat(
              Sql.rows(
                  statement.executeQuery(
                      "SELECT count(*) FROM numbers(3000, bad_every => 700, on_error => 'skip')")))
          .containsExactly("2996");
      assertThat(statement.getWarnings().getMessage())
          .contains("skipped 4 bad rows. The first: numbers line 700");
      assertThat((Throwable) statement.getWarnings().getNextWarning()).isNull();
    }
  }

  @Test
  void rowsInRandomOrderAreAllThere() throws SQLException {
    assertThat(
            run(
                "SELECT count(DISTINCT n) FROM (SELECT n FROM numbers(3000) ORDER BY random() LIMIT 200000)"))
        .containsExactly("3000");
  }

  @Test
  void timeOutStopsTheTasks() throws Exception {
    try (Statement statement = spark.createStatement()) {
      statement.setQueryTimeout(1);
      assertThatThrownBy(
              () ->
                  statement.executeQuery(
                      "SELECT sum(value % 7) FROM generate_series(1, 1000000000000)"))
          .hasMessageContaining("TIMED_OUT");
    }
    assertThat(run("SELECT count(*) FROM numbers(30)")).containsExactly("30");
    assertThat(Sql.engineThreads()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "csv.gz", "tsv", "jsonl", "parquet"})
  void exportIsAFolderThatAppearsWholeOrNotAtAll(String ending) throws Exception {
    Path target = folder.resolve("out." + ending);
    run("COPY (VALUES 0) TO '" + target + "'");
    run("COPY (SELECT * FROM shaky(numbers(3000), '" + ending + "')) TO '" + target + "'");
    assertThatThrownBy(
            () -> run("COPY (SELECT 1 / (n - 2999) AS n FROM numbers(3000)) TO '" + target + "'"))
        .hasMessageContaining("DIVISION_BY_ZERO");
    assertThat(filesIn(folder)).containsExactly("out." + ending);
    assertThat(filesIn(target))
        .containsExactly(
            "_SUCCESS", "part-000000." + ending, "part-000001." + ending, "part-000002." + ending);
    assertThat(run("SELECT n FROM '" + target + "'"))
        .isEqualTo(LongStream.rangeClosed(1, 3000).mapToObj(Long::toString).toList());
    run("COPY (SELECT n FROM numbers(9) WHERE n * 2 > 99) TO '" + target + "'");
    assertThat(filesIn(target)).containsExactly("_SUCCESS", "part-000000." + ending);
    Files.writeString(target.resolve("mine.txt"), "kept");
    assertThatThrownBy(() -> run("COPY (SELECT n FROM numbers(9)) TO '" + target + "'"))
        .hasMessageContaining("other files");
  }

  @ParameterizedTest
  @ValueSource(strings = {"txt", "xml", "json"})
  void partsOfOneColumnReadBackAsItsRows(String ending) throws Exception {
    Path target = folder.resolve("out." + ending);
    String query =
        "SELECT CASE WHEN n > 2000 THEN label || ',x' ELSE label END AS label FROM numbers(3000)";
    run("COPY (" + query + ") TO '" + target + "'");
    assertThat(filesIn(target)).hasSize(4);
    assertThat(run("SELECT * FROM '" + target + "'")).isEqualTo(run(query));
  }

  @Test
  void mistypedMasterIsRefusedAtOnce() {
    assertThatThrownBy(() -> DriverManager.getConnection("jdbc:penstock:mem;spark=host:7077"))
        .hasMessageContaining("is not a Spark master");
  }
}
