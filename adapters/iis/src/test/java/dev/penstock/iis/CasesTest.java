package dev.penstock.iis;

import static dev.penstock.iis.LogFolder.SKIP;
import static dev.penstock.testing.Sql.error;
import static dev.penstock.testing.Sql.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.testing.Sql;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Small logs, each of a kind that other readers have got wrong. */
class CasesTest {
  private static String from(String name, String... arguments) throws Exception {
    return LogFolder.from(
        Path.of(CasesTest.class.getResource("/cases/" + name).toURI()), arguments);
  }

  @Test
  void customFieldBecomesAColumn() throws Exception {
    assertThat(rows("SELECT tenant_code" + from("iis-custom-field.log")))
        .containsExactly("north", "south");
  }

  @Test
  void byteCountersTurnedOnMidFile() throws Exception {
    assertThat(rows("SELECT sc_bytes, time_taken, log_line" + from("iis-bytes-turned-on.log")))
        .containsExactly("null|31|5", "5000|9|10");
  }

  @Test
  void ansiByteIsBadOnlyWhereItsColumnIsUsed() throws Exception {
    String name = "iis-ansi-byte.log";
    assertThat(rows("SELECT cs_uri_stem" + from(name, "encoding => 'windows-1252'")))
        .containsExactly("/plain", "/café.htm", "/a|b^c");
    assertThat(error("SELECT cs_uri_stem" + from(name)))
        .contains("IIS_BAD_ENCODING", "line 6, field cs-uri-stem", "encoding =>");
    assertThat(rows("SELECT cs_uri_stem" + from(name, SKIP))).containsExactly("/plain", "/a|b^c");
    assertThat(rows("SELECT sc_status" + from(name))).containsExactly("200", "200", "404");
  }

  @Test
  void advancedLoggingHasQuotesAndLocalTime() throws Exception {
    String name = "iis-advanced-quoted.log";
    assertThat(rows("SELECT c_ip, cs_user_agent, time_taken" + from(name)))
        .containsExactly("203.0.113.5|Demo Browser/1.0 (a \"b\" c)|12", "null|null|3");
    assertThat(rows("SELECT logged_at" + from(name)))
        .containsExactly("2024-03-05 11:00:00.25", "2024-03-05 11:00:01.5");
    assertThat(rows("SELECT logged_at, time" + from(name, "time_zone => 'Europe/Oslo'")))
        .containsExactly("2024-03-05 10:00:00.25|11:00:00.25", "2024-03-05 10:00:01.5|11:00:01.5");
  }

  @Test
  void lastLineWithAllItsValuesIsRead() throws Exception {
    assertThat(rows("SELECT sc_status" + from("iis-live-partial-line.log")))
        .containsExactly("200", "40");
  }

  @Test
  void spaceInUserNameNeverShiftsColumns() throws Exception {
    String name = "iis4-space-in-username.log";
    assertThat(error("SELECT count(*)" + from(name)))
        .contains("IIS_BAD_LINE", "line 5: the line has 7 values, but #Fields names 6.");
    assertThat(rows("SELECT logged_at, cs_method" + from(name, SKIP)))
        .containsExactly("2024-03-05 10:00:02|GET");
  }

  @Test
  void nulPaddingIsPassedOver() throws Exception {
    Sql result = Sql.run("SELECT cs_uri_stem, log_line" + from("iis-nul-padding.log"));
    assertThat(result.rows()).containsExactly("/a|5", "/b|10");
    assertThat(result.warnings()).isEmpty();
  }

  @Test
  void smtpService() throws Exception {
    assertThat(rows("SELECT cs_method, sc_status, sc_bytes" + from("gap-iis-smtp.log")))
        .containsExactly("MAIL|250|40", "null|0|24");
  }

  @Test
  void timeOnlyLogCrossesMidnight() throws Exception {
    assertThat(rows("SELECT logged_at, date" + from("gap-time-only-midnight.log")))
        .containsExactly(
            "2024-03-05 23:59:58|2024-03-05",
            "2024-03-05 23:59:57|2024-03-05",
            "2024-03-06 00:00:04|2024-03-06");
  }

  @Test
  void ncsaOffsetIsTakenOff() throws Exception {
    assertThat(rows("SELECT logged_at, cs_username, sc_bytes" + from("gap-ncsa.log")))
        .containsExactly("2024-03-06 01:30:00|EXAMPLE\\pat|512", "2024-03-06 01:30:05|null|null");
  }

  @Test
  void exchangeKeepsItsSignsAndQuotedCommas() throws Exception {
    assertThat(rows("SELECT logged_at, event, data, context" + from("gap-exchange-smtp.log")))
        .containsExactly(
            "2024-03-05 10:00:00.1|+|null|null",
            "2024-03-05 10:00:00.2|>|220 mx.example.com ready, go ahead|null",
            "2024-03-05 10:00:01.3|-|null|Local");
  }
}
