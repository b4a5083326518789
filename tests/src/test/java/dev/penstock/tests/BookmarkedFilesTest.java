package dev.penstock.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Format;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How a bookmark knows files, and what it reports. */
class BookmarkedFilesTest extends GrowingFolder {
  private static final Duration OVER_AN_HOUR = Duration.ofMinutes(61);

  @ParameterizedTest
  @EnumSource
  void aQueryShowsWhatWaitsAndTakesNothing(Format format) throws Exception {
    Path file = write("a" + format.ending, format.file(1, 2));
    assertThat(load(format)).isEqualTo(2);
    append(file, format.rows(3, 3));
    assertThat(Sql.run(connection, "SELECT " + format.columns + " FROM " + call(format)))
        .containsExactly("3 | /n3");
    assertThat(load(format)).isEqualTo(1);
    assertThat(load(format)).isZero();
    assertThat(warnings).isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void aLastLineWaitsForItsEndOrAnHourOrPacking(Format format) throws Exception {
    Path old = write("a" + format.ending, format.file(1, 2).strip());
    Path packed = write("b" + format.ending, format.file(3, 4).strip());
    age(old, Duration.ofMinutes(59));
    assertThat(load(format)).isEqualTo(2);
    assertThat(load(format)).isZero();
    long line = format.file(1, 2).lines().count();
    assertThat(warnings)
        .hasSize(2)
        .anyMatch(text -> text.contains("a" + format.ending + " line " + line + " waits"));
    age(old, OVER_AN_HOUR);
    Files.write(Path.of(packed + ".gz"), gzip(Files.readAllBytes(packed)));
    assertThat(load(format)).isEqualTo(1);
    Files.delete(packed);
    assertThat(load(format)).isEqualTo(1);
    assertThat(warnings).isEmpty();
    append(old, "\r\n" + format.rows(5, 5));
    assertThat(load(format)).isEqualTo(1);
    assertThat(warnings).isEmpty();
    assertThat(table()).containsExactly("1 | /n1", "2 | /n2", "3 | /n3", "4 | /n4", "5 | /n5");
  }

  @ParameterizedTest
  @EnumSource(names = {"IIS", "CSV"})
  void theRestOfALineThatWasTakenIsReportedAndIsNoRow(Format format) throws Exception {
    Path file = write("a" + format.ending, format.file(1, 1).strip());
    age(file, OVER_AN_HOUR);
    assertThat(load(format)).isEqualTo(1);
    append(file, "rest");
    assertThat(load(format)).isZero();
    append(file, "\n" + format.rows(2, 2));
    assertThat(load(format)).isEqualTo(1);
    assertThat(warnings).singleElement().asString().contains("BOOKMARK_LINE_GREW", "\"rest\"");
    assertThat(table()).containsExactly("1 | /n1", "2 | /n2");
  }

  @ParameterizedTest
  @EnumSource
  void aReplacedFileIsNewEvenWithTheSameSizeAndEdges(Format format) throws Exception {
    String text = format.file(1, 2000);
    write("a" + format.ending, text);
    load(format);
    write("a" + format.ending, text.replace("/n1001", "/x1001"));
    assertThat(load(format)).isEqualTo(2000);
    assertThat(warnings).singleElement().asString().contains("BOOKMARK_REPLACED");
    write("a" + format.ending, format.file(1, 1) + format.rows(3, 3));
    assertThat(load(format)).isEqualTo(2);
  }

  @ParameterizedTest
  @EnumSource
  void aCopyIsReportedOnceAndIsNewOnceItDiffers(Format format) throws Exception {
    Path first = write("a" + format.ending, format.file(1, 2));
    Path second = write("b" + format.ending, format.file(1, 2));
    assertThat(load(format)).isEqualTo(2);
    assertThat(warnings)
        .singleElement()
        .asString()
        .contains("b" + format.ending + " was skipped as a copy of a");
    assertThat(load(format)).isZero();
    assertThat(warnings).isEmpty();
    append(first, format.rows(3, 3));
    append(second, format.rows(4, 6));
    assertThat(load(format)).isEqualTo(1 + 5);
    assertThat(warnings).singleElement().asString().contains("b" + format.ending, "from its start");
  }

  @ParameterizedTest
  @EnumSource
  void anOlderCopyIsSkippedAfterItsOriginalHasGone(Format format) throws Exception {
    Path file = write("a" + format.ending, format.file(1, 500));
    load(format);
    Files.delete(file);
    write("b" + format.ending, format.file(1, 10));
    write("c" + format.ending, format.file(1, 480));
    assertThat(load(format)).isZero();
    assertThat(warnings).hasSize(2).anyMatch(text -> text.contains("BOOKMARK_LIKELY_COPY: c"));
  }

  @ParameterizedTest
  @EnumSource(names = {"IIS", "CSV"})
  void aHeaderClaimsNothing(Format format) throws Exception {
    Path first = write("a" + format.ending, format.header);
    Path second = write("b" + format.ending, format.header);
    assertThat(load(format)).isZero();
    append(first, format.rows(1, 1));
    assertThat(load(format)).isEqualTo(1);
    append(second, format.rows(2, 3));
    assertThat(load(format)).isEqualTo(2);
    assertThat(warnings).isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void paddingIsNotPartOfALog(Format format) throws Exception {
    write("a" + format.ending, format.file(1, 2) + "\0".repeat(500));
    assertThat(load(format)).isEqualTo(2);
    write("a" + format.ending, format.file(1, 4) + "\0".repeat(400));
    assertThat(load(format)).isEqualTo(2);
    assertThat(warnings).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16", "windows-1252"})
  void directivesAndLineNumbersHoldAcrossLoads(String encoding) throws Exception {
    Path file = folder.resolve("a.log");
    String text = "#Date: 2024-03-01 23:00:00\r\n#Fields: time cs-uri-stem\r\n23:59:00 /é\r";
    String query =
        "SELECT log_line, logged_at || cs_uri_stem FROM "
            + call(Format.IIS, "encoding => '" + encoding + "'");
    Files.writeString(file, text, Charset.forName(encoding));
    assertThat(insert(query)).isEqualTo(1);
    Files.writeString(file, text + "\n00:01:00 /b\r\n", Charset.forName(encoding));
    assertThat(insert(query)).isEqualTo(1);
    assertThat(table()).containsExactly("3 | 2024-03-01 23:59:00/é", "4 | 2024-03-02 00:01:00/b");
  }

  @ParameterizedTest
  @EnumSource
  void aBadRowHasItsTrueLineAndAFailedLoadTakesNothing(Format format) throws Exception {
    Path file = write("a" + format.ending, format.file(1, 5).replace("\n", "\r\n"));
    load(format);
    append(file, format.rows(6, 6) + "1,2,3 4 5\n");
    long line = format.file(1, 7).lines().count();
    assertThatThrownBy(() -> load(format)).hasMessageContaining("line " + line);
    assertThat(load(format, "on_error => 'skip'")).isEqualTo(1);
  }

  @Test
  void manyFilesAreKnownInAnotherFolder() throws Exception {
    Path before = Files.createDirectory(folder.resolve("before"));
    for (int id = 1; id <= 300; id++) {
      write(
          "before/" + id + ".log",
          Format.IIS.file(id / 2, id / 2) + Format.IIS.rows(1000 + id, 1003 + id));
    }
    assertThat(load(Format.IIS)).isEqualTo(300 * 5);
    append(Files.move(before, folder.resolve("after")).resolve("7.log"), Format.IIS.rows(1, 1));
    assertThat(load(Format.IIS)).isEqualTo(1);
    assertThat(warnings).isEmpty();
  }

  @Test
  void aRecordWaitsWhileItsQuotesAreOpen() throws Exception {
    Path file = write("a.csv", "id,note\n1,a\n2,\"b\n3,c\n");
    assertThat(load(Format.CSV)).isEqualTo(1);
    assertThat(warnings).singleElement().asString().contains("a.csv line 3 waits");
    append(file, "d\"\n");
    assertThat(load(Format.CSV)).isEqualTo(1);
    assertThat(table()).containsExactly("1 | a", "2 | b\n3,c\nd");
  }

  @Test
  void aDamagedArchiveFailsOnceItIsOld() throws Exception {
    byte[] packed = gzip(Format.IIS.file(1, 50).getBytes(UTF_8));
    age(
        Files.write(folder.resolve("a.log.gz"), Arrays.copyOf(packed, packed.length - 9)),
        OVER_AN_HOUR);
    assertThatThrownBy(() -> load(Format.IIS)).hasMessageContaining("cut short");
  }

  @Test
  void aDocumentIsLoadedOnceAndIsRefusedIfItRepeatsRows() throws Exception {
    Path file = write("a.json", array(1, 2));
    assertThat(load(Format.JSON)).isEqualTo(2);
    Files.move(file, folder.resolve("b.json"));
    assertThat(load(Format.JSON)).isZero();
    append(folder.resolve("b.json"), "\n");
    assertThat(load(Format.JSON)).isZero();
    for (String changed : List.of(array(1, 2, 3), array(3, 1, 2), array(2, 3))) {
      write("b.json", changed);
      assertThatThrownBy(() -> load(Format.JSON)).hasMessageContaining("BOOKMARK_DOCUMENT_CHANGED");
    }
    write("b.json", array(3, 4));
    assertThat(load(Format.JSON)).isEqualTo(2);
    assertThat(warnings).singleElement().asString().contains("BOOKMARK_REPLACED");
    Files.delete(folder.resolve("b.json"));
    write("c.json", array(3, 4, 5));
    assertThatThrownBy(() -> load(Format.JSON)).hasMessageContaining("BOOKMARK_DOCUMENT_CHANGED");
  }

  @Test
  void jsonLinesMayStartAsOneObject() throws Exception {
    Path file = write("a.json", Format.JSON.rows(1, 1));
    assertThat(load(Format.JSON)).isEqualTo(1);
    append(file, Format.JSON.rows(2, 3));
    assertThat(load(Format.JSON)).isEqualTo(2);
  }

  static String array(int... ids) {
    return IntStream.of(ids)
        .mapToObj(id -> Format.JSON.row(id, "/n").strip())
        .collect(joining(",\n", "[", "]"));
  }
}
