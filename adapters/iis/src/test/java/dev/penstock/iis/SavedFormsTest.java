package dev.penstock.iis;

import static dev.penstock.testing.Sql.rows;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.penstock.testing.Sql;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** One log, saved in the ways that people and their tools save it. */
class SavedFormsTest extends LogFolder {
  private static final String MARK = "\uFEFF";
  private static final String CLEAN = "#Fields: cs-uri-stem sc-status\n/é😀 200\n/b 404\n";
  private static final String QUERY = "SELECT cs_uri_stem, sc_status";

  static Stream<Arguments> forms() throws IOException {
    return Stream.of(
        text("CRLF", CLEAN.replace("\n", "\r\n")),
        text("CR", CLEAN.replace("\n", "\r")),
        text("CR CR LF", CLEAN.replace("\n", "\r\r\n")),
        text("blank lines", "\n" + CLEAN.replace("\n", "\n \t\n\n")),
        text("spare spaces", CLEAN.replace(" ", "   ").replace("\n", " \n ")),
        text("tabs", CLEAN.replace(' ', '\t')),
        text("no last line end", CLEAN.strip()),
        text("remarks", CLEAN.replace("\n", "\n#Remark: a b\n# c\n")),
        text("lower-case directive", CLEAN.replace("#Fields", "#fields")),
        text("padding longer than a line may be", CLEAN + "\0".repeat(1_200_000)),
        text("UTF-8 mark", MARK + CLEAN),
        text(
            "files joined",
            CLEAN.replace("/b 404", MARK + "#Fields: sc-status cs-uri-stem\n404 /b")),
        arguments("UTF-16LE", (MARK + CLEAN).getBytes(UTF_16LE)),
        arguments("UTF-16BE", (MARK + CLEAN).getBytes(UTF_16BE)),
        arguments("UTF-32LE", (MARK + CLEAN).getBytes(Charset.forName("UTF-32LE"))),
        arguments("gzip", gzip(CLEAN.getBytes(UTF_8))),
        arguments("gzip of UTF-16", gzip((MARK + CLEAN).getBytes(UTF_16LE))));
  }

  private static Arguments text(String name, String text) {
    return arguments(name, text.getBytes(UTF_8));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("forms")
  void givesTheSameRows(String name, byte[] bytes) throws Exception {
    Sql result = Sql.run(QUERY + from(file("u_ex.log", bytes)));
    assertThat(result.rows()).containsExactly("/é😀|200", "/b|404");
    assertThat(result.warnings()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"Shift_JIS", "ISO-2022-JP", "UTF-16LE"})
  void encodingIsForFilesWithNoMark(String encoding) throws Exception {
    String text = "#Fields: cs-uri-stem sc-status\n/表示 200\n";
    file("a.log", text.getBytes(Charset.forName(encoding)));
    file("b.log", MARK + text);
    assertThat(rows(QUERY + from(folder, "encoding => '" + encoding + "'", "split_bytes => 9")))
        .containsExactly("/表示|200", "/表示|200");
  }

  @Test
  void folderIncludesPackedLogs() throws Exception {
    file("u_ex1.log.gz", gzip(CLEAN.getBytes(UTF_8)));
    file("u_ex2.log", CLEAN);
    assertThat(rows("SELECT count(*)" + from(folder))).containsExactly("4");
  }

  @ParameterizedTest
  @ValueSource(strings = {"/c", "/c ", "/c\0\0\0"})
  void unfinishedLastLineIsLeftOutWithAWarning(String ending) throws Exception {
    Path log = log(CLEAN + ending);
    Sql result = Sql.run("SELECT sc_status" + from(log));
    assertThat(result.rows()).containsExactly("200", "404");
    assertThat(result.warnings()).singleElement().asString().contains(log + " line 4 was left out");
  }

  @Test
  void unfinishedDirectiveNamesNoColumn() throws Exception {
    assertThat(Sql.run("SELECT *" + from(log(CLEAN + "#Fields: date ti"))).columns())
        .contains("time")
        .doesNotContain("ti");
  }
}
