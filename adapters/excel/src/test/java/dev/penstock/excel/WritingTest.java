package dev.penstock.excel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.testing.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.stream.IntStream;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WritingTest {
  @TempDir Path folder;

  private String file() {
    return Sql.quote(folder.resolve("out.xlsx"));
  }

  private Sql copy(String query) throws SQLException {
    Sql read = Sql.run("COPY (" + query + ") TO " + file(), "SELECT * FROM " + file());
    Sql expected = Sql.run(query);
    assertThat(read.rows()).isEqualTo(expected.rows());
    assertThat(read.columns()).isEqualTo(expected.columns());
    return read;
  }

  private String part(String name) throws IOException {
    try (ZipFile zip = new ZipFile(folder.resolve("out.xlsx").toFile())) {
      return new String(zip.getInputStream(zip.getEntry(name)).readAllBytes(), UTF_8);
    }
  }

  @Test
  void ordinaryValuesAreRealCells() throws Exception {
    Sql read =
        copy(
            """
        SELECT true AS b, 7 AS "2026", 1.50 AS d, CAST('0.30000000000000004' AS DOUBLE) AS f, DATE '2026-03-01' AS dt,
          TIME '23:59:59.999' AS t, TIMESTAMP '9999-12-31 23:59:59.999' AS ts, INTERVAL '1 12' DAY TO HOUR AS i""");
    assertThat(read.types())
        .startsWith("BOOLEAN", "BIGINT", "DECIMAL", "DOUBLE", "DATE", "TIME", "TIMESTAMP");
    assertThat(read.warnings()).isEmpty();
    assertThat(part("xl/worksheets/sheet1.xml"))
        .contains("<v>46082.0</v>", "<v>1.5</v>", "state=\"frozen\"", "<col ");
    assertThat(part("xl/styles.xml")).contains("<b/>", "yyyy-mm-dd");
  }

  @Test
  void whatExcelCannotHoldIsKeptAsText() throws Exception {
    Sql read =
        copy(
            """
        SELECT * FROM (VALUES
          (9223372036854775807, 12345678901234567.89, CAST('NaN' AS DOUBLE), DATE '1900-02-28', TIME '01:02:03.000004', TIMESTAMP '0001-01-01 00:00:00'),
          (NULL, NULL, NULL, NULL, NULL, NULL),
          (1, 2.5, 2, DATE '1900-03-01', TIME '00:00:00', TIMESTAMP '2026-01-01 00:00:00')) AS t(l, d, f, dt, tm, ts)""");
    assertThat(read.types())
        .containsExactly("BIGINT", "DECIMAL", "DOUBLE", "DATE", "TIME", "TIMESTAMP");
    assertThat(read.warnings()).singleElement().asString().contains("6 values");
    assertThat(part("xl/worksheets/sheet1.xml"))
        .contains("<t>9223372036854775807</t>", "<t>1900-02-28</t>");
  }

  @Test
  void textStaysText() throws Exception {
    copy(
        "SELECT * FROM (VALUES ('=1+1'), ('007'), ('12'), (''), (' a '), ('<&>😀'), ('_x0041_'), ('_x0041\u0001'), ('a\r\nb\u0001')) AS t(\"=A1\")");
    assertThat(part("xl/worksheets/sheet1.xml"))
        .doesNotContain("<f>")
        .contains("xml:space=\"preserve\"> a <");
  }

  @Test
  void writesNoRowsAndNamesTheSheet() throws Exception {
    Sql read =
        Sql.run(
            "COPY (SELECT 1 AS a WHERE false) TO " + file() + " (sheet 'R&D')",
            "SELECT * FROM excel(" + file() + ", sheet => 'R&D')");
    assertThat(read.columns()).containsExactly("a");
    assertThat(read.rows()).isEmpty();
    assertThat(Sql.error("COPY (SELECT 1) TO " + file() + " (sheet 'a/b')")).contains("sheet name");
  }

  @Test
  void refusesMoreThanASheetTakesAndKeepsTheOldFile() throws Exception {
    copy("SELECT repeat('x', 32767) AS a");
    byte[] old = Files.readAllBytes(folder.resolve("out.xlsx"));
    assertThat(Sql.error("COPY (SELECT repeat('x', 32768) AS a) TO " + file()))
        .contains("32,767", "column a", "has 32768");
    String numbers = IntStream.range(0, 32).mapToObj(n -> "(" + n + ")").collect(joining(","));
    String query = "WITH n(i) AS (VALUES " + numbers + ") SELECT true AS t FROM n a, n b, n c, n d";
    assertThatThrownBy(() -> Sql.with("threads=2", "COPY (" + query + ") TO " + file()))
        .hasMessageContaining("1,048,575 rows");
    assertThat(folder.resolve("out.xlsx")).hasBinaryContent(old);
  }
}
