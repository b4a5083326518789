package dev.penstock.iis;

import static dev.penstock.testing.Sql.error;
import static dev.penstock.testing.Sql.rows;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.testing.Sql;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NativeTest extends LogFolder {
  private static final String LINE =
      "::1, DOM\\ann lee, %s, 7:55:20, W3SVC1, WEB, 192.0.2.1, 15, 163, 3223, 404, 2, GET, /a,b, x=1,2,";

  private static String on(String... dates) {
    return Stream.of(dates).map(date -> LINE.formatted(date) + "\r\n").collect(joining());
  }

  @Test
  void everyValueFindsItsColumn() throws Exception {
    Path log = log(on("3/5/2024") + "a,-,3/5/2024,17:00:00,W3SVC1,WEB,b,1,2,3,200,0,GET,/,-\n");
    assertThat(
            rows(
                "SELECT logged_at, c_ip, cs_username, s_sitename, s_computername, s_ip, time_taken,"
                    + " cs_bytes, sc_bytes, sc_status, sc_win32_status, cs_method, cs_uri_stem,"
                    + " cs_uri_query, other_fields"
                    + from(log)))
        .containsExactly(
            "2024-03-05 07:55:20|::1|DOM\\ann lee|W3SVC1|WEB|192.0.2.1|15|163|3223|404|2|GET|/a,b|x=1,2|null",
            "2024-03-05 17:00:00|a|null|W3SVC1|WEB|b|1|2|3|200|0|GET|/|null|null");
  }

  @Test
  void timesAreLocal() throws Exception {
    Path log = log(on("1/20/24", "7/20/24"));
    Sql result = Sql.run("SELECT logged_at, time" + from(log, "time_zone => 'Asia/Jerusalem'"));
    assertThat(result.rows())
        .containsExactly("2024-01-20 05:55:20|07:55:20", "2024-07-20 04:55:20|07:55:20");
    assertThat(result.warnings()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "a.log, 03/20/01, 2001-03-20",
    "a.log, 12/31/99, 1999-12-31",
    "a.log, 05/03/24, 2024-05-03",
    "a.log, 05.03.2024, 2024-03-05",
    "a.log, 2024/03/05, 2024-03-05",
    "u_in240305.log, 05/03/2024, 2024-03-05",
    "in240305.log, 24/03/05, 2024-03-05",
    "u_in240131.log, 2/1/2024, 2024-02-01"
  })
  void orderComesFromTheDateOrTheFileName(String name, String date, String day) throws Exception {
    assertThat(rows("SELECT date" + from(file(name, on(date))))).containsExactly(day);
  }

  @Test
  void lastLineCanProveItsOwnFileDayFirst() throws Exception {
    file("a.log", on("05/03/2024").repeat(3000) + on("13/03/2024"));
    file("b.log", on("05/03/2024"));
    assertThat(
            rows(
                "SELECT date, count(*)"
                    + from(folder, "split_bytes => 9000")
                    + "GROUP BY 1 ORDER BY 1"))
        .containsExactly("2024-03-05|3000", "2024-03-13|1", "2024-05-03|1");
  }

  @Test
  void contradictionNamesTheOption() throws Exception {
    Path log = log(on("13/3/2024", "5/3/2024", "3/14/2024"));
    assertThat(error("SELECT date" + from(log))).contains("line 2", "5/3/2024", "date_order =>");
    assertThat(rows("SELECT date" + from(log, "date_order => 'dmy'", SKIP)))
        .containsExactly("2024-03-13", "2024-03-05");
    assertThat(rows("SELECT count(*)" + from(log))).containsExactly("3");
  }

  @Test
  void wrongNumberOfValuesIsABadLineUnlessItIsUnfinished() throws Exception {
    String line = on("3/5/2024");
    assertThat(error("SELECT count(*)" + from(log(line + line.replace("/a,b", "/a, b")))))
        .contains("line 2: the line has 16 values, but the native IIS format has 15.");
    for (int length : new int[] {2, 30, 85}) {
      Sql result = Sql.run("SELECT count(*)" + from(log(line + line.substring(0, length))));
      assertThat(result.rows()).containsExactly("1");
      assertThat(result.warnings()).singleElement().asString().contains("line 2 was left out");
    }
  }
}
