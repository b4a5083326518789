package dev.penstock.json;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.testing.Sql;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WritingTest extends JsonFolder {
  private static final String ROWS =
      """
      SELECT * FROM (VALUES
        (9223372036854775807, 12.50, 1.5e-30, true, DATE '2024-02-29', TIMESTAMP '2024-01-02 03:04:05.123456',
         ' "é😀\\' || chr(13) || chr(10) || chr(1) || ' '),
        (-1, -0.05, CAST('NaN' AS DOUBLE), false, DATE '1500-01-01', TIMESTAMP '1969-12-31 23:59:59', ''),
        (NULL, NULL, NULL, NULL, NULL, NULL, NULL)) AS t (n, "my col", x, b, d, ts, s)""";

  private Path copy(String query, String name) throws SQLException {
    Sql.run("COPY (" + query + ") TO " + Sql.quote(folder.resolve(name)));
    return folder.resolve(name);
  }

  @ParameterizedTest
  @ValueSource(strings = {"out.jsonl", "out.json", "out.ndjson.gz"})
  void readsBackEqual(String name) throws Exception {
    assertThat(all(Sql.quote(copy(ROWS, name)))).isEqualTo(Sql.run(ROWS));
    assertThat(all(Sql.quote(copy(ROWS + " WHERE false", name))).rows()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"out.jsonl", "out.json"})
  void duckDbReadsItEqual(String name) throws Exception {
    String types =
        "{n: 'BIGINT', 'my col': 'DECIMAL(9,2)', x: 'DOUBLE', b: 'BOOLEAN', d: 'DATE', ts: 'TIMESTAMP', s: 'VARCHAR'}";
    List<String> rows = new ArrayList<>();
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duck.createStatement()) {
      statement.execute("SET autoinstall_known_extensions = false");
      ResultSet result =
          statement.executeQuery(
              "SELECT COLUMNS(*)::VARCHAR FROM read_json("
                  + Sql.quote(copy(ROWS, name))
                  + ", columns = "
                  + types
                  + ")");
      while (result.next()) {
        for (int column = 1; column <= 7; column++) {
          rows.add(result.getString(column));
        }
      }
    }
    assertThat(rows)
        .containsExactly(
            "9223372036854775807",
            "12.50",
            "1.5e-30",
            "true",
            "2024-02-29",
            "2024-01-02 03:04:05.123456",
            " \"é😀\\\r\n\u0001 ",
            "-1",
            "-0.05",
            "nan",
            "false",
            "1500-01-01",
            "1969-12-31 23:59:59",
            "",
            null,
            null,
            null,
            null,
            null,
            null,
            null);
  }

  @Test
  void textSpeltLikeADateIsMarkedInAWayThatOthersIgnore() throws Exception {
    Path file = copy("SELECT '2026-01-02' AS s, DATE '2026-01-02' AS d", "out.jsonl");
    assertThat(file).hasContent("{\"s\":\"\\u0032026-01-02\",\"d\":\"2026-01-02\"}");
    assertThat(all(Sql.quote(file)).types()).containsExactly("VARCHAR", "DATE");
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duck.createStatement();
        ResultSet result =
            statement.executeQuery("SELECT s::VARCHAR FROM read_json(" + Sql.quote(file) + ")")) {
      assertThat(result.next()).isTrue();
      assertThat(result.getString(1)).isEqualTo("2026-01-02");
    }
  }

  @Test
  void anEscapedOffsetIsNoMark() throws Exception {
    Path file =
        Files.writeString(
            folder.resolve("net.jsonl"), "{\"t\":\"2026-01-02T10:00:00\\u002B02:00\"}");
    assertThat(all(Sql.quote(file)).rows()).containsExactly("2026-01-02 08:00:00");
  }

  @ParameterizedTest
  @ValueSource(strings = {"out.jsonl", "out.json"})
  void marksAreFoundAcrossTheParsersBuffers(String name) throws Exception {
    String ids =
        Sql.quote(Files.writeString(folder.resolve("ids.json"), "[" + "7,".repeat(3000) + "7]"));
    String query = "SELECT '10:00:00' AS s, TIME '10:00:00' AS t, 'x' AS pad FROM " + ids;
    assertThat(all(Sql.quote(copy(query, name)))).isEqualTo(Sql.run(query));
  }

  @Test
  void namesAreMadeDistinctAndInfinityIsQuoted() throws Exception {
    assertThat(copy("SELECT 1 AS a, 2 AS \"A\", CAST('Infinity' AS DOUBLE) AS i", "out.jsonl"))
        .content()
        .isEqualTo("{\"a\":1,\"A_2\":2,\"i\":\"Infinity\"}\n");
  }
}
