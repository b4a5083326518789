package dev.penstock.json;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.testing.Sql;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ColumnsTest extends JsonFolder {
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
      1, 9223372036854775807 ; BIGINT ; 1 9223372036854775807
      1, 18446744073709551615 ; DECIMAL ; 1 18446744073709551615
      0.1, 1.234, 7 ; DECIMAL ; 0.100 1.234 7.000
      0.12345678901234567890123 ; DECIMAL ; 0.12345678901234567890123
      1e3, NaN, '-Infinity' ; DOUBLE ; 1000.0 NaN -Infinity
      1e400 ; VARCHAR ; 1e400
      '007', '12' ; VARCHAR ; 007 12
      'NaN' ; VARCHAR ; NaN
      'true' ; VARCHAR ; true
      '01/02/2024' ; VARCHAR ; 01/02/2024
      '2024-02-30' ; VARCHAR ; 2024-02-30
      1.50, 'x', true, [1.10,{'k': null}] ; VARCHAR ; 1.50 x true [1.10,{"k":null}]
      true, null ; BOOLEAN ; true null
      '2024-02-29' ; DATE ; 2024-02-29
      '23:59:58' ; TIME ; 23:59:58
      '2024-01-01T01:00:00.123456+02:00' ; TIMESTAMP ; 2023-12-31 23:00:00.123456
      """)
  void typesKeepValuesWhole(String values, String type, String expected) throws Exception {
    Sql result =
        all(
            json(
                Stream.of(values.split(", "))
                    .map(value -> "{'v':" + value + "}")
                    .collect(joining("\n"))));
    assertThat(result.types()).containsExactly(type);
    assertThat(String.join(" ", result.rows())).isEqualTo(expected);
  }

  @Test
  void nestedObjectsAreJsonTextOrFlattened() throws Exception {
    String text = "[{'who':{'name':'Ann','at':{'zip':'007'}},'tags':['a']}]";
    assertThat(Sql.rows("SELECT json_value(who, '$.at.zip') FROM " + json(text)))
        .containsExactly("007");
    Sql flat = all(json(text, "flatten => true"));
    assertThat(flat.columns()).containsExactly("who_name", "who_at_zip", "tags");
    assertThat(flat.rows()).containsExactly("Ann|007|[\"a\"]");
  }

  @Test
  void keysThatSqlCannotTellApartKeepTheirValues() throws Exception {
    String table = json("[{'E':1,'e':2,'a':3,'a':4,'':5},{'e':6},{'E':7}]");
    assertThat(all(table).columns()).containsExactly("e", "E_2", "a", "a_2", "column1");
    assertThat(all(table).rows())
        .containsExactly("2|1|3|4|5", "6|null|null|null|null", "null|7|null|null|null");
    assertThat(Sql.rows("SELECT a_2 FROM " + table + " LIMIT 1")).containsExactly("4");
  }

  @Test
  void lateKeyIsNeverLostSilently() throws Exception {
    String text = "{'a':1,'b':1}\n{'a':2,'late':3}\n";
    assertThat(error(json(text, "sample_rows => 1")))
        .contains("JSON_NEW_COLUMN", "line 2", "types => 'late VARCHAR'");
    Sql picked = Sql.run("SELECT a FROM " + json(text, "sample_rows => 1"));
    assertThat(picked.rows()).containsExactly("1", "2");
    assertThat(picked.warnings()).singleElement().asString().contains("late");
    assertThat(all(json(text, "sample_rows => 1", "types => 'late INT'")).rows())
        .containsExactly("1|1|null", "2|null|3");
    assertThat(all(json(text, "sample_rows => 0")).rows()).containsExactly("1|1|null", "2|null|3");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1.5", "'12'", "''", "true", "{}", "1,'a':2", "1,'A':2"})
  void lateValueIsBadOnlyWhereItsColumnIsUsed(String value) throws Exception {
    String table = json("[{'a':1,'b':1},\n{'b':2,'a':" + value + "}]", "sample_rows => 1");
    assertThat(error(table)).contains("JSON_BAD_VALUE", "in.json line 2");
    assertThat(Sql.rows("SELECT b FROM " + table)).containsExactly("1", "2");
  }

  @Test
  void declaredTypesConvertStrings() throws Exception {
    Sql result =
        all(
            json(
                "[{'n':'007','d':'01/02/2024','z':12}]",
                "types => 'n INT, d DATE, z VARCHAR, nn INT'",
                "date_format => 'dmy'"));
    assertThat(result.rows()).containsExactly("7|2024-02-01|12|null");
    assertThat(result.warnings()).singleElement().asString().contains("\"nn\"");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {"{\"e\":1,\"E\":2} ; {\"E\":3}", "{\"E\":3} ; {\"e\":1,\"E\":2}"})
  void virtualTableDoesNotSwapKeysThatDifferInCase(String before, String after) throws Exception {
    try (Connection connection = DriverManager.getConnection("jdbc:penstock:mem");
        Statement statement = connection.createStatement()) {
      statement.execute("CREATE VIRTUAL TABLE t USING " + json(before));
      write("in.json", after);
      assertThatThrownBy(() -> statement.execute("CREATE TABLE copied AS SELECT e FROM t"))
          .hasMessageContainingAll("NEEDS_NEW_METADATA", "REFRESH");
    }
  }
}
