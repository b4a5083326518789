package dev.penstock.transforms;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.testing.Sql;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CharacterMapTest {
  private static final String PEOPLE =
      "(SELECT * FROM (VALUES (1, 'Ann', 'x'), (2, 'BOB', 'y'), (3, NULL, 'z'), (4, 'ann', 'w'))"
          + " AS t (id, name, note))";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      TITLE | 'lower' | title
      title | 'upper' | TITLE
      straße | 'upper' | STRASSE
      TITLE | 'lower', locale => 'tr' | tıtle
      title | 'upper', locale => 'tr_TR' | TİTLE
      ΟΔΟΣ | 'lower' | οδος
      it''s JEAN-luc''s 2ND $1 ΩΣ ǆak | 'title' | It's Jean-Luc's 2nd $1 Ως ǅak
      izmir ILIK | 'title', locale => 'tr' | İzmir Ilık
      İZMIR | 'title' | İzmir
      e\u0301 | 'nfc' | \u00e9
      \u00e9 | 'NFD' | e\u0301
      Ａﬁ\u00e9 | 'nfkc' | Afi\u00e9
      Ａﬁ\u00e9 | 'nfkd' | Afie\u0301
      """)
  void maps(String text, String arguments, String expected) throws SQLException {
    assertThat(
            Sql.rows(
                "SELECT * FROM character_map((SELECT '"
                    + text
                    + "' AS t), 't', "
                    + arguments
                    + ")"))
        .containsExactly(expected);
  }

  @Test
  void inPlaceKeepsTheNameAndThePlace() throws SQLException {
    Sql result = Sql.run("SELECT * FROM character_map(" + PEOPLE + ", 'NAME', 'lower')");
    assertThat(result.columns()).containsExactly("id", "name", "note");
    assertThat(result.rows()).containsExactly("1|ann|x", "2|bob|y", "3|null|z", "4|ann|w");
  }

  @Test
  void newColumnLeavesTheOldOne() throws SQLException {
    assertThat(
            Sql.rows(
                "SELECT * FROM character_map("
                    + PEOPLE
                    + ", 'name', 'upper', output => 'u') LIMIT 1"))
        .containsExactly("1|Ann|x|ANN");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      textBlock =
          """
      SELECT id FROM %s WHERE name = 'ann'; 1 4
      SELECT id FROM %s WHERE name = 'Ann' OR id = 2; 2
      SELECT name, name FROM %s WHERE note = 'y'; bob|bob
      SELECT note FROM %s; x y z w
      SELECT count(*) FROM %s; 4
      SELECT name, count(*) FROM %s GROUP BY name ORDER BY name; null|1 ann|2 bob|1
      SELECT name FROM character_map(%s, 'name', 'title', output => 'name'); Ann Bob null Ann
      SELECT a.name, b.id FROM %1$s a JOIN %1$s b ON a.name = b.name AND a.id < b.id; ann|4
      WITH m AS (SELECT * FROM %s) SELECT name FROM m WHERE id = 2 UNION ALL SELECT note FROM m WHERE id = 1; bob x
      """)
  void laterStepsSeeOnlyTheNewValues(String query, String rows) throws SQLException {
    String call = "character_map(" + PEOPLE + ", 'name', 'lower')";
    assertThat(String.join(" ", Sql.rows(query.formatted(call)))).isEqualTo(rows);
  }

  @Test
  void anotherNameForTheSameColumnIsUntouched() throws SQLException {
    assertThat(
            Sql.rows(
                "SELECT * FROM character_map((SELECT name AS a, name AS b FROM "
                    + PEOPLE
                    + "), 'b', 'lower') WHERE a = 'BOB'"))
        .containsExactly("BOB|bob");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      'id', 'lower' | column id is INTEGER, not text
      'name', 'small' | Give 'lower' or 'upper'
      'name', 'lower', locale => 'turkish' | is not a value for locale
      'name', 'nfc', locale => 'tr' | Leave locale out
      'name', 'lower', output => 'note' | DUPLICATE_COLUMN
      """)
  void refuses(String arguments, String message) {
    assertThat(Sql.error("SELECT * FROM character_map(" + PEOPLE + ", " + arguments + ")"))
        .contains(message);
  }
}
