package dev.penstock.transforms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.testing.Sql;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SessionizeTest {
  @ParameterizedTest
  @ValueSource(strings = {"", ", '1800 Seconds'", ", INTERVAL '30' MINUTE"})
  void aLateRowJoinsWhatSeemedTwoSessions(String gap) throws SQLException {
    assertThat(
            Sql.rows(
                """
                SELECT who, session_id, time(session_start), time(session_end) FROM sessionize(
                  (SELECT who, CAST('2026-03-01 ' || t AS TIMESTAMP) AS t FROM (VALUES
                    ('a', '11:00:00'), ('a', '10:00:00'), ('a', '11:30:01'), (NULL, '09:00:00'),
                    ('a', NULL), (NULL, '09:10:00'), ('b', '10:00:00'), ('a', '10:30:00')) AS v (who, t)),
                  'who', 't'%s)"""
                    .formatted(gap)))
        .containsExactly(
            "a|2|10:00:00|11:00:00",
            "a|2|10:00:00|11:00:00",
            "a|4|11:30:01|11:30:01",
            "null|1|09:00:00|09:10:00",
            "a|null|null|null",
            "null|1|09:00:00|09:10:00",
            "b|3|10:00:00|10:00:00",
            "a|2|10:00:00|11:00:00");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 20, 45, 400})
  void agreesWithWindowFunctionsOnShuffledRows(int gap) throws SQLException {
    // The times lie on both sides of 1970, where the count of microseconds changes sign.
    String hits =
        "WITH hits AS (SELECT value, value % 7 AS a, 'k' || (value % 3) AS b, dateadd(second,"
            + " value * value * 7919 % 4001 - 2000, TIMESTAMP '1970-01-01 00:00:00') AS t"
            + " FROM generate_series(1, 3000))";
    String sessions = "sessionize(hits, 'a, b', 't', '" + gap + " seconds')";
    assertThat(Sql.rows(hits + " SELECT value, session_start, session_end FROM " + sessions))
        .hasSize(3000)
        .isEqualTo(
            Sql.rows(
                hits
                    + """
                    , marked AS (SELECT *, CASE WHEN datediff(second,
                        lag(t) OVER (PARTITION BY a, b ORDER BY t), t) <= %d THEN 0 ELSE 1 END AS fresh
                      FROM hits),
                    numbered AS (SELECT *, sum(fresh) OVER (PARTITION BY a, b ORDER BY t) AS n FROM marked)
                    SELECT value, min(t) OVER (PARTITION BY a, b, n), max(t) OVER (PARTITION BY a, b, n)
                    FROM numbered ORDER BY value"""
                        .formatted(gap)));
    assertThat(
            Sql.rows(
                hits
                    + " SELECT count(*) = max(session_id) AND count(*) = count(DISTINCT session_id)"
                    + " FROM (SELECT DISTINCT a, b, session_start, session_id FROM "
                    + sessions
                    + ")"))
        .containsExactly("true");
  }

  @Test
  void rowsNeedNotFitInMemoryButSessionsMust() throws SQLException {
    String query =
        "SELECT count(*), max(session_id) FROM sessionize((SELECT value %% %d AS k, repeat('x', 1000)"
            + " || (value %% %<d) AS pad, TIMESTAMP '2026-03-01 00:00:00' AS t FROM generate_series(1, 30000)),"
            + " 'pad', 't')";
    assertThat(Sql.with("memory=1m", query.formatted(10)).rows()).containsExactly("30000|10");
    assertThatThrownBy(() -> Sql.with("memory=1m", query.formatted(30_000)))
        .hasMessageContaining("sessionize needs more than the memory budget");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      'k', 'k' | column k is INTEGER, not a TIMESTAMP
      'k, j', 't' | no column j
      'k', 't', 30 | is not a value for gap
      'k', 't', '0 minutes' | above zero
      'k', 't', INTERVAL '-5' MINUTE | above zero
      'k', 't', INTERVAL '1' MONTH | is not a value for gap
      """)
  void refuses(String arguments, String message) {
    assertThat(
            Sql.error("SELECT * FROM sessionize((SELECT 1 AS k, now() AS t), " + arguments + ")"))
        .contains(message);
  }
}
