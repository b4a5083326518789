package dev.penstock.transforms;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.testing.Sql;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The transforms that watch or stamp rows, and change none. */
class ObserversTest {
  @Test
  void rowCountCountsAheadOfALaterFilter() throws SQLException {
    Sql result =
        Sql.run("SELECT value FROM row_count(generate_series(1, 100), 'read') WHERE value > 98");
    assertThat(result.rows()).containsExactly("99", "100");
    assertThat(result.warnings()).containsExactly("ROW_COUNT: read: 100 rows.");
  }

  @Test
  void rowCountReportsOnceForManySplits() throws SQLException {
    assertThat(
            Sql.with("threads=4", "SELECT count(*) FROM row_count(generate_series(1, 500000))")
                .warnings())
        .containsExactly("ROW_COUNT: 500000 rows.");
  }

  @Test
  void noRowsAreReportedToo() throws SQLException {
    assertThat(
            Sql.run("CREATE TABLE t AS SELECT * FROM data_viewer(row_count(generate_series(1, 0)))")
                .warnings())
        .containsExactlyInAnyOrder("ROW_COUNT: 0 rows.", "DATA_VIEWER: no rows.");
  }

  @Test
  void aPlanReportsNothing() throws SQLException {
    assertThat(Sql.run("EXPLAIN SELECT * FROM row_count(generate_series(1, 3))").warnings())
        .isEmpty();
  }

  @Test
  void viewerShowsTheFirstRowsAndPassesAll() throws SQLException {
    Sql result =
        Sql.run(
            "SELECT count(*) FROM data_viewer((SELECT value, nullif(value, 2) || chr(10) ||"
                + " chr(27) || chr(8238) AS t FROM generate_series(1, 9)), 4, label => 'raw')");
    assertThat(result.rows()).containsExactly("9");
    assertThat(result.warnings())
        .containsExactly(
            """
            DATA_VIEWER: raw: the first 4 rows
              value | t
              1 | "1\\n\\u001b\\u202e"
              2 | NULL
              3 | "3\\n\\u001b\\u202e"
              4 | "4\\n\\u001b\\u202e\"""");
  }

  @Test
  void viewerShowsChosenColumnsCutShort() throws SQLException {
    assertThat(
            Sql.run(
                    "SELECT a FROM data_viewer((SELECT 1 AS a, repeat('x', 99) AS b), columns => 'b')")
                .warnings())
        .containsExactly("DATA_VIEWER: the first row\n  b\n  \"" + "x".repeat(80) + "\"...");
    assertThat(Sql.error("SELECT * FROM data_viewer((SELECT 1), 0)")).contains("from 1 to 1000");
  }

  @Test
  void auditIsConstantOverARunAndNewForTheNext() throws SQLException {
    String query =
        "SELECT DISTINCT execution_id, execution_start, user_name, machine_name"
            + " FROM audit(generate_series(1, 500000))";
    LocalDateTime before = LocalDateTime.now(ZoneOffset.UTC).minusSeconds(1);
    List<String> rows = Sql.with("threads=4", query).rows();
    assertThat(rows).hasSize(1);
    String[] stamp = rows.get(0).split("\\|");
    assertThat(LocalDateTime.parse(stamp[1].replace(' ', 'T')))
        .isBetween(before, LocalDateTime.now(ZoneOffset.UTC));
    assertThat(stamp[2]).isEqualTo(System.getProperty("user.name"));
    assertThat(Sql.rows("SELECT a_execution_id FROM audit((SELECT 1), prefix => 'a_')").get(0))
        .hasSize(36)
        .isNotEqualTo(stamp[0]);
  }
}
