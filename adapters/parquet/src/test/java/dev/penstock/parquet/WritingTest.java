package dev.penstock.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.testing.Sql;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WritingTest {
  private static final String EVERY_TYPE =
      """
      SELECT true AS b, CAST(-128 AS TINYINT) AS t, CAST(-32768 AS SMALLINT) AS s, 7 AS i,
        CAST(9223372036854775807 AS BIGINT) AS l, CAST(-1.25 AS DECIMAL(5,2)) AS d5,
        CAST(-1.25 AS DECIMAL(18,4)) AS d18, CAST('-1234567890123456789012345678.25' AS DECIMAL(38,2)) AS d38,
        CAST(0.5 AS REAL) AS r, CAST('NaN' AS DOUBLE) AS f, 'Zoë 😀' AS v, DATE '0001-01-01' AS dt,
        TIME '23:59:59.999999' AS tm, TIMESTAMP '1500-03-01 01:02:03.000004' AS ts""";

  @TempDir Path folder;

  private String series(int last) throws SQLException {
    return "parquet("
        + DuckDb.write(
            folder.resolve("series.parquet"),
            "SELECT i + 1 AS \"value\" FROM range(" + last + ") t(i)",
            "ROW_GROUP_SIZE 8192")
        + ")";
  }

  private String file() {
    return Sql.quote(folder.resolve("out.parquet"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"gzip", "zstd", "snappy", "none"})
  void everyTypeReadsBackHereAndInDuckDb(String compression) throws Exception {
    String query =
        "SELECT value, t.* FROM "
            + series(20)
            + " LEFT JOIN ("
            + EVERY_TYPE
            + ") t ON mod(value, 3) > 0 ORDER BY value";
    Sql.run(
        "COPY ("
            + query
            + ") TO "
            + file()
            + " (compression '"
            + compression
            + "', row_group_size 8)");
    assertThat(Sql.run("SELECT * FROM " + file())).isEqualTo(Sql.run(query));
    assertThat(DuckDb.run("SELECT count(*), count(b) FROM " + file())).containsExactly("20|14");
    assertThat(
            DuckDb.run(
                "SELECT count(*) FROM (SELECT * EXCLUDE (value) FROM "
                    + file()
                    + " WHERE value % 3 > 0 EXCEPT "
                    + EVERY_TYPE
                    + ")"))
        .containsExactly("0");
  }

  @Test
  void keepsIntervalsBinaryAndNoRows() throws Exception {
    String query =
        "SELECT -INTERVAL '1 02:03:04.5' DAY TO SECOND AS d, INTERVAL '-14' MONTH AS m, X'00ff' AS x";
    Sql read = Sql.run("COPY (" + query + ") TO " + file(), "SELECT * FROM " + file());
    assertThat(read.rows()).isEqualTo(Sql.rows(query));
    read =
        Sql.run("COPY (SELECT 1 AS a, 2 AS b WHERE false) TO " + file(), "SELECT * FROM " + file());
    assertThat(read.columns()).containsExactly("a", "b");
    assertThat(read.rows()).isEmpty();
    assertThat(DuckDb.run("SELECT count(b) FROM " + file())).containsExactly("0");
  }

  @Test
  void skippingRowGroupsNeverChangesTheRows() throws Exception {
    String query =
        """
        SELECT CAST(f AS DOUBLE) AS f, s, CAST(d AS DECIMAL(30,1)) AS d FROM (VALUES
          ('1', 'a', -5), ('NaN', 'é', 3), ('2', '～', -1), ('3', '😀', -2),
          (NULL, NULL, NULL), (NULL, NULL, NULL), ('0', 'z', 7), ('0', 'z', NULL)) AS t(f, s, d)""";
    Sql.run("COPY (" + query + ") TO " + file() + " (row_group_size 2)");
    for (String test :
        List.of(
            "f > 100",
            "f <> 1",
            "f <= 0",
            "f IS NULL",
            "s > '～'",
            "s < '😀'",
            "s = 'é'",
            "s <> 'z'",
            "d < -1.5",
            "d = 3 OR s = 'z'",
            "d IS NULL",
            "d IS NOT NULL",
            "d > 2.95")) {
      List<String> expected = Sql.rows("SELECT * FROM (" + query + ") WHERE " + test);
      assertThat(Sql.rows("SELECT * FROM " + file() + " WHERE " + test))
          .as(test)
          .isNotEmpty()
          .isEqualTo(expected);
      assertThat(DuckDb.run("SELECT * FROM " + file() + " WHERE " + test))
          .as(test)
          .hasSameSizeAs(expected);
    }
  }

  @Test
  void endsRowGroupsEarlyWhenMemoryIsShort() throws Exception {
    Sql.with(
        "memory=4m",
        "COPY (SELECT value, 'row ' || CAST(value AS VARCHAR) AS s FROM "
            + series(200_000)
            + ") TO "
            + file()
            + " (compression 'none')");
    assertThat(
            DuckDb.run(
                "SELECT count(DISTINCT row_group_id) > 1 FROM parquet_metadata(" + file() + ")"))
        .containsExactly("true");
    assertThat(DuckDb.run("SELECT count(*) FROM " + file() + " WHERE s = 'row ' || value"))
        .containsExactly("200000");
  }
}
