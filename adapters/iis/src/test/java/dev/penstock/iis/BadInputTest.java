package dev.penstock.iis;

import static dev.penstock.testing.Sql.error;
import static dev.penstock.testing.Sql.rows;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.testing.Sql;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BadInputTest extends LogFolder {
  @ParameterizedTest
  @CsvSource({
    "sc-status, sc_status, 2OO, an INTEGER",
    "sc-status, sc_status, 2147483648, an INTEGER",
    "sc-bytes, sc_bytes, 9223372036854775808, a BIGINT",
    "time-taken, time_taken, 0.5, a BIGINT",
    "date, logged_at, 2023-02-29, a DATE",
    "date, date, 01/02/2024, a DATE",
    "time, time, 24:00:00, a TIME"
  })
  void badValueMattersOnlyWhereItIsUsed(String field, String column, String value, String kind)
      throws Exception {
    Path log = log("#Fields: c-ip " + field + "\na -\nb " + value + "\nc -\n");
    String query = "SELECT c_ip, " + column;
    assertThat(error(query + from(log)))
        .contains(
            "IIS_BAD_VALUE: %s line 3, field %s: \"%s\" is not %s"
                .formatted(log, field, value, kind),
            "on_error => 'skip'");
    assertThat(rows(query + from(log, SKIP))).containsExactly("a|null", "c|null");
    assertThat(rows("SELECT c_ip" + from(log))).containsExactly("a", "b", "c");
  }

  @Test
  void firstBadLineIsTheOneReported() throws Exception {
    Path log = log("#Fields: s-port sc-status\n1 1\n2 x\ny 3\n4\n");
    assertThat(error("SELECT s_port, sc_status" + from(log))).contains("line 3, field sc-status");
    assertThat(rows("SELECT s_port, sc_status" + from(log) + "LIMIT 1")).containsExactly("1|1");
    assertThat(Sql.run("SELECT s_port, sc_status" + from(log, SKIP)).warnings())
        .singleElement()
        .asString()
        .contains("3 bad rows");
  }

  @Test
  void shortLineIsBadOnceItHasEnded() throws Exception {
    assertThat(error("SELECT count(*)" + from(log("#Fields: c-ip sc-status\na\r\n"))))
        .contains("IIS_BAD_LINE", "line 2: the line has 1 value, but #Fields names 2.");
  }

  @Test
  void longLastLineIsBadWithoutALineEnd() throws Exception {
    assertThat(error("SELECT count(*)" + from(log("#Fields: c-ip\na b"))))
        .contains("IIS_BAD_LINE", "line 2");
  }

  @Test
  void linesNeedAFieldsDirective() throws Exception {
    assertThat(error("SELECT count(*)" + from(log("2024-03-05 10:00:00 GET /"))))
        .contains("IIS_BAD_LINE", "line 1: no #Fields line");
  }

  @Test
  void unreadableDateDirectiveMattersOnlyWhereTheDayIsNeeded() throws Exception {
    Path log = log("#Date: 03/05/2024\n#Fields: time\n10:00:00\n");
    assertThat(error("SELECT logged_at" + from(log))).contains("line 3", "#Date");
    assertThat(rows("SELECT time" + from(log))).containsExactly("10:00:00");
  }

  @Test
  void lineLengthIsLimited() throws Exception {
    String start = "#Fields: c-ip\n" + "a\n".repeat(40_000);
    String longest = "x".repeat(1 << 20);
    assertThat(rows("SELECT max(char_length(c_ip))" + from(log(start + longest + "\r\nb\n"))))
        .containsExactly("1048576");
    for (String split : new String[] {"split_bytes => 50000", "split_bytes => 8000000"}) {
      assertThat(error("SELECT count(*)" + from(log(start + longest + "x\nb\n"), split, SKIP)))
          .contains("IIS_PAST_LIMIT", "line 40002", "1048576 bytes");
    }
  }

  @Test
  void fieldCountIsLimited() throws Exception {
    assertThat(error("SELECT count(*)" + from(log("#Fields:" + " f".repeat(1001) + "\n"))))
        .contains("IIS_PAST_LIMIT", "line 1", "1001 fields");
  }

  @Test
  void filesThatAreNotReadNameTheCause() throws Exception {
    String text = "#Fields: c-ip\na\n";
    byte[] packed = gzip(text.getBytes(UTF_8));
    assertThat(errorFrom(Arrays.copyOf(packed, packed.length - 10)))
        .contains("packed file", "cut short");
    assertThat(errorFrom("PK\3\4....".getBytes(UTF_8))).contains("zip archive");
    assertThat(errorFrom(text.getBytes(UTF_16LE))).contains("encoding => 'UTF-16LE'");
    assertThat(errorFrom(new byte[] {-1, -2, '#', 0, 0, -36, 'a', 0}))
        .contains("BAD_ENCODING", "line 1", "encoding");
    for (String copy : List.of("#Fields:,date,time", "#Fields: date;time", "#Fields:,date-time")) {
      assertThat(errorFrom((copy + "\n").getBytes(UTF_8)))
          .contains("IIS_OTHER_FORMAT", "spreadsheet");
    }
  }

  @Test
  void wrongArguments() throws Exception {
    assertThat(error("SELECT *" + from(folder.resolve("none.log"))))
        .contains("FILE_NOT_FOUND", "none.log");
    assertThat(error("SELECT * FROM iis_log('" + folder + "/*.log')")).contains("no file matches");
    assertThat(error("SELECT *" + from(log(""), "split_bytes => 0"))).contains("split_bytes is 0");
  }

  private String errorFrom(byte[] bytes) throws Exception {
    Path log = file("u_ex.log", bytes);
    String message = error("SELECT count(*)" + from(log, SKIP));
    assertThat(message).contains(log.toString());
    return message;
  }
}
