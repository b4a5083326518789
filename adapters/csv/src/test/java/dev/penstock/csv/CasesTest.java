package dev.penstock.csv;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.testing.Sql;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files that other readers have been reported to get wrong. */
class CasesTest extends Fixture {
  private static final Path CASES = Path.of("src/test/resources/cases");

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      commentCharacter = '%',
      textBlock =
          """
      csv-bom-quoted-header.csv # size, cm|kind / 4|bolt
      csv-trailing-comma.csv # sku|qty / A1|3 / B2|5
      csv-blank-lines.csv # sku|qty / A1|3 / B2|5
      csv-am-pm.csv # job|ended / 1|2024-03-05 21:30:00 / 2|2024-03-05 00:05:00
      """)
  void readsRight(String file, String expected) throws SQLException {
    assertThat(table(Sql.run("SELECT * FROM " + Sql.quote(CASES.resolve(file)))))
        .isEqualTo(expected);
  }

  @Test
  void lineEndInsideQuotesStaysInItsValue() throws SQLException {
    assertThat(Sql.rows("SELECT *" + from(CASES.resolve("csv-quoted-newline.csv"))))
        .containsExactly("1|first\r\nsecond", "2|plain");
  }

  @Test
  void shortRowNeverSwallowsTheNext() throws SQLException {
    Path file = CASES.resolve("csv-short-row.csv");
    assertThat(Sql.error("SELECT count(*)" + from(file)))
        .contains("CSV_BAD_ROW", "line 3", "short_rows => true");
    assertThat(Sql.rows("SELECT *" + from(file, "on_error => 'skip'")))
        .containsExactly("1|nut|7", "3|washer|9");
    assertThat(Sql.rows("SELECT *" + from(file, "short_rows => true")))
        .containsExactly("1|nut|7", "2|bolt|null", "3|washer|9");
  }
}
