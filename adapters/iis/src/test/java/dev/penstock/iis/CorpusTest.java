package dev.penstock.iis;

import static dev.penstock.iis.LogFolder.from;
import static dev.penstock.testing.Sql.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.penstock.testing.Sql;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Other projects' sample logs, against values that were computed without Penstock. */
class CorpusTest {
  private static final Path CORPUS =
      Path.of(System.getProperty("penstock.root"), "..", "shared", "corpus", "iis");

  @TestFactory
  Stream<DynamicTest> everyLogGivesItsExpectedValues() throws IOException {
    assumeTrue(Files.isDirectory(CORPUS), "skipped: there is no corpus at " + CORPUS);
    List<String> lines = Files.readAllLines(CORPUS.resolve("expected.tsv"));
    String[] names = lines.get(0).split("\t");
    assertThat(lines).hasSizeGreaterThan(1);
    return lines.stream()
        .skip(1)
        .map(
            line -> {
              String[] cells = line.split("\t", -1);
              Map<String, String> expected = new HashMap<>();
              for (int cell = 0; cell < cells.length; cell++) {
                expected.put(names[cell], cells[cell]);
              }
              return dynamicTest(expected.get("file"), () -> check(expected));
            });
  }

  private static void check(Map<String, String> expected) throws SQLException {
    Path file = CORPUS.resolve(expected.get("file"));
    long ragged = Long.parseLong(expected.get("ragged_rows"));
    String log = ragged == 0 ? from(file) : from(file, LogFolder.SKIP);
    Sql totals =
        Sql.run(
            "SELECT count(*), sum(sc_bytes), sum(time_taken), count(DISTINCT c_ip),"
                + " min(logged_at), max(logged_at)"
                + log);
    String[] values = totals.rows().get(0).split("\\|");
    int timeUnit = expected.get("format").equals("w3c-tab") ? 1000 : 1;
    assertThat(Long.parseLong(values[0]) + ragged)
        .isEqualTo(Long.parseLong(expected.get("data_rows")));
    assertThat(values[1]).isEqualTo(scaled(expected.get("sum_sc_bytes"), 1));
    assertThat(values[2]).isEqualTo(scaled(expected.get("sum_time_taken"), timeUnit));
    assertThat(values[3]).isEqualTo(expected.get("distinct_c_ip").replaceAll("^$", "0"));
    assertThat(moment(values[4])).isEqualTo(moment(expected.get("min_ts")));
    assertThat(moment(values[5])).isEqualTo(moment(expected.get("max_ts")));
    assertThat(totals.warnings()).hasSize(ragged == 0 ? 0 : 1);
    if (expected.get("status_counts").isEmpty()) {
      assertThat(rows("SELECT count(sc_status)" + log)).containsExactly("0");
    } else {
      assertThat(statusCounts(log)).isEqualTo(expected.get("status_counts"));
    }
  }

  private static String statusCounts(String log) throws SQLException {
    return rows("SELECT sc_status, count(*)" + log + "GROUP BY sc_status").stream()
        .map(row -> '"' + row.replace("null", "-").replace("|", "\":"))
        .sorted()
        .collect(Collectors.joining(",", "{", "}"));
  }

  private static String scaled(String sum, int factor) {
    return sum.isEmpty()
        ? "null"
        : new BigDecimal(sum).multiply(BigDecimal.valueOf(factor)).toBigIntegerExact().toString();
  }

  private static LocalDateTime moment(String text) {
    return text.isEmpty() || text.equals("null")
        ? null
        : LocalDateTime.parse(text.contains(":") ? text.replace(' ', 'T') : text + "T00:00");
  }
}
