package dev.penstock.iis;

import static dev.penstock.testing.Sql.error;
import static dev.penstock.testing.Sql.rows;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NcsaTest extends LogFolder {
  private static final String TIME = " [05/Mar/2024:17:30:00 +0530] ";
  private static final String START = "192.0.2.4 - -" + TIME;
  private static final String END = "\"GET / HTTP/1.1\" 200 5";

  private List<String> select(String columns, String... lines) throws Exception {
    return rows("SELECT " + columns + from(log(String.join("\n", lines) + "\n")));
  }

  @Test
  void requestIsSplitOrKeptWhole() throws Exception {
    assertThat(
            select(
                "cs_method, cs_uri_stem, cs_uri_query, cs_version, other_fields",
                Stream.of(
                        "GET /a?x=1?y HTTP/1.1",
                        "GET /a b? HTTP/2.0",
                        "GET /old",
                        "GET /a\\\" 404 1 HTTP/1.0",
                        "GET /a\"b?c\\\\d HTTP/1.0",
                        "-",
                        "",
                        "\\x16\\x03 \\x01")
                    .map(request -> START + '"' + request + "\" 400 -")
                    .toArray(String[]::new)))
        .containsExactly(
            "GET|/a|x=1?y|HTTP/1.1|null",
            "GET|/a b|null|HTTP/2.0|null",
            "GET|/old|null|null|null",
            "GET|/a\" 404 1|null|HTTP/1.0|null",
            "GET|/a\"b|c\\\\d|HTTP/1.0|null",
            "null|null|null|null|null",
            "null|null|null|null|null",
            "null|null|null|null|{\"request\":\"\\\\x16\\\\x03 \\\\x01\"}");
  }

  @Test
  void combinedAndWhatFollowsIt() throws Exception {
    assertThat(
            select(
                "sc_bytes, cs_referer, cs_user_agent, other_fields",
                START + END + " \"http://a/\" \"Bot \\\"1\\\" (é) \\\\\"",
                START + END + " \"-\" \"-\" 17 18",
                START + END))
        .containsExactly(
            "5|http://a/|Bot \"1\" (é) \\|null",
            "5|null|null|{\"extra\":\"17 18\"}",
            "5|null|null|null");
  }

  @Test
  void whatStandsBeforeTheTime() throws Exception {
    assertThat(
            select(
                "cs_host, s_port, c_ip, cs_username, other_fields",
                "::1 - DOM\\ann lee" + TIME + END,
                "a.test id ann" + TIME + END,
                "www.test:443 192.0.2.4 - -" + TIME + END,
                "10.0.0.1, 10.0.0.2, 10.0.0.3, 10.0.0.4 - -" + TIME + END))
        .containsExactly(
            "null|null|::1|DOM\\ann lee|null",
            "null|null|a.test|ann|{\"ident\":\"id\"}",
            "www.test|443|192.0.2.4|null|null",
            "null|null|10.0.0.1, 10.0.0.2, 10.0.0.3, 10.0.0.4|null|null");
  }

  @Test
  void offsetWinsOverTimeZone() throws Exception {
    Path log = log(START + END + "\n" + START.replace(" +0530", "") + END);
    assertThat(rows("SELECT logged_at, date, time" + from(log, "time_zone => '+01:00'")))
        .containsExactly(
            "2024-03-05 12:00:00|2024-03-05|17:30:00", "2024-03-05 16:30:00|2024-03-05|17:30:00");
  }

  @ParameterizedTest
  @CsvSource({"05/Mar, 30/Feb, field date", "+0530, +5, field time", "200, 2OO, field sc-status"})
  void badValueMattersWhereItIsUsed(String good, String bad, String place) throws Exception {
    Path log = log((START + END).replace(good, bad));
    assertThat(error("SELECT *" + from(log))).contains("IIS_BAD_VALUE", place, bad);
    assertThat(rows("SELECT c_ip" + from(log))).containsExactly("192.0.2.4");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a -" + TIME + END,
        "a - - -" + TIME + END,
        "Mar 5 web httpd: " + START + END,
        START + "\"GET /\" 200",
        START + "\"GET /\" 200 \"-\" \"Bot\"",
        START + END + " \"-\"",
        START + END + " \"-\" \"Bo",
        START + END + START + END,
        START + "\"GET /cu" + START + END
      })
  void wrongShapeNeverShiftsColumns(String line) throws Exception {
    assertThat(error("SELECT count(*)" + from(log(line + "\n"))))
        .contains("IIS_BAD_LINE", "line 1");
  }
}
