package dev.penstock.excel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.testing.Mutations;
import dev.penstock.testing.Sql;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReadingTest {
  @TempDir Path folder;
  private final Book book = new Book();

  private String select(String columns, String options) throws IOException {
    return "SELECT "
        + columns
        + " FROM excel("
        + book.save(folder.resolve("a.xlsx"))
        + (options.isEmpty() ? "" : ", " + options)
        + ")";
  }

  private String all() throws IOException {
    return select("*", "");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
      42; BIGINT; 42
      0.30000000000000004; DECIMAL; 0.3
      2.9999999999999996; BIGINT; 3
      1.0000000000000001E-5; DECIMAL; 0.00001
      0.33333333333333331; DOUBLE; 0.333333333333333
      1234567890123456789; BIGINT; 1234567890123456789
      5~#,##0.00 "days"; DECIMAL; 5.00
      0.125~0.0%; DECIMAL; 0.125
      5~[Red]0.0E+00; BIGINT; 5
      501~00000; VARCHAR; 00501
      5011234~00000\\-0000; VARCHAR; 00501-1234
      '007; VARCHAR; 007
      '12; VARCHAR; 12
      46082~id14; DATE; 2026-03-01
      46082~[$-F800]dddd\\,\\ mmmm; DATE; 2026-03-01
      46082.5~id14; TIMESTAMP; 2026-03-01 12:00:00
      46082.354166666664~id22; TIMESTAMP; 2026-03-01 08:30:00
      59~d/m/yy; DATE; 1900-02-28
      61~d/m/yy; DATE; 1900-03-01
      0.35416666666666669~h:mm AM/PM; TIME; 08:30:00
      1.4467592592592593E-5~mm:ss.00; TIME; 00:00:01.25
      <c t="b"><v>1</v></c>; BOOLEAN; true
      <c t="d"><v>2026-03-01T08:30:00</v></c>; TIMESTAMP; 2026-03-01 08:30:00
      <c><f>1+1</f><v>2</v></c>; BIGINT; 2
      <c t="str"><f>A1</f><v>x</v></c>; VARCHAR; x
      """)
  void readsACellAsItIsShown(String cell, String type, String text) throws Exception {
    book.rows("v", cell);
    Sql read = Sql.run(select("*", "header => true"));
    assertThat(read.types()).containsExactly(type);
    assertThat(read.rows()).containsExactly(text);
  }

  @Test
  void readsThe1904CalendarAndDurations() throws Exception {
    book.settings = "<workbookPr date1904='1'/>";
    book.rows("d|t", "0~id14|1.5~[h]:mm", "44620~id14|0.25~h:mm");
    assertThat(Sql.rows(select("d, CAST(t AS VARCHAR)", "")))
        .containsExactly("1904-01-01|1 12:00:00", "2026-03-01|0 06:00:00");
  }

  @Test
  void joinsRichTextAndDecodesEscapes() throws Exception {
    book.sharedStrings =
        "<si><r><rPr><b/></rPr><t>a </t></r><r><t>b_x000D__x005F_x0041_</t></r><rPh><t>no</t></rPh></si>";
    book.rows("v", "<c t='s'><v>0</v></c>");
    assertThat(Sql.rows(all())).containsExactly("a b\r_x0041_");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
      <c t="e"><f>NA()</f><v>#N/A</v></c>; #N/A
      <c><f>B2</f><v/></c>; never stored
      60~id14; no day of the calendar
      """)
  void cellWithNoValueIsABadRowWhereUsed(String cell, String problem) throws Exception {
    book.rows("id|v", "1|5", "", "2|" + cell);
    assertThat(Sql.error(all())).contains("a.xlsx line 4, field v", problem);
    assertThat(Sql.rows(select("id", ""))).containsExactly("1", "2");
    assertThat(Sql.rows(select("*", "on_error => 'skip'"))).containsExactly("1|5");
  }

  @Test
  void errorCellsCanBeNullOrText() throws Exception {
    book.rows("v", "5", "<c t='e'><v>#N/A</v></c>");
    assertThat(Sql.rows(select("*", "errors_as_null => true"))).containsExactly("5", "null");
    assertThat(Sql.rows(select("*", "types => 'v VARCHAR'"))).containsExactly("5", "#N/A");
  }

  @Test
  void findsTheTableUnderATitle() throws Exception {
    book.rows("Orders", "", "|id||name|name|", "|1||a|b|x", "| ", "|2||c");
    Sql read = Sql.run(all());
    assertThat(read.columns()).containsExactly("id", "name", "name_2", "column4");
    assertThat(read.rows()).containsExactly("1|a|b|x", "2|c|null|null");
    assertThat(Sql.rows(select("*", "range => 'D4:E5', header => false"))).containsExactly("a|b");
    assertThat(Sql.error(select("*", "range => 'E4:D5'"))).contains("BAD_ARGUMENT");
  }

  @Test
  void mergedCellsAreReportedOrFilled() throws Exception {
    book.afterRows = "<mergeCells><mergeCell ref='A2:A3'/></mergeCells>";
    book.rows("region|n", "north|1", "|2", "|3");
    assertThat(Sql.run(all()).warnings()).singleElement().asString().contains("A2", "fill_merged");
    assertThat(Sql.rows(select("*", "fill_merged => true")))
        .containsExactly("north|1", "north|2", "null|3");
  }

  @Test
  void headerOfTwoRowsIsReadOrReported() throws Exception {
    book.afterRows = "<mergeCells><mergeCell ref='A1:A2'/><mergeCell ref='B1:C1'/></mergeCells>";
    book.rows("name|sales", "|old|new", "a|1|2");
    assertThat(Sql.run(all()).columns()).containsExactly("name", "old", "new");
    assertThat(Sql.rows(all())).containsExactly("a|1|2");
    book.parts.computeIfPresent(
        "xl/sheet0.xml", (name, xml) -> xml.replace("<c><v>", "<c t='str'><v>"));
    assertThat(Sql.run(all()).warnings()).singleElement().asString().contains("range => 'A2'");
    assertThat(Sql.rows(select("*", "range => 'A2'"))).containsExactly("a|1|2");
  }

  @Test
  void leavesOutATotalOnlyWhenAsked() throws Exception {
    book.rows("id|n", "1|0.1", "2|0.2", "Total|0.3")
        .sheet("Firms", "visible", "firm|n", "a|1", "b|2", "Total|4")
        .sheet("Ids", "visible", "id|firm", "1|a", "2|b", "3|Total");
    assertThat(Sql.error(all())).contains("EXCEL_NOT_DATA", "line 4", "total_rows => false");
    Sql read = Sql.run(select("*", "total_rows => false"));
    assertThat(read.rows()).containsExactly("1|0.1", "2|0.2");
    assertThat(read.types()).containsExactly("BIGINT", "DECIMAL");
    assertThat(Sql.rows(select("*", "total_rows => true"))).endsWith("Total|0.3");
    assertThat(Sql.rows(select("*", "range => 'A1:B4'"))).hasSize(3);
    Sql firms = Sql.run(select("*", "sheet => 'Firms'"));
    assertThat(firms.rows()).hasSize(3);
    assertThat(firms.warnings()).singleElement().asString().contains("line 4", "read as data");
    assertThat(Sql.rows(select("*", "sheet => 'Ids'"))).endsWith("3|Total");
  }

  @Test
  void choosesSheets() throws Exception {
    book.sheet("Lists", "hidden", "a", "1")
        .sheet("Sales", "visible", "a", "2")
        .sheet("Blank", "visible");
    assertThat(Sql.rows(all())).containsExactly("2");
    assertThat(Sql.rows(select("*", "sheet => 'LISTS'"))).containsExactly("1");
    assertThat(Sql.error(select("*", "sheet => 'x'")))
        .contains("'Lists' (hidden), 'Sales', 'Blank'");
    assertThat(Sql.error(select("*", "sheet => 'Blank'"))).contains("EXCEL_NO_TABLE");
  }

  @Test
  void lateValuesAreBadRowsWithAWayOut() throws Exception {
    List<String> rows = new ArrayList<>(List.of("id|qty"));
    rows.addAll(Collections.nCopies(5000, "1|2"));
    rows.addAll(List.of("1|n/a", "1|2|note"));
    book.rows(rows.toArray(String[]::new));
    assertThat(Sql.error(all())).contains("line 5002", "types => 'qty VARCHAR'");
    assertThat(Sql.error(select("id", ""))).contains("C5003", "range => 'A:C'");
    assertThat(
            Sql.rows(select("count(qty), max(column3)", "range => 'A:C', types => 'qty VARCHAR'")))
        .containsExactly("5002|note");
  }

  @Test
  void declaredTypesOverruleFormatsAndParseText() throws Exception {
    book.rows("a|b|c", "46082|46082~id14|'01/02/2026");
    String types = "types => 'a DATE, b INTEGER, c DATE'";
    assertThat(Sql.error(select("*", types + ", on_error => 'skip'")))
        .contains("line 2", "date_format");
    assertThat(Sql.rows(select("*", types + ", date_format => 'dmy'")))
        .containsExactly("2026-03-01|46082|2026-02-01");
  }

  @Test
  void matchesWorkbooksByColumnName() throws Exception {
    book.rows("id|a", "1|x").save(folder.resolve("a.xlsx"));
    new Book().rows("b|ID", "y|2.5").save(folder.resolve("b.xlsx"));
    Files.writeString(folder.resolve("~$a.xlsx"), "owner");
    assertThat(Sql.rows("SELECT * FROM " + Sql.quote(folder + "/*.xlsx")))
        .containsExactly("1.0|x|null", "2.5|null|y");
  }

  @Test
  void namesWhatIsNotAWorkbook() throws Exception {
    String query = all();
    Path file = folder.resolve("a.xlsx");
    Files.write(file, Arrays.copyOf(Files.readAllBytes(file), 100));
    assertThat(Sql.error(query)).contains("cut short");
    Files.writeString(file, "a,b\n1,2\n");
    assertThat(Sql.error(query)).contains("csv(");
    Files.writeString(file, "\uFEFF\n<html><table>");
    assertThat(Sql.error(query)).contains("HTML");
    ByteBuffer compound =
        ByteBuffer.allocate(1024).putLong(0xD0CF11E0A1B11AE1L).put(0x1E, (byte) 9);
    Files.write(file, compound.array());
    assertThat(Sql.error(query)).contains("old .xls");
    Files.write(
        file, compound.put(640, "EncryptedPackage".getBytes(StandardCharsets.UTF_16LE)).array());
    assertThat(Sql.error(query)).contains("password");
  }

  @Test
  void refusesWhatIsPastALimit() throws Exception {
    book.rows("v", "x".repeat(1_000_001));
    assertThat(Sql.error(all())).contains("EXCEL_PAST_LIMIT", "1,000,000 characters");
    book.parts.put("xl/sheet0.xml", "<worksheet a='" + "x".repeat(3 << 20) + "'/>");
    assertThat(Sql.error(all())).contains("XML tag");
    book.parts.put("xl/sheet0.xml", "<a>".repeat(100));
    assertThat(Sql.error(all())).contains("levels deep");
    book.parts.put("xl/sheet0.xml", " ".repeat(65 << 20));
    assertThat(Sql.error(all())).contains("unpacks");
  }

  @Test
  void damageGivesOnlyOurOwnErrors() throws Exception {
    book.sharedStrings = "<si><t>a</t></si>";
    book.rows("a|b|c", "<c r='A2' t='s'><v>0</v></c>|46082.5~yyyy h:mm|1.5E-3", "x|1~00000|2");
    String query = all();
    Path file = folder.resolve("a.xlsx");
    Mutations.check(Files.readAllBytes(file), file, query, 60);
    // Damage inside the archive gets past its checksums, to the cells.
    Map<String, String> whole = Map.copyOf(book.parts);
    List<String> names = List.copyOf(book.parts.keySet());
    Random random = new Random(1);
    String signs = "<>'\"/&;-.E09 sx";
    for (int copy = 0; copy < 200; copy++) {
      String name = names.get(random.nextBoolean() ? 0 : random.nextInt(names.size()));
      StringBuilder xml = new StringBuilder(whole.get(name));
      xml.setCharAt(random.nextInt(xml.length()), signs.charAt(random.nextInt(signs.length())));
      book.parts.putAll(whole);
      book.parts.put(name, xml.toString());
      try {
        Sql.run(all());
      } catch (SQLException e) {
        assertThat(e.getMessage()).matches("(?s)EXCEL_.*a\\.xlsx.*");
      }
    }
  }
}
