package dev.penstock.xml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.testing.Sql;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReadingTest extends XmlFolder {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "<r><o a='1' b='x'/><o b='y' a='2'/></r>",
        "\uFEFF\r\n<?xml version='1.0' encoding='utf-16'?><r><o><a>1</a><b>x</b></o><o a='2'><b>y</b></o></r>",
        "<s:e xmlns:s='u' xmlns='v'><s:body><n>2</n><p:o p:a='1'><q:b>x</q:b></p:o><o a='2' b='y'/></s:body></s:e>",
        "<r><o><a> 1 </a><b>\n  <![CDATA[x]]>\n </b></o><!-- c --><o><a>2</a><b><?p?>&#121;</b></o></r>",
        "<!DOCTYPE r SYSTEM 'absent.dtd' [<!ENTITY e 'x'>]><r><o a='1' b='&e;'/><o a='2' b='y'/></r>",
        "<d><xs:schema xmlns:xs='http://www.w3.org/2001/XMLSchema'><xs:e n='a'/><xs:e n='b'/></xs:schema><t a='1' b='x'/><t a='2' b='y'/></d>"
      })
  void everyFormGivesTheSameRows(String text) throws Exception {
    Sql result = all(xml(text));
    assertThat(result.columns()).containsExactly("a", "b");
    assertThat(result.rows()).containsExactly("1|x", "2|y");
  }

  @Test
  void nestedAndRepeatedChildrenAreKept() throws Exception {
    Sql result =
        all(
            xml(
                """
        <orders>
          <order id="1"><id>A</id><to><zip>007</zip></to><sum cur="EUR">1.50</sum><tag>a</tag></order>
          <order id="2"><tag>b</tag><tag k="v">c</tag><note>so <b c="d">big</b> &amp; red</note><sum xsi:nil="true"/></order>
        </orders>"""));
    assertThat(result.columns())
        .containsExactly("id", "id_2", "to_zip", "sum", "sum_cur", "tag", "note");
    assertThat(result.rows())
        .containsExactly(
            "A|1|007|1.50|EUR|[\"a\"]|null",
            "null|2|null|null|null|[\"b\",{\"k\":\"v\",\"value\":\"c\"}]|so <b c=\"d\">big</b> &amp; red");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
      <orders><order><item n="1"/><item n="2"/></order></orders> ; [{"n":"1"},{"n":"2"}]
      <rss><channel><title>t</title><item n="1"/><item n="2"/></channel></rss> ; 1 2
      <data><person><a>1</a><b>2</b></person></data> ; 1|2
      <person id="1"><a>2</a><t>x</t><t>y</t></person> ; 1|2|["x","y"]
      <names><name>a</name><name>b</name></names> ; a b
      <?xml version="1.0"?><rows> </rows> ; ''
      """)
  void rowsAreWorkedOut(String text, String rows) throws Exception {
    assertThat(String.join(" ", all(xml(text)).rows())).isEqualTo(rows);
  }

  @ParameterizedTest
  @ValueSource(strings = {"/r/g/o", "/x:r/*/x:o/", "//o", "o", "g/o"})
  void rowsTakesPaths(String path) throws Exception {
    assertThat(
            all(xml("<r><g><o a='1'/></g><g><o a='2'/></g></r>", "rows => '" + path + "'")).rows())
        .containsExactly("1", "2");
  }

  @Test
  void unclearOrWrongRowsListThePaths() throws Exception {
    String text = "<r><a x='1'/><a x='2'/><b y='1'/><b y='2'/><none/></r>";
    assertThat(error(xml(text))).contains("XML_UNCLEAR_ROWS", "/r/a, /r/b");
    assertThat(error(xml(text, "rows => '/r/c'"))).contains("XML_NO_SUCH_ROWS", "/r/a, /r/b");
    assertThat(error(xml(text, "rows => '/r/a[1]'"))).contains("BAD_ARGUMENT");
    assertThat(all(xml(text, "rows => '/r/none/item'")).rows()).isEmpty();
  }

  @Test
  void guessSaysWhatItLeftOut() throws Exception {
    String text = "<bill><no>5</no><lines><line n='1'/><line n='2'/></lines></bill>";
    assertThat(all(xml(text)).warnings())
        .singleElement()
        .asString()
        .contains("/bill/lines/line", "/bill/no");
    assertThat(all(xml(text, "rows => '//line'")).warnings()).isEmpty();
  }

  @Test
  void secondTablePastTheFirstLookIsNotDropped() throws Exception {
    String table =
        xml("<r>" + "<a x='1'/>".repeat(100_001) + "<b y='1'/><b y='2'/></r>", "sample_rows => 5");
    assertThatThrownBy(() -> Sql.with("threads=1", "SELECT count(*) FROM " + table))
        .hasMessageContaining("/r/a, /r/b");
  }

  @Test
  void filesAreMatchedByNameEachInItsEncoding() throws Exception {
    Files.writeString(
        folder.resolve("1.xml"),
        "<?xml version='1.0' encoding='ISO-8859-1'?><r><o a='é' b='1'/></r>",
        StandardCharsets.ISO_8859_1);
    Files.writeString(
        folder.resolve("2.xml"), "<r><o><B>2</B></o><o><c>€</c></o></r>", StandardCharsets.UTF_16);
    Files.writeString(folder.resolve("3.xml"), "<r/>");
    assertThat(all(call(folder)).rows()).containsExactly("é|1|null", "null|2|null", "null|null|€");
  }

  @Test
  void schemaTypesAreNotDataAndAStringIsText() throws Exception {
    Path file =
        Files.writeString(
            folder.resolve("soap.xml"),
            "<rows xmlns:xsi='x'><row><a xsi:type='xsd:string'>12</a><b xsi:type='xsd:int'>12</b><c xsi:type='Car'>1</c></row></rows>");
    Sql read = all(Sql.quote(file));
    assertThat(read.columns()).containsExactly("a", "b", "c", "c_type");
    assertThat(read.types()).containsExactly("VARCHAR", "BIGINT", "BIGINT", "VARCHAR");
  }
}
