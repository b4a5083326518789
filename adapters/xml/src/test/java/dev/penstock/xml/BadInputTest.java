package dev.penstock.xml;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.api.BadRow;
import dev.penstock.api.Location;
import dev.penstock.api.files.InputFile;
import dev.penstock.api.records.Fields;
import dev.penstock.api.records.RecordSink;
import dev.penstock.testing.Mutations;
import dev.penstock.testing.Sql;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BadInputTest extends XmlFolder {
  @ParameterizedTest
  @ValueSource(
      strings = {"<a>x</a>", "<a>1.5</a>", "<a>007</a>", "<a>1</a><a>2</a>", "<late>1</late>"})
  void lateValueIsBadOnlyWhereItsColumnIsUsed(String late) throws Exception {
    String text = "<r>\n<o b='1'><a>1</a></o>\n<o b='2'>\n" + late + "</o><o b='3'/></r>";
    assertThat(error(xml(text, "sample_rows => 1"))).contains("XML_", "in.xml line 3");
    assertThat(Sql.rows("SELECT b FROM " + xml(text, "sample_rows => 1")))
        .containsExactly("1", "2", "3");
    assertThat(all(xml(text, "sample_rows => 1", "on_error => 'skip'")).rows())
        .containsExactly("1|1", "3|null");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "a,b",
        "<r><o a='1'/><o a='2'/>",
        "<r><o>a & b</o></r>",
        "<r/><r/>",
        "<!DOCTYPE r [<!ENT",
        "<r>&nbsp;</r>"
      })
  void brokenDocumentIsAnErrorAndPrintsNothing(String text) throws Exception {
    PrintStream original = System.err;
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    System.setErr(new PrintStream(printed));
    try {
      assertThat(error(xml(text, "on_error => 'skip'"))).contains("XML_MALFORMED", "in.xml");
    } finally {
      System.setErr(original);
    }
    assertThat(printed.size()).isZero();
  }

  @Test
  void rowsKnowTheirLineAndText() throws Exception {
    List<String> rows =
        IntStream.range(0, 900)
            .mapToObj(n -> n % 2 == 0 ? "<o a='" + n + "'/>" : "<o>\r<a>é&amp;" + n + "</a></o>")
            .toList();
    Path file =
        Files.writeString(
            folder.resolve("in.xml"),
            "\n<?xml version='1.0'?><r>\n" + String.join("\r\n ", rows) + "</r>");
    List<String> seen = new ArrayList<>();
    RecordSink sink =
        new RecordSink() {
          @Override
          public void accept(long line, Fields fields, Supplier<String> raw) {
            seen.add(line + ":" + raw.get());
          }

          @Override
          public void reject(BadRow row) {
            seen.add(row.line() + ":" + row.raw());
          }
        };
    Optional<String> none = Optional.empty();
    XmlSource source =
        new XmlSource(new Location(""), none, none, Optional.empty(), none, none, 0, 5000);
    RowFinder.read(
        source,
        new InputFile(file, ""),
        RowPath.parse("o"),
        new Flattener(Set.of(), Optional.empty()),
        sink);
    assertThat(seen)
        .isEqualTo(
            IntStream.range(0, 900).mapToObj(n -> (3 + n + n / 2) + ":" + rows.get(n)).toList());
  }

  @Test
  void nothingIsFetched() throws Exception {
    URI other = Files.writeString(folder.resolve("other.txt"), "fetched").toUri();
    URI dtd = Files.writeString(folder.resolve("other.dtd"), "<!ENTITY e 'fetched'>").toUri();
    for (String doctype :
        List.of(
            "[<!ENTITY e SYSTEM '" + other + "'>]",
            "SYSTEM '" + dtd + "'",
            "[<!ENTITY % p SYSTEM '" + dtd + "'>%p;]")) {
      assertThat(error(xml("<!DOCTYPE r " + doctype + "><r><o>&e;</o><o/></r>")))
          .contains("XML_MALFORMED", "No DTD or entity");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"<o>&e9;</o>", "<o a='&e9;'/>"})
  void entityExpansionIsBounded(String row) throws Exception {
    String entities =
        IntStream.range(1, 10)
            .mapToObj(
                level -> "<!ENTITY e" + level + " '" + ("&e" + (level - 1) + ";").repeat(10) + "'>")
            .collect(joining("", "<!ENTITY e0 '" + "x".repeat(100) + "'>", ""));
    assertThat(error(xml("<!DOCTYPE r [" + entities + "]><r>" + row + "</r>")))
        .contains("TOO_LARGE", "in.xml");
  }

  @Test
  void limitsAreNamed() throws Exception {
    String wide = IntStream.range(0, 2001).mapToObj(name -> "<c" + name + "/>").collect(joining());
    assertThat(error(xml("<r><o>" + wide + "</o></r>"))).contains("TOO_LARGE", "2000 columns");
    assertThat(error(xml("<a>".repeat(201) + "</a>".repeat(201)))).contains("TOO_LARGE", "200");
    assertThat(error(xml("<r><!--" + "x".repeat(20_000) + "--></r>", "max_row_length => 9000")))
        .contains("TOO_LARGE", "max_row_length");
  }

  @Test
  void undeclaredEncodingMustBeNamed() throws Exception {
    Path file =
        Files.writeString(
            folder.resolve("old.xml"), "<r>\n<o a='é'/></r>", StandardCharsets.ISO_8859_1);
    assertThat(error(call(file))).contains("line 2", "encoding =>");
    assertThat(all(call(file, "encoding => 'windows-1252'")).rows()).containsExactly("é");
  }

  @Test
  void damageGivesOnlyOurErrors() throws Exception {
    String row = "<o id='1'><p:a>1.5</p:a><t>&e;</t><t><![CDATA[é]]></t><m>x<b/>&#65;</m></o>\n";
    String text =
        "<?xml version='1.0' encoding='UTF-8'?><!DOCTYPE r [<!ENTITY e 'v'>]><r xmlns:p='u'>"
            + row.repeat(3)
            + "</r>";
    Path file = folder.resolve("damaged.xml");
    Mutations.check(text.getBytes(UTF_8), file, "SELECT * FROM " + call(file), 200);
  }
}
