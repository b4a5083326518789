package dev.penstock.transforms;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.testing.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What holds for every transform that makes new buffers. */
class PassageTest {
  static List<String> calls() {
    return List.of(
        "lookup(%s, (SELECT 1 AS k))",
        "sample(%s, percent => 100)", "sample(%s, rows => 100)", "sessionize(%s, 'k', 't')");
  }

  @ParameterizedTest
  @MethodSource("calls")
  void valuesOfEveryTypePassUnchanged(String call) throws SQLException {
    String input =
        """
        (SELECT 1 AS k, TIMESTAMP '2026-03-01 01:02:03.000004' AS t, value AS a, value AS b,
           nullif(value, 2) * 1.25 AS c, CAST(value / 3e0 AS REAL) AS d, 'é' || nullif(value, 3) AS e,
           x'00ff' AS f, value > 2 AS g, DATE '2026-03-01' AS h, TIME '01:02:03' AS i,
           INTERVAL '5' MINUTE AS j, INTERVAL '14' MONTH AS l, '' AS m
         FROM generate_series(1, 8))""";
    String select = "SELECT k, t, a, b, c, d, e, f, g, h, i, j, l, m FROM ";
    assertThat(Sql.run(select + call.formatted(input))).isEqualTo(Sql.run(select + input));
  }

  @ParameterizedTest
  @MethodSource("calls")
  void rowsKeepTheirFileAndLine(String call, @TempDir Path folder) throws IOException {
    String rows = "k,t,v\n" + "1,2026-03-01 00:00:00,7\n".repeat(4);
    Files.writeString(folder.resolve("a.csv"), rows);
    Files.writeString(folder.resolve("b.csv"), rows + "1,2026-03-01 00:00:00,0\n");
    String files = "csv(" + Sql.quote(folder + "/*.csv") + ")";
    assertThat(Sql.error("SELECT 1 / v FROM " + call.formatted(files))).contains("b.csv line 6");
  }

  @ParameterizedTest
  @MethodSource("calls")
  void aLimitStopsThem(String call) throws SQLException {
    String input = "(SELECT 1 AS k, now() AS t FROM generate_series(1, 50))";
    assertThat(Sql.rows("SELECT k FROM " + call.formatted(input) + " LIMIT 4")).hasSize(4);
  }
}
