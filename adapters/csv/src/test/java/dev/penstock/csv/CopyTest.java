package dev.penstock.csv;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.testing.Sql;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CopyTest extends Fixture {
  private static final String VALUES =
      """
      SELECT * FROM (VALUES
        (1, 'a,b;"c"' || chr(9) || chr(13) || chr(10) || 'é😀', 1.234, 1.5E-25, true, DATE '2024-01-02', TIMESTAMP '2024-01-02 03:04:05.678901'),
        (2, '', -0.125, 2.5E0, false, DATE '1600-02-01', TIMESTAMP '1969-12-31 23:59:59'),
        (3, NULL, NULL, NULL, NULL, NULL, NULL),
        (NULL, NULL, NULL, NULL, NULL, NULL, NULL),
        (5, ' 007 ', 5.000, 0.1E0, true, DATE '9999-12-31', TIMESTAMP '2024-01-02 00:00:00')
      ) AS t(id, "note; x", amount, ratio, fine, born, seen)""";

  private Path copy(String query, String name, String options) throws SQLException {
    Sql.run(statement(query, name, options));
    return folder.resolve(name);
  }

  private String statement(String query, String name, String options) {
    return "COPY (" + query + ") TO " + Sql.quote(folder.resolve(name)) + " " + options;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      commentCharacter = '%',
      quoteCharacter = '`',
      textBlock =
          """
      out.csv # (header true)
      out.tsv # (crlf true)
      out.csv.gz # (separator '|', bom true)
      out.csv # (encoding 'utf-16', bom true)
      """)
  void readsBackEqual(String name, String options) throws Exception {
    Path file = copy(VALUES, name, options);
    assertThat(table(Sql.run("SELECT * FROM " + Sql.quote(file))))
        .isEqualTo(table(Sql.run(VALUES)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"out.csv", "out.tsv"})
  void duckDbReadsItBackEqual(String name) throws Exception {
    Path file = copy(VALUES, name, "");
    assertThat(duckDb("FROM read_csv(" + Sql.quote(file) + ") WHERE id IS DISTINCT FROM 2"))
        .containsExactly(
            "1|a,b;\"c\"\t\r\né😀|1.234|1.5e-25|true|2024-01-02|2024-01-02 03:04:05.678901",
            "3|null|null|null|null|null|null",
            "null|null|null|null|null|null|null",
            "5| 007 |5.0|0.1|true|9999-12-31|2024-01-02 00:00:00");
    assertThat(
            duckDb(
                "FROM read_csv("
                    + Sql.quote(file)
                    + ", allow_quoted_nulls = false, all_varchar = true) WHERE id IN ('2', '3')"))
        .containsExactly(
            "2||-0.125|2.5|false|1600-02-01|1969-12-31 23:59:59",
            "3|null|null|null|null|null|null");
  }

  private static List<String> duckDb(String from) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = connection.createStatement();
        ResultSet result =
            statement.executeQuery(
                "SELECT concat_ws('|', *COLUMNS(*)) FROM (SELECT coalesce(COLUMNS(*)::VARCHAR, 'null') "
                    + from
                    + ")")) {
      List<String> rows = new ArrayList<>();
      while (result.next()) {
        rows.add(result.getString(1));
      }
      return rows;
    }
  }

  @Test
  void fractionBetweenSemicolonsIsNotLeftInDoubt() throws Exception {
    Path file = copy("SELECT 'a' AS k, 1.234 AS v", "out.csv", "(separator ';')");
    assertThat(Sql.rows("SELECT v = 1.234" + from(file))).containsExactly("true");
  }

  @Test
  void oneColumnKeepsItsNullsAndSigns() throws Exception {
    Path file =
        copy("SELECT * FROM (VALUES 'a;b', NULL, 'c;d', '', ' ', NULL) AS t(v)", "out.csv", "");
    assertThat(Sql.rows("SELECT *" + from(file)))
        .containsExactly("a;b", "null", "c;d", "", " ", "null");
  }

  @Test
  void formulasAreGuardedAndCounted() throws Exception {
    String query =
        "SELECT * FROM (VALUES '=1+1', ' =A1', '@SUM(A1)', '-2+3|x', '+Sheet!A1', '+44 (0)20', '-', '-5', '@al') AS t(\"=h\")";
    assertThat(Sql.run(statement(query, "out.tsv", "")).warnings())
        .singleElement()
        .asString()
        .contains("6 value");
    assertThat(table(Sql.run("SELECT *" + from(folder.resolve("out.tsv")))))
        .isEqualTo(
            "'=h / '=1+1 / ' =A1 / '@SUM(A1) / '-2+3|x / '+Sheet!A1 / +44 (0)20 / - / -5 / @al");
    assertThat(Sql.run(statement(query, "out.csv", "(exact true)")).warnings()).isEmpty();
    assertThat(table(Sql.run("SELECT *" + from(folder.resolve("out.csv")))))
        .isEqualTo(table(Sql.run(query)));
  }

  @Test
  void characterOutsideTheEncodingLeavesTheOldFile() throws Exception {
    Path file = copy("SELECT 'é' AS v", "out.csv", "(encoding 'windows-1252', header false)");
    assertThat(Sql.error(statement("SELECT 'Σ' AS v", "out.csv", "(encoding 'windows-1252')")))
        .contains("BAD_ENCODING", "column v", "Σ");
    assertThat(file).hasBinaryContent(new byte[] {(byte) 0xE9, '\n'});
    assertThat(Sql.error(statement("SELECT 1 AS \"Σ\"", "out.csv", "(encoding 'ascii')")))
        .contains("the header", "Σ");
  }

  @Test
  void txtIsALineARow() throws Exception {
    Path file = copy("SELECT * FROM (VALUES '=a, \"b', NULL, '\"1') AS t(v)", "out.txt", "");
    assertThat(Files.readString(file)).isEqualTo("=a, \"b\n\n\"1\n");
    assertThat(table(Sql.run("SELECT * FROM " + Sql.quote(file))))
        .isEqualTo("line / =a, \"b / null / \"1");
    assertThat(
            duckDb(
                "FROM read_csv("
                    + Sql.quote(file)
                    + ", header = false, quote = '', delim = '\\t')"))
        .containsExactly("=a, \"b", "null", "\"1");
    assertThat(Sql.error(statement("SELECT 1, 2", "out.txt", ""))).contains("one column");
    assertThat(Sql.error(statement("SELECT 'a' || chr(10) AS v", "out.txt", "")))
        .contains("TXT_LINE_END", "column v");
  }

  @Test
  void txtThatIsATableReadsAsOne() throws Exception {
    Path file = copy("SELECT 1 AS a, 2 AS b", "out.txt", "(format tsv)");
    assertThat(table(Sql.run("SELECT * FROM " + Sql.quote(file)))).isEqualTo("a|b / 1|2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"out.csv", "out.tsv"})
  void textThatLooksTypedReadsBackAsText(String name) throws Exception {
    Path ids = write("ids.csv", "id\n" + "7\n".repeat(1002));
    String query =
        "SELECT id, '1,5' AS a, '1.10' AS \"b c\", '01/02/2024' AS d, 'TRUE' AS e" + from(ids);
    assertThat(Sql.run("SELECT * FROM " + Sql.quote(copy(query, name, ""))))
        .isEqualTo(Sql.run(query));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT * FROM (VALUES (1, 'a'), (2, 'b')) AS t(\"1\", x)",
        "SELECT '1,5' AS k, count(*)",
        "SELECT * FROM (VALUES ('a', 1), ('b', 2), ('Total', 3)) AS t(k, n)",
        "SELECT * FROM (VALUES ('a', 'b'), (NULL, NULL), (NULL, '')) AS t(k, n)",
        "SELECT * FROM (VALUES (NULL, NULL), ('', ''), ('a', 'b'), (NULL, ''), (NULL, NULL)) AS t(k, n)"
      })
  void rowsAndNamesAreNotTakenForEachOther(String query) throws Exception {
    assertThat(table(Sql.run("SELECT *" + from(copy(query, "out.csv", "")))))
        .isEqualTo(table(Sql.run(query)));
  }

  @Test
  void textThatStartsLateReadsBackAsText() throws Exception {
    String query =
        "SELECT id, CASE WHEN id > 1000 THEN '1.10' END AS v"
            + from(write("ids.csv", "id\n" + "7\n".repeat(1000) + "1001\n"));
    assertThat(Sql.run("SELECT *" + from(copy(query, "out.csv", "")))).isEqualTo(Sql.run(query));
  }

  @Test
  void rowOfNullsHasNoEmptyText() throws Exception {
    assertThat(copy("SELECT * FROM (VALUES ('a', 1), (NULL, NULL)) AS t(k, n)", "out.csv", ""))
        .hasContent("k,n\na,1\n,\"\"\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      commentCharacter = '%',
      quoteCharacter = '`',
      textBlock =
          """
      SELECT '12' AS v # true # v/"12"/
      SELECT * FROM (VALUES '12', '13', '14') AS t(v) # true # v/12/"13"/"14"/
      SELECT '12' AS a, '1,5' AS b # true # "a",b/"12","1,5"/
      SELECT '12' AS "2024", 'x' AS a, 'y' AS b # true # "2024","a",b/"12",x,y/
      SELECT '12', 5 # false # "12",5/
      SELECT * FROM (VALUES ('12', '1,5'), ('13', '2,5')) # false # 12,"1,5"/"13","2,5"/
      """)
  void quotesThatNoHabitExplainsMarkText(String query, boolean header, String lines)
      throws Exception {
    assertThat(Sql.run(statement(query, "out.csv", "(header " + header + ")")).warnings())
        .isEmpty();
    assertThat(folder.resolve("out.csv")).hasContent(lines.replace('/', '\n'));
    Sql read = Sql.run("SELECT *" + from(folder.resolve("out.csv")));
    assertThat(read.rows()).isEqualTo(Sql.rows(query));
    assertThat(read.types().get(0)).isEqualTo("VARCHAR");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      commentCharacter = '%',
      quoteCharacter = '`',
      textBlock =
          """
      "v"/"12"/ # BIGINT
      v/"12"/"13"/ # BIGINT
      a,b/"12","2024-01-02"/ # BIGINT DATE
      5,"2024-01-02"/ # BIGINT DATE
      "12",5,"2024-01-02"/"13",6,"2024-01-03"/ # BIGINT BIGINT DATE
      "","n"/"1",5/ # BIGINT BIGINT
      "k","d"/NA,"2024-01-02"/"x","2024-01-03"/ # VARCHAR DATE
      "ID",n/1,"1,234,567"/ # BIGINT BIGINT
      n/"1"/"2"/3/ # BIGINT
      n/75/"1,234,567"/ # BIGINT
      """)
  void quotesOfOtherWritersMarkNothing(String lines, String types) throws Exception {
    assertThat(Sql.run("SELECT *" + from(write("in.csv", lines.replace('/', '\n')))).types())
        .containsExactly(types.split(" "));
  }

  @Test
  void rowOfEmptyTextsThatComesLateIsKept() throws Exception {
    String query =
        "SELECT CASE WHEN id > 1000 THEN '' ELSE 'x' END AS a, CASE WHEN id > 1000 THEN '' ELSE 'y' END AS b"
            + from(write("ids.csv", "id\n" + "7\n".repeat(1000) + "1001\n"));
    assertThat(Sql.run("SELECT *" + from(copy(query, "out.csv", "")))).isEqualTo(Sql.run(query));
  }

  @Test
  void whatCannotReadBackIsReported() throws Exception {
    assertThat(Sql.run(statement("SELECT '1,5' AS v", "out.csv", "")).warnings())
        .singleElement()
        .asString()
        .contains("types => 'v VARCHAR'");
    assertThat(
            Sql.run(statement("SELECT '' AS a, '' AS b", "out.csv", "(header false)")).warnings())
        .singleElement()
        .asString()
        .contains("1 row(s)");
  }

  @Test
  void exactAddsNoZero() throws Exception {
    assertThat(copy("SELECT 'a' AS k, 1.234 AS v", "out.csv", "(separator ';', exact true)"))
        .hasContent("k;v\na;1.234\n");
  }
}
