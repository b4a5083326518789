package dev.penstock.iis;

import static dev.penstock.testing.Sql.error;
import static dev.penstock.testing.Sql.rows;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.testing.Mutations;
import dev.penstock.testing.Sql;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What holds for every format. */
class FormatsTest extends LogFolder {
  private static final String EXCHANGE =
      "DateTime,cs-uri-stem,sc-status\n#Software: Microsoft Exchange Server\n"
          + "#Fields: DateTime,cs-uri-stem,sc-status\n";

  /** A line is made from a time, a stem and a status. */
  enum Format {
    W3C("#Fields: date time cs-uri-stem sc-status\n", "%1$tF %1$tT %2$s %3$s"),
    NATIVE("", "::1, -, %1$td/%1$tm/%1$tY, %1$tT, W3SVC1, W, ::1, 1, 2, 3, %3$s, 0, GET, %2$s, -,"),
    NCSA("", "::1 - - [%1$td/%1$tb/%1$tY:%1$tT +0000] \"GET %2$s HTTP/1.1\" %3$s 5 \"-\" \"a b\""),
    COMMAS(EXCHANGE, "%1$tFT%1$tT.000Z,\"%2$s\",%3$s");

    final String header;
    final String pattern;

    Format(String header, String pattern) {
      this.header = header;
      this.pattern = pattern;
    }

    String line(LocalDateTime time, String stem, String status) {
      return String.format(Locale.ENGLISH, pattern, time, stem, status);
    }
  }

  /** Writes a log whose last date shows its order, and collects the rows that it must give. */
  private static String write(Format format, Random random, int lines, List<String> rows) {
    StringBuilder text = new StringBuilder(format.header);
    long number = format.header.lines().count();
    for (int left = lines; left > 0; left--) {
      LocalDateTime time =
          LocalDateTime.of(2024, 3, left == 1 ? 20 : 1 + random.nextInt(12), 0, 0)
              .plusSeconds(random.nextInt(86_400));
      String stem = "/é,x".repeat(1 + random.nextInt(9));
      int kind = left == 1 ? 9 : random.nextInt(10);
      number++;
      text.append(
          kind == 0
              ? "stray"
              : kind == 1 ? "" : format.line(time, stem, kind == 2 ? "2OO" : "200"));
      text.append(random.nextBoolean() ? "\n" : "\r\n");
      if (kind > 2) {
        rows.add(String.format(Locale.ROOT, "%d|%2$tF %2$tT|%3$s|200", number, time, stem));
      }
    }
    return text.toString();
  }

  @ParameterizedTest
  @EnumSource
  void anySplitBoundaryGivesTheRowsThatWereWritten(Format format) throws Exception {
    for (int seed = 0; seed < 12; seed++) {
      Random random = new Random(seed);
      List<String> expected = new ArrayList<>();
      String text = write(format, random, 60, expected);
      Path log = seed % 4 == 3 ? file("a.zip", zip("a.log", text)) : log(text);
      String split = "split_bytes => " + (1 + random.nextInt(2 << seed));
      String options = "threads=" + (1 + seed % 4) + ";buffer_rows=" + (1 + 3 * seed);
      assertThat(Sql.with(options, "SELECT " + RandomLog.COLUMNS + from(log, split, SKIP)).rows())
          .as("seed %s", seed)
          .isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @EnumSource
  void damageGivesOnlyOurOwnErrors(Format format) throws Exception {
    byte[] sample = write(format, new Random(1), 6, new ArrayList<>()).getBytes(UTF_8);
    Path log = folder.resolve("a.log");
    Mutations.check(sample, log, "SELECT *" + from(log, SKIP, "split_bytes => 100"), 60);
  }

  /** Far more cases than SQL has time for, on lines that end where their array does. */
  @Test
  void splittersStayWithinAnyLine() {
    Random random = new Random(1);
    byte[] signs = "\"\\[], -:/?9".getBytes(UTF_8);
    Cells cells = new Cells();
    int rows = 0;
    for (int round = 0; round < 100_000; round++) {
      Format format = Format.values()[1 + round % 3];
      byte[] line = format.line(LocalDateTime.of(2024, 3, 5, 1, 2), "/", "200").getBytes(UTF_8);
      for (int edits = random.nextInt(5); edits > 0; edits--) {
        line[1 + random.nextInt(line.length - 1)] = signs[random.nextInt(signs.length)];
      }
      int cut = random.nextBoolean() ? line.length : 1 + random.nextInt(line.length);
      line = Arrays.copyOf(line, Bytes.trimEnd(line, 0, cut));
      cells.clear(Headerless.FIELDS.size());
      cells.addRow(line.length);
      Misfit misfit =
          format == Format.COMMAS
              ? CommaLine.split(line, 0, line.length, 3, cells)
              : Headerless.split(line, 0, line.length, cells);
      rows += misfit == null ? 1 : 0;
    }
    assertThat(rows).isBetween(10_000, 90_000);
  }

  @Test
  void folderMixesFormatsAndArchives() throws Exception {
    LocalDateTime time = LocalDateTime.of(2024, 3, 20, 1, 2, 3);
    for (Format format : Format.values()) {
      String text = format.header + format.line(time, "/", "200");
      file(format + ".LOG", text);
      file(format + ".zip", zip("./in/a.log", text, "notes.txt", "x", "__MACOSX/._a.log", "x"));
    }
    assertThat(rows("SELECT logged_at, sc_status, count(*)" + from(folder) + "GROUP BY 1, 2"))
        .containsExactly("2024-03-20 01:02:03|200|8");
    assertThat(rows("SELECT log_file" + from(folder.resolve("NCSA.zip"))))
        .containsExactly(folder.resolve("NCSA.zip") + "!/./in/a.log");
    assertThat(rows("SELECT sc_status FROM " + Sql.quote(folder.resolve("NATIVE.LOG"))))
        .containsExactly("200");
  }

  @ParameterizedTest
  @EnumSource(names = {"NATIVE", "NCSA"})
  void lineOfAnotherFormatIsNotReadByFieldsOfTheSameNumber(Format format) throws Exception {
    String line = format.line(LocalDateTime.of(2024, 3, 20, 1, 2), "/", "200");
    int values = line.split(" ").length;
    String start = IIS + "#Fields:" + " f".repeat(values) + "\n" + "a, ".repeat(values) + "\n";
    assertThat(error("SELECT f" + from(log(start + line))))
        .contains("IIS_BAD_LINE", "line 4", "files of their own");
  }

  @Test
  void exchangeIsCsv() throws Exception {
    String start = "#Fields: date-time,subject,size\n2024-03-05T10:00:00.5+01:00,";
    assertThat(
            rows(
                "SELECT logged_at, time, subject, size"
                    + from(log(start + "\"a \"\"b\"\", c\",-"))))
        .containsExactly("2024-03-05 09:00:00.5|10:00:00.5|a \"b\", c|-");
    assertThat(error("SELECT count(*)" + from(log(start + "a,b,c\n"))))
        .contains("line 2: the line has 4 values, but #Fields names 3.");
    assertThat(error("SELECT count(*)" + from(log(start + "\"a,1\n")))).contains("never closed");
  }

  @Test
  void archiveOfManyLogsIsReadInOrder() throws Exception {
    String[] files =
        IntStream.range(1000, 1300)
            .boxed()
            .flatMap(at -> Stream.of((2299 - at) + ".log", "#Fields: s-port\n" + (2299 - at)))
            .toArray(String[]::new);
    assertThat(rows("SELECT s_port" + from(file("a.zip", zip(files)))))
        .hasSize(300)
        .doesNotHaveDuplicates()
        .isSorted();
  }

  @Test
  void damagedArchiveIsNeverMisread() throws Exception {
    byte[] packed = zip("a.log", "#Fields: sc-status\n200\n");
    Path archive = folder.resolve("a.zip");
    Mutations.check(packed, archive, "SELECT *" + from(archive), 60);
    packed[new String(packed, StandardCharsets.ISO_8859_1).indexOf("200")] = '5';
    assertThat(error("SELECT *" + from(file("b.zip", packed)))).contains("b.zip!/a.log", "damaged");
  }
}
