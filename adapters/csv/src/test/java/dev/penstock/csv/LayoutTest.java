package dev.penstock.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.testing.Sql;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LayoutTest extends Fixture {
  private static final String PARTS = "sku|qty|note / A1|3|x / B2|5|null";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "sku,qty,note\nA1,3,x\nB2,5,",
        "sku;qty;note\r\nA1;3;x\r\nB2;5;\r\n",
        "sku\tqty\tnote\rA1\t3\tx\rB2\t5\t\r",
        "\uFEFFsku|qty|note\nA1|3|x\nB2|5|\n\u001A",
        "sep=;\nsku;qty;note\nA1;3;x\nB2;5;\n",
        "\"sep=^\"\r\nsku^qty^note\r\nA1^3^x\r\nB2^5^\r\n",
        "\n\nsku,qty,note\n\nA1,3,x\n,,\n  \nB2,5,\n,,\n",
        "Stock list\nsku,qty,note\nA1,3,x\nB2,5,\n",
        "Stock list, north\n\nsku,qty,note\nA1,3,x\nB2,5,\n",
        "Stock list, north\nsku;qty;note\nA1;3;x\nB2;5;\n",
        "Stock list,,\nPrinted:,2024-01-05,\n,,\nsku,qty,note\nA1,3,x\nB2,5,\n",
        "#TYPE Part\n\"sku\",\"qty\",\"note\"\n\"A1\",\"3\",\"x\"\n\"\",\"\",\"\"\n\"B2\",\"5\",\"\"\n",
        "# made by hand\n# in May, north\n# a,b,c\nsku,qty,note\nA1,3,x\nB2,5,\n",
        "Part,,\nsku,qty,note\nA1,3,x\nB2,5,\n",
        "sku,qty,note,,\nA1,3,x,,\nB2,5,,,\n",
        "sku,qty,note,\nA1,3,x\nB2,5,\n",
        "sku, qty, note\nA1, 3, \"x\"\nB2, 5, \n",
        "sku,qty,note\nA1,3,x\n\uFEFFsku,qty,note\nB2,5,\n"
      })
  void savedFormsGiveTheSameTable(String text) throws Exception {
    assertThat(table(text)).isEqualTo(PARTS);
  }

  @Test
  void titleIsReported() throws Exception {
    assertThat(read("Stock\n\nsku,qty\nA1,3\n").warnings())
        .singleElement()
        .asString()
        .contains("2 lines", "skip");
  }

  @Test
  void groupNamesAboveTheHeaderAreATitle() throws Exception {
    assertThat(table("Part,,Stock,\nsku,size,bin,qty\nA1,S,x,3\n"))
        .isEqualTo("sku|size|bin|qty / A1|S|x|3");
    assertThat(table(",a,b\nx,NA,NA\ny,1,2\n")).isEqualTo("column1|a|b / x|NA|NA / y|1|2");
  }

  @Test
  void oneLongRowDoesNotMakeTitlesOfThoseAbove() throws Exception {
    assertThat(error("Al,1\nBo,x,y\nCy,3\nDi,4\n"))
        .contains("line 2", "3 values where the table has 2");
  }

  @Test
  void totalIsNeverSummedInSilence() throws Exception {
    Path file = write("sums.csv", "id,note,qty\n1,a,2\n2,b,3\nTotal,,5\n");
    assertThat(Sql.error("SELECT sum(qty)" + from(file)))
        .contains("CSV_NOT_DATA", "line 4", "total_rows => false");
    assertThat(Sql.rows("SELECT sum(qty)" + from(file, "on_error => 'skip'"))).containsExactly("5");
    assertThat(Sql.rows("SELECT sum(qty)" + from(file, "total_rows => true")))
        .containsExactly("10");
    Sql named = read("region,qty\nNorth,2\nTotal,2\n");
    assertThat(named.rows()).containsExactly("North|2", "Total|2");
    assertThat(named.warnings()).singleElement().asString().contains("line 3", "total");
  }

  @ParameterizedTest
  @ValueSource(strings = {",(kg)", "---,------"})
  void unitsAreNotData(String units) throws Exception {
    String text = "sku,weight\n" + units + "\nA1,3\nB2,5\n";
    assertThat(error(text)).contains("CSV_NOT_DATA", "line 2", "header => true");
    assertThat(read(text, "on_error => 'skip'").types()).containsExactly("VARCHAR", "BIGINT");
    assertThat(read(text, "header => true").rows()).hasSize(3);
  }

  @Test
  void namesAreMadeUsable() throws Exception {
    assertThat(read("id,ID,, id_2 ,\"a\nb\"\n1,2,3,4,5\n").columns())
        .containsExactly("id", "ID_3", "column3", "id_2", "a b");
    assertThat(table(",a\n0,x\n1,y\n")).isEqualTo("column1|a / 0|x / 1|y");
    assertThat(table("a,,\n1,2,\n")).isEqualTo("a|column2 / 1|2");
  }

  @Test
  void firstRowOfValuesIsNoHeader() throws Exception {
    assertThat(table("a,1\nb,2\n")).isEqualTo("column1|column2 / a|1 / b|2");
    assertThat(table("1,\n2,x\n3,y\n")).isEqualTo("column1|column2 / 1|null / 2|x / 3|y");
    assertThat(table("a,2023\nb,2024\n")).isEqualTo("column1|column2 / a|2023 / b|2024");
    assertThat(table("land,2023,2024\nNO,5,6\n")).isEqualTo("land|2023|2024 / NO|5|6");
    assertThat(table("a,b\n")).isEqualTo("a|b / ");
  }

  @Test
  void separatorIsNotTakenFromValues() throws Exception {
    assertThat(table("id,tags\n1,a;b;c\n2,d;e;f\n")).isEqualTo("id|tags / 1|a;b;c / 2|d;e;f");
    assertThat(table("1,5;2,5\n3,5;4,5\n")).isEqualTo("column1|column2 / 1.5|2.5 / 3.5|4.5");
    assertThat(table("amount\n1,5\n2,75\n")).isEqualTo("amount / 1.50 / 2.75");
    assertThat(table("name\nDoe, Jo\nRoe, Al\n")).isEqualTo("name / Doe, Jo / Roe, Al");
    assertThat(table("a\tb\n\"Big\" Jo\t1\nAl\t2\n")).isEqualTo("a|b / \"Big\" Jo|1 / Al|2");
  }

  @Test
  void argumentsOverrideEachGuess() throws Exception {
    assertThat(
            table(
                "x \"y\nz\na:b\n'c:d':NA\n",
                "skip => 2",
                "separator => ':'",
                "quote => ''''",
                "null_text => 'NA'",
                "header => false"))
        .isEqualTo("column1|column2 / a|b / c:d|null");
    assertThat(table("1,2\n3,4\n", "header => true")).isEqualTo("1|2 / 3|4");
    assertThat(table("a,b\n\"c\n", "separator => ''", "quote => ''")).isEqualTo("a,b / \"c");
    assertThat(table("a,b\n,\n1,2\n", "empty_rows => true")).isEqualTo("a|b / null|null / 1|2");
    assertThat(table("a\n1\n\n2\n", "empty_rows => false")).isEqualTo("a / 1 / 2");
    assertThat(error("a\n", "separator => '||'")).contains("BAD_ARGUMENT", "one ASCII character");
  }

  @Test
  void encodingIsDeclaredAndNeverGuessed() throws Exception {
    Path file = folder.resolve("data.csv");
    Files.writeString(file, "\uFEFFa\tb\né\t😀\n", StandardCharsets.UTF_16LE);
    assertThat(Sql.rows("SELECT *" + from(file))).containsExactly("é|😀");
    Files.writeString(file, "a,b\n1,2\n", StandardCharsets.UTF_16LE);
    assertThat(Sql.error("SELECT *" + from(file))).contains("line 1", "encoding => 'utf-16le'");
    Files.writeString(file, "a,b\né,2\n", StandardCharsets.ISO_8859_1);
    assertThat(Sql.error("SELECT *" + from(file))).contains("line 2", "encoding =>");
    assertThat(Sql.rows("SELECT *" + from(file, "encoding => 'windows-1252'")))
        .containsExactly("é|2");
  }

  @Test
  void filesAreMatchedByName() throws Exception {
    write("a.csv", "id,price\n1,2\n");
    write("b.csv", "");
    try (OutputStream packed =
        new GZIPOutputStream(Files.newOutputStream(folder.resolve("c.csv.gz")))) {
      packed.write("PRICE;note;id\n3,5;x;2\n".getBytes(UTF_8));
    }
    try (ZipOutputStream zip =
        new ZipOutputStream(Files.newOutputStream(folder.resolve("d.zip")))) {
      zip.putNextEntry(new ZipEntry("e.tsv"));
      zip.write("note\tid\ny\t3\n".getBytes(UTF_8));
    }
    assertThat(table(Sql.run("SELECT *" + from(folder))))
        .isEqualTo("id|price|note / 1|2.0|null / 2|3.5|x / 3|null|y");
  }

  @Test
  void columnThatPlanningDidNotSeeIsNotLost() throws Exception {
    for (int file = 0; file < 201; file++) {
      write((1000 + file) + ".csv", file == 1 ? "a,b,rare\n1,2,3\n" : "a,b\n1,2\n");
    }
    assertThat(Sql.error("SELECT *" + from(folder)))
        .contains("1001.csv", "types => 'rare VARCHAR'");
    assertThat(Sql.run("SELECT sum(a)" + from(folder)).warnings())
        .singleElement()
        .asString()
        .contains("rare");
    assertThat(Sql.rows("SELECT sum(rare), count(*)" + from(folder, "types => 'rare INT'")))
        .containsExactly("3|201");
  }

  @Test
  void totalThatAddsUpIsLeftOutOnlyWhenAsked() throws Exception {
    String text =
        "firm,sales\na,$1\nb,$2\nSubtotal,$3\nTotal,$7\nd,$1\nSubtotal,$8\nGrand Total,$11\n";
    assertThat(error(text)).contains("CSV_NOT_DATA", "line 4", "total_rows => true");
    assertThat(read(text, "total_rows => false", "split_bytes => 9").rows())
        .containsExactly("a|$1", "b|$2", "Total|$7", "d|$1");
    assertThat(read(text, "total_rows => true").rows()).hasSize(7);
  }

  @Test
  void commentsAboveTheHeaderAreATitle() throws Exception {
    assertThat(table("# made by x\n# on y, z\nid,v\n1,2\n")).isEqualTo("id|v / 1|2");
  }

  @Test
  void quotedNumbersAboveBareOnesAreNames() throws Exception {
    assertThat(table("\"k\",\"1\",\"2\"\n\"a\",4,5\n")).isEqualTo("k|1|2 / a|4|5");
  }

  @Test
  void filesWithAndWithoutAHeaderAreNotMixed() throws Exception {
    write("a.csv", "id,v\n1,2\n");
    write("b.csv", "3,4\n5,6\n");
    assertThat(Sql.error("SELECT sum(v)" + from(folder)))
        .contains("CSV_MIXED_HEADERS", "a.csv has a header", "b.csv");
  }

  @Test
  void joinedFileWithItsColumnsInAnotherOrderIsRefused() throws Exception {
    assertThat(error("a,b\n1,2\nb,a\n5,6\n", "on_error => 'skip'"))
        .contains("CSV_MIXED_HEADERS", "line 3");
  }

  @Test
  void groupOfOneRowHasItsSubtotalToo() throws Exception {
    assertThat(
            read("k,n\na,1\nb,2\nSubtotal,3\nc,5\nSubtotal,5\nTotal,8\n", "total_rows => false")
                .rows())
        .containsExactly("a|1", "b|2", "c|5");
  }
}
