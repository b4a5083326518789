package dev.penstock.xml;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.testing.Sql;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WritingTest extends XmlFolder {
  private static final String ROWS =
      """
      SELECT * FROM (VALUES
        (1, 1.250, 1.5e-30, true, TIMESTAMP '2024-01-02 03:04:05.123456', ' <é😀&]]>' || chr(13) || chr(10) || chr(9) || ' '),
        (-1, -0.005, CAST('NaN' AS DOUBLE), false, TIMESTAMP '1969-12-31 23:59:59', ''),
        (2, 0, 0, true, NULL, chr(10) || ' x' || chr(10)),
        (NULL, NULL, NULL, NULL, NULL, NULL)) AS t ("count(*)", "my col", "1:€", "a_x0020_", "größe", s)""";

  private Path copy(String query, String name, String options) throws SQLException {
    Sql.run("COPY (" + query + ") TO " + Sql.quote(folder.resolve(name)) + options);
    return folder.resolve(name);
  }

  @Test
  void readsBackEqual() throws Exception {
    Path file = copy(ROWS, "out.xml", "");
    assertThat(all(Sql.quote(file)).rows()).isEqualTo(Sql.rows(ROWS));
    assertThat(all(Sql.quote(file)).columns()).isEqualTo(Sql.run(ROWS).columns());
    assertThat(
            DocumentBuilderFactory.newDefaultNSInstance()
                .newDocumentBuilder()
                .parse(file.toFile())
                .getElementsByTagName("s")
                .item(0)
                .getTextContent())
        .isEqualTo(" <é😀&]]>\r\n\t ");
  }

  @Test
  void oneRowAndNoRowsReadBack() throws Exception {
    Sql one = all(Sql.quote(copy("SELECT 1 AS a, 2 AS \"A\"", "one.xml", " (root 'x', row 'y')")));
    assertThat(one.columns()).containsExactly("a", "A_2");
    assertThat(one.rows()).containsExactly("1|2");
    Path none = copy(ROWS + " WHERE false", "none.xml", "");
    assertThat(all(call(none)).rows()).isEmpty();
    assertThat(all(call(none, "rows => '/rows/row'")).rows()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", " WHERE false"})
  void transformGivesTheLinesOfTheSameDocument(String condition) throws Exception {
    Path file = copy(ROWS + condition, "out.xml", " (root 'x', row 'y', stylesheet 'a\"?>&.xsl')");
    List<String> lines =
        Sql.rows(
            "SELECT line FROM xml_document(("
                + ROWS
                + condition
                + "), root => 'x', row => 'y', stylesheet => 'a\"?>&.xsl')");
    assertThat(lines).isEqualTo(Files.readAllLines(file)).endsWith("</x>");
    assertThat(lines.get(1))
        .isEqualTo("<?xml-stylesheet type=\"text/xsl\" href=\"a&quot;?&gt;&amp;.xsl\"?>");
  }

  @Test
  void whatXmlCannotHoldIsRefusedAndTheOldFileStays() throws Exception {
    Path file = Files.writeString(folder.resolve("out.xml"), "old");
    String query = "(SELECT 'a' || chr(1) AS s)";
    assertThat(Sql.error("COPY " + query + " TO " + Sql.quote(file)))
        .contains("XML_BAD_CHARACTER", "U+0001");
    assertThat(error("xml_document(" + query + ")")).contains("XML_BAD_CHARACTER");
    assertThat(error("xml_document(" + query + ", root => 'a b')")).contains("not an XML name");
    assertThat(file).hasContent("old");
  }

  @Test
  void textThatLooksTypedKeepsItsSpelling() throws Exception {
    String query = "SELECT '1,5' AS a, '1.10' AS b, '01/02/2024' AS c, 'TRUE' AS d";
    String file = Sql.quote(folder.resolve("typed.xml"));
    assertThat(Sql.run("COPY (" + query + ") TO " + file, "SELECT * FROM " + file).rows())
        .containsExactly("1,5|1.10|01/02/2024|TRUE");
  }
}
