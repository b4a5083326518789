package dev.penstock.transforms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.testing.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LookupTest {
  private static final String ORDERS =
      "(SELECT * FROM (VALUES (1, 'b'), (2, 'a'), (3, 'x'), (4, NULL), (5, 'b')) AS t (id, code))";
  private static final String PRODUCTS =
      "(SELECT * FROM (VALUES ('a', 'axe', 7), ('b', 'bolt', 8), (NULL, 'none', 0),"
          + " (NULL, 'none', 0)) AS t (code, name, price))";

  private static String lookup(String arguments) {
    return "SELECT * FROM lookup(" + ORDERS + ", " + PRODUCTS + arguments + ")";
  }

  @Test
  void keepsInputOrderAndNeverMatchesNull() throws SQLException {
    Sql result = Sql.run(lookup(", no_match => 'null'"));
    assertThat(result.columns()).containsExactly("id", "code", "name", "price");
    assertThat(result.rows())
        .containsExactly(
            "1|b|bolt|8", "2|a|axe|7", "3|x|null|null", "4|null|null|null", "5|b|bolt|8");
    assertThat(result.warnings()).isEmpty();
  }

  @Test
  void addsTheChosenColumnsUnderTheirNewNames() throws SQLException {
    Sql result =
        Sql.run(
            lookup(", 'code', 'PRICE, code as \"its, code\", name AS [a b]', 'null'") + " LIMIT 1");
    assertThat(result.columns()).containsExactly("id", "code", "price", "its, code", "a b");
    assertThat(result.rows()).containsExactly("1|b|8|b|bolt");
  }

  @Test
  void firstMatchWinsWithOneWarning() throws SQLException {
    Sql result =
        Sql.run(
            "SELECT * FROM lookup((SELECT 1 AS a, 0 AS b), (SELECT value % 3 AS c, value % 2 AS d,"
                + " value FROM generate_series(1, 100)), on => 'a = c, b=d')");
    assertThat(result.rows()).containsExactly("1|0|4");
    assertThat(result.warnings())
        .singleElement()
        .asString()
        .contains("LOOKUP_DUPLICATES", "94 rows", "c = 1, d = 1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      CAST(1 AS TINYINT) | CAST(1 AS BIGINT) | true
      1 | 1.00 | true
      1 | 1.01 | false
      1.50 | 1.5 | true
      1.5 | 1.54 | false
      1.5 | CAST(1.5 AS REAL) | true
      2 | 2e0 | true
      0e0 | CAST('-0.0' AS DOUBLE) | true
      9007199254740993 | CAST(9007199254740992 AS DECIMAL(20, 1)) | false
      CAST(repeat('9', 38) AS DECIMAL(38, 0)) | CAST(0.5 AS DECIMAL(38, 38)) | false
      DATE '2026-03-01' | TIMESTAMP '2026-03-01 00:00:00' | true
      DATE '2026-03-01' | TIMESTAMP '2026-03-01 00:00:01' | false
      'a' | CAST('a' AS VARCHAR(9)) | true
      'a' | 'A' | false
      """)
  void comparesKeysOfDifferentTypes(String one, String other, String equal) throws SQLException {
    String query =
        "SELECT hit IS NOT NULL FROM lookup((SELECT %s AS k), (SELECT %s AS k, 1 AS hit),"
            + " no_match => 'null')";
    assertThat(Sql.rows(query.formatted(one, other))).containsExactly(equal);
    assertThat(Sql.rows(query.formatted(other, one))).containsExactly(equal);
  }

  @Test
  void agreesWithAJoinWhenBothTablesComeFromOneRead() throws SQLException {
    String numbers =
        "WITH n AS (SELECT value, value * 7 % 1500 AS k, 'v' || value AS v"
            + " FROM generate_series(1, 1000)) ";
    assertThat(
            Sql.rows(numbers + "SELECT value, w FROM lookup(n, n, 'k = value', 'v AS w', 'null')"))
        .hasSize(1000)
        .isEqualTo(
            Sql.rows(
                numbers
                    + "SELECT a.value, b.v FROM n a LEFT JOIN n b ON a.k = b.value ORDER BY 1"));
  }

  @Test
  void emptyTablesAreNoFault() throws SQLException {
    String query =
        "SELECT * FROM lookup(generate_series(1, %d), (SELECT value, 1 AS v FROM"
            + " generate_series(1, %d)), no_match => 'null')";
    assertThat(Sql.rows(query.formatted(0, 2))).isEmpty();
    assertThat(Sql.rows(query.formatted(2, 0))).containsExactly("1|null", "2|null");
  }

  @ParameterizedTest
  @ValueSource(strings = {"fail", "reject"})
  void aMissNamesItsFileLineAndKey(String noMatch, @TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("o.csv"), "id,code\n1,a\n2,b\n3,a\n4,a\n5,q\n");
    assertThat(
            Sql.error(
                "SELECT * FROM lookup(csv(%s), %s, no_match => '%s')"
                    .formatted(Sql.quote(file), PRODUCTS, noMatch)))
        .contains("LOOKUP_NO_MATCH", "o.csv line 6", "code = \"q\"");
  }

  @Test
  void onlyARejectedMissGoesToTheErrorTable(@TempDir Path folder) throws Exception {
    Path file = Files.writeString(folder.resolve("o.csv"), "id,code\n1,a\n2,q\n3,b\n4,\n5,a\n");
    String load =
        "CREATE TABLE t AS SELECT * FROM lookup(csv(%s), %s, no_match => '%%s') LOG ERRORS INTO bad"
            .formatted(Sql.quote(file), PRODUCTS);
    assertThat(Sql.run(load.formatted("reject"), "SELECT id, name FROM t ORDER BY id").rows())
        .containsExactly("1|axe", "3|bolt", "5|axe");
    assertThat(
            Sql.run(
                    load.formatted("reject"),
                    "SELECT component, error_code, column_name, line, raw FROM bad ORDER BY line")
                .rows())
        .containsExactly(
            "lookup|LOOKUP_NO_MATCH|code|3|{\"id\":2,\"code\":\"q\"}",
            "lookup|LOOKUP_NO_MATCH|code|5|{\"id\":4,\"code\":null}");
    assertThat(Sql.error(load.formatted("fail"))).contains("LOOKUP_NO_MATCH", "o.csv line 3");
  }

  @Test
  void theReferenceCountsAgainstTheBudget() {
    assertThatThrownBy(
            () ->
                Sql.with(
                    "memory=1m",
                    "SELECT * FROM lookup((SELECT 1 AS value), (SELECT value, repeat('x', 1000)"
                        + " AS v FROM generate_series(1, 30000)))"))
        .hasMessageContaining("lookup needs more than the memory budget");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      on => 'id = price' | columns => 'code AS reference_code'
      on => 'id = name' | the input's id is INTEGER, and the reference's name is VARCHAR
      on => 'code = cod' | its reference has no column cod
      on => 'cod = code' | its input has no column cod
      on => 'id = price AND code = code' | List columns with commas
      on => 'code,' | is not a value for on
      on => '' | is not a value for on
      columns => 'name, price AS NAME' | two columns named NAME
      no_match => 'skip' | 'fail' or 'null' or 'reject'
      """)
  void refuses(String arguments, String message) {
    assertThat(Sql.error(lookup(", " + arguments))).contains(message);
  }

  @Test
  void tablesWithNoSharedNameNeedKeys() {
    assertThat(Sql.error("SELECT * FROM lookup((SELECT 1 AS a), (SELECT 1 AS b))"))
        .contains("no column name in common");
  }
}
