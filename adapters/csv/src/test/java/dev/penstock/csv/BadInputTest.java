package dev.penstock.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.testing.Mutations;
import dev.penstock.testing.Sql;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BadInputTest extends Fixture {
  @ParameterizedTest
  @ValueSource(strings = {"plain", "\"quoted\""})
  void unclosedQuoteCostsOnlyItsOwnLine(String later) throws Exception {
    String text = "id,note\n1,\"two\nlines\"\n2,\"open\n3,x\n4," + later + "\n";
    assertThat(error(text)).contains("CSV_BAD_QUOTE", "line 4", "never closed");
    assertThat(read(text, "on_error => 'skip'").rows())
        .containsExactly("1|two\nlines", "3|x", "4|" + later.replace("\"", ""));
  }

  @Test
  void strayedSeparatorNeverShiftsValues() throws Exception {
    assertThat(error("id,name,note\n1,Al,x\n2,Doe, Jo,\n3,Bo,y\n"))
        .contains("line 3", "4 values where the table has 3");
    assertThat(error("a,b\nx,y,z\nx,y,z\n")).contains("line 2", "3 values where the table has 2");
  }

  @Test
  void skippedRowLeavesNothingInTheNext() throws Exception {
    assertThat(read("a,b\nx,bad\n,2\n", "types => 'b INT'", "on_error => 'skip'").rows())
        .containsExactly("null|2");
  }

  @Test
  void limitIsContentWithTheRowsAboveAFault() throws Exception {
    assertThat(
            Sql.with("", "SELECT a" + from(write("data.csv", "a,b\n1,2\n3,4\n5\n")) + " LIMIT 1")
                .rows())
        .containsExactly("1");
  }

  @Test
  void limitsAreStated() throws Exception {
    assertThat(error("a,b\n1,\"" + "x\n".repeat(5 << 20))).contains("TOO_LARGE", "line 2", "8 MiB");
    assertThat(error("a,".repeat(20_000) + "a\n")).contains("TOO_LARGE", "20,000");
    assertThat(error("\n\n")).contains("CSV_EMPTY");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Title\n\nid;day;sum;note\r\n1;13/01/2024 10:00;1.234,5;\"a \"\"b\"\"\r\nc\"\r\n2;2024-02-01T00:00Z;-7;é\r\n",
        "id, at, x\n1, 9:30 PM, \"1.5E3\"\n2, 10:00:01.5, \"a\nb\"\n"
      })
  void damagedFilesGiveOnlyOurOwnErrors(String sample) throws Exception {
    Path file = folder.resolve("damaged.csv");
    Mutations.check(sample.getBytes(UTF_8), file, "SELECT *" + from(file), 100);
  }

  @ParameterizedTest
  @ValueSource(strings = {"1,\"Pipe,3\n2,Nut,4\n3,Bolt 5\",6\n", "1,\",3\n2,\",4\n"})
  void twoStrayQuotesDoNotSwallowRows(String rows) throws Exception {
    String text = "id,item,qty\n" + rows;
    assertThat(error(text, "on_error => 'skip'"))
        .contains("CSV_BAD_QUOTE", "line 2", "quote => ''");
    assertThat(read(text, "quote => ''").rows()).hasSize((int) rows.lines().count());
    assertThat(read(text, "quote => '\"'").rows()).hasSize(1);
  }

  @Test
  void addressWithCommasIsOneValue() throws Exception {
    assertThat(read("id,at,qty\n1,\"Flat 4, Elm St\nLeeds, UK\",5\n").rows())
        .containsExactly("1|Flat 4, Elm St\nLeeds, UK|5");
  }
}
