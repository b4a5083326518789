package dev.penstock.iis;

import static dev.penstock.testing.Sql.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.testing.Sql;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class ColumnsTest extends LogFolder {
  @Test
  void standardColumnsAreAlwaysThereAndCustomOnesFollow() throws Exception {
    Path log = log("#Fields: c-ip X-Forwarded-For\n::1 10.0.0.1\n");
    assertThat(String.join(" ", Sql.run("SELECT *" + from(log)).columns()))
        .isEqualTo(
            "logged_at date time s_sitename s_computername s_ip cs_method cs_uri_stem cs_uri_query"
                + " s_port cs_username c_ip cs_version cs_user_agent cs_cookie cs_referer cs_host"
                + " sc_status sc_substatus sc_win32_status sc_bytes cs_bytes time_taken"
                + " x_forwarded_for other_fields log_file log_line");
    assertThat(rows("SELECT logged_at, sc_bytes, other_fields, log_file, log_line" + from(log)))
        .containsExactly("null|null|null|" + log + "|2");
  }

  @Test
  void textIsAsIisWroteIt() throws Exception {
    Path log =
        log(IIS + "#Fields: cs(Cookie) cs-host\n\"a+b\" --\n\"open shut\"\nå\1b DOM\\x%20\n- -\n");
    assertThat(rows("SELECT cs_cookie, cs_host" + from(log)))
        .containsExactly("\"a+b\"|--", "\"open|shut\"", "å\1b|DOM\\x%20", "null|null");
  }

  @Test
  void otherWritersQuoteTheirStrings() throws Exception {
    Path log = log("#Fields: cs-host sc-status\n\"a  b\" \"200\"\n\"-\" -\n\"\" 1\n\"open 2\n");
    assertThat(rows("SELECT cs_host, sc_status" + from(log)))
        .containsExactly("a  b|200", "-|null", "|1", "\"open|2");
  }

  @Test
  void clashingNamesAreNumbered() throws Exception {
    Path log = log("#Fields: cs-host cs(Host) Log-File cs(Referrer) CLIENT-ID\na b c d e\n");
    assertThat(rows("SELECT cs_host, cs_host_2, log_file_2, cs_referer, client_id" + from(log)))
        .containsExactly("a|b|c|d|e");
  }

  @Test
  void filesOfAFolderAreMatchedByFieldName() throws Exception {
    file("W3SVC1/u_ex1.log", "#Fields: sc-status c-ip\n200 a\n");
    file("W3SVC2/u_ex1.LOG", "#Fields: c-ip tenant sc-status\nb north 404\n");
    file("W3SVC2/u_ex2.log", "");
    file("W3SVC2/u_ex3.log", IIS + "#Fields: c-ip\n");
    file("notes.txt", "not a log");
    assertThat(rows("SELECT c_ip, sc_status, tenant" + from(folder)))
        .containsExactly("a|200|null", "b|404|north");
    assertThat(rows("SELECT c_ip FROM iis_log('" + folder + "/*2/u_ex?.log')"))
        .containsExactly("b");
  }

  @Test
  void fieldsPastThePlanningLookGoToOtherFields() throws Exception {
    Path log =
        log(
            IIS
                + "#Fields: early\n"
                + "a-value-of-some-length\n".repeat(4000)
                + "#Fields: early Late-One late2\nb \"é\\\1 x\nc - y\nd - -\n");
    assertThat(rows("SELECT other_fields" + from(log) + "WHERE log_line > 4001"))
        .containsExactly(
            "null",
            "{\"late_one\":\"\\\"é\\\\\\u0001\",\"late2\":\"x\"}",
            "{\"late2\":\"y\"}",
            "null");
  }

  @Test
  void timesAndDatesInEverySpelling() throws Exception {
    Path log =
        log(
            """
            #Fields: date time
            2024-02-29 07:05
            2024-02-29 7:05:09
            2024-02-29 23:59:59.1234567
            - 01:02:03
            2024-03-01 -
            #Fields: date
            2024-03-02
            #Fields: time
            04:00:00
            #Date: 12-Jan-1996 00:00:02
            23:59:59
            00:10:00
            23:30:00
            08:00:00
            """);
    assertThat(rows("SELECT logged_at, date, time" + from(log)))
        .containsExactly(
            "2024-02-29 07:05:00|2024-02-29|07:05:00",
            "2024-02-29 07:05:09|2024-02-29|07:05:09",
            "2024-02-29 23:59:59.123456|2024-02-29|23:59:59.123456",
            "null|null|01:02:03",
            "null|2024-03-01|null",
            "2024-03-02 00:00:00|2024-03-02|null",
            "null|null|04:00:00",
            "1996-01-11 23:59:59|1996-01-11|23:59:59",
            "1996-01-12 00:10:00|1996-01-12|00:10:00",
            "1996-01-12 23:30:00|1996-01-12|23:30:00",
            "1996-01-13 08:00:00|1996-01-13|08:00:00");
  }

  @Test
  void timeZoneMovesOnlyLocalTimes() throws Exception {
    String lines = "#Fields: date time\n2026-01-15 12:00:00\n2026-07-15 12:00:00\n";
    file("a.log", "#Time Format: Local\n" + lines);
    file("b.log", lines);
    Sql result = Sql.run("SELECT logged_at" + from(folder, "time_zone => 'America/Chicago'"));
    assertThat(result.rows())
        .containsExactly(
            "2026-01-15 18:00:00",
            "2026-07-15 17:00:00",
            "2026-01-15 12:00:00",
            "2026-07-15 12:00:00");
    assertThat(result.warnings()).singleElement().asString().contains("time_zone", "b.log");
  }

  @Test
  void cloudFrontSecondsBecomeMilliseconds() throws Exception {
    Path log = log("#Fields: x-edge-location time-taken\nAMS1\t0.002\nAMS1\t3\nAMS1\t1.2345\n");
    assertThat(rows("SELECT time_taken" + from(log))).containsExactly("2", "3000", "1235");
  }
}
