package dev.penstock.iis;

import static dev.penstock.testing.Sql.rows;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.testing.Sql;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PushdownTest extends LogFolder {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "sc_status = 404",
        "sc_status <> 200",
        "sc_status BETWEEN 300 AND 499",
        "sc_status IN (500, 304, 201, 7)",
        "sc_status IS NULL",
        "cs_uri_stem = '/é'",
        "cs_uri_stem IN ('/a b', '/', '/none')",
        "cs_uri_stem > '/x' AND sc_status IS NOT NULL",
        "sc_status >= 500 OR (cs_uri_stem = '/' AND log_line < 90)",
        "logged_at >= TIMESTAMP '2026-03-05 12:00:00'",
        "date = DATE '2026-03-01'",
        "time < TIME '06:00:00'"
      })
  void sameRowsAndSameBadRowsAsTheEngineGives(String condition) throws Exception {
    Path log = log(new RandomLog(new Random(1), 300).text.toString());
    String query =
        "SELECT "
            + RandomLog.COLUMNS
            + from(log, SKIP, "split_bytes => 400")
            + "WHERE "
            + condition;
    Sql pushed = Sql.with("buffer_rows=7", query);
    assertThat(pushed.rows()).isNotEmpty();
    assertThat(pushed).isEqualTo(Sql.with("pushdown=false", query));
  }

  @Test
  void filterHidesNoUndecodableText() throws Exception {
    Path log = file("u_ex.log", "#Fields: c-ip sc-status\né 200\na 404\n".getBytes(ISO_8859_1));
    assertThat(Sql.error("SELECT c_ip" + from(log) + "WHERE sc_status = 404"))
        .contains("IIS_BAD_ENCODING", "line 2");
  }

  @Test
  void conditionOnLogFileLeavesOtherFilesUnread() throws Exception {
    Path good = file("a.log", "#Fields: c-ip\na\n");
    file("b.log", "#Fields: c-ip\ntoo many\n");
    assertThat(rows("SELECT c_ip" + from(folder) + "WHERE log_file = '" + good + "'"))
        .containsExactly("a");
    assertThat(rows("SELECT c_ip" + from(folder) + "WHERE log_file = 'none'")).isEmpty();
  }
}
