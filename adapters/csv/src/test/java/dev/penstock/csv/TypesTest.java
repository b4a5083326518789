package dev.penstock.csv;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.testing.Sql;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TypesTest extends Fixture {
  private static final String MANY_ONES = "1,1\n".repeat(20_001);

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      commentCharacter = '%',
      quoteCharacter = '`',
      textBlock =
          """
      1 ~ -20 # BIGINT # 1 ~ -20
      1.234 ~ 0.125 # DECIMAL # 1.234 ~ 0.125
      1.234 ~ 5.678 # DECIMAL # 1.234 ~ 5.678
      1,234.5 ~ 6,718 # DECIMAL # 1234.5 ~ 6718.0
      1.234,5 ~ 6,718 # DECIMAL # 1234.500 ~ 6.718
      6,718 ~ 776 # BIGINT # 6718 ~ 776
      1 234,5 ~ 1'000 # DECIMAL # 1234.5 ~ 1000.0
      +5 ~ −3 # BIGINT # 5 ~ -3
      1.5E3 ~ NaN # DOUBLE # 1500.0 ~ NaN
      0.30000000000000004 ~ 0.5 # DOUBLE # 0.30000000000000004 ~ 0.5
      0.12345678901234567891 ~ 1 # DECIMAL # 0.12345678901234567891 ~ 1.00000000000000000000
      (1,234.50) ~ 7.5- # DECIMAL # -1234.50 ~ -7.50
      (1) ~ (2) # VARCHAR # (1) ~ (2)
      007 ~ 12 # VARCHAR # 007 ~ 12
      +4420794600 ~ 12 # VARCHAR # +4420794600 ~ 12
      +44 ~ +1 # VARCHAR # +44 ~ +1
      12345678901234567890 ~ 1 # VARCHAR # 12345678901234567890 ~ 1
      12E3 ~ 45E6 # VARCHAR # 12E3 ~ 45E6
      555 123 456 ~ 1 # VARCHAR # 555 123 456 ~ 1
      192.168.100.200 ~ 172.217.100.101 # VARCHAR # 192.168.100.200 ~ 172.217.100.101
      1,5 ~ 2.5 # VARCHAR # 1,5 ~ 2.5
      TRUE ~ false # BOOLEAN # true ~ false
      13/01/2024 ~ 1/2/2024 # DATE # 2024-01-13 ~ 2024-02-01
      1-13-2024 ~ 1-2-2024 # DATE # 2024-01-13 ~ 2024-01-02
      01.02.2024 ~ 2024/3/5 # DATE # 2024-02-01 ~ 2024-03-05
      5-Mar-2024 ~ Monday, September 2nd, 2024 # DATE # 2024-03-05 ~ 2024-09-02
      2024-02-30 ~ 2024-02-29 # VARCHAR # 2024-02-30 ~ 2024-02-29
      2024-03-05T00:30:00.25+02:00 ~ 2024-03-05 # TIMESTAMP # 2024-03-04 22:30:00.25 ~ 2024-03-05 00:00:00
      Tue, 5 Mar 2024 10:00:00 GMT ~ 3/25/2024 12:05 AM # TIMESTAMP # 2024-03-05 10:00:00 ~ 2024-03-25 00:05:00
      9:30 pm ~ 00:00:01 # TIME # 21:30:00 ~ 00:00:01
      """)
  void guesses(String written, String type, String expected) throws Exception {
    Sql result =
        read(
            "n,v\n"
                + Stream.of(written.split(" ~ "))
                    .map(value -> "1,\"" + value + "\"\n")
                    .collect(joining()));
    assertThat(result.types().get(1)).isEqualTo(type);
    assertThat(result.rows().stream().map(row -> row.substring(2)))
        .containsExactly(expected.split(" ~ "));
  }

  @Test
  void doubtFailsOnlyTheStatementsThatUseTheColumn() throws Exception {
    String dates = "id,day\n1,01/01/2024\n2,01/02/2024\n";
    assertThat(error(dates, "on_error => 'skip'"))
        .contains("AMBIGUOUS_VALUE", "line 3", "01/02/2024", "date_format => 'dmy'");
    assertThat(Sql.rows("SELECT sum(id)" + from(folder.resolve("data.csv")))).containsExactly("3");
    assertThat(read(dates, "date_format => 'mdy'").rows()).endsWith("2|2024-01-02");
    assertThat(read(dates, "types => 'DAY text'").rows()).endsWith("2|01/02/2024");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"a;b\nx;6,718\n", "a;b\nx;6.718\n", "a,b\nx,\"6,718\"\n", "a\tb\nx\t6,718\n"})
  void thousandsAndFractionsAreNotGuessedBetween(String text) throws Exception {
    assertThat(error(text)).contains("AMBIGUOUS_VALUE", "line 2", "718", "decimal_mark =>");
    assertThat(
            List.of(
                read(text, "decimal_mark => ','").rows().get(0),
                read(text, "decimal_mark => '.'").rows().get(0)))
        .containsExactlyInAnyOrder("x|6718", "x|6.718");
  }

  @Test
  void otherColumnsSettleDoubt() throws Exception {
    assertThat(read("a;b;c;d\n6.718;1,5;01/02/2024;02/25/2024\n").rows())
        .containsExactly("6718|1.5|2024-01-02|2024-02-25");
  }

  @Test
  void evidencePastTheSampleSettlesDoubt() throws Exception {
    Path file =
        write("late.csv", "a;b\n" + "01/02/2024;6,718\n".repeat(20_001) + "25/02/2024;0,5\n");
    assertThat(
            Sql.with("threads=2", "SELECT min(a), max(b)" + from(file, "split_bytes => 100000"))
                .rows())
        .containsExactly("2024-02-01|6.718");
  }

  @ParameterizedTest
  @CsvSource({"12 pcs, VARCHAR", "1.25, 'DECIMAL(38,2)'", "007, VARCHAR", "+4420794600, VARCHAR"})
  void lateValueSaysHowToDeclareItsColumn(String value, String type) throws Exception {
    Path file = write("late.csv", "id,qty\n" + MANY_ONES + "2," + value + "\n");
    String types = "types => 'qty " + type + "'";
    assertThatThrownBy(() -> Sql.with("", "SELECT max(qty)" + from(file)))
        .hasMessageContainingAll("CSV_BAD_VALUE", "line 20003", value, types);
    assertThat(Sql.with("", "SELECT sum(id)" + from(file)).rows()).containsExactly("20003");
    assertThat(Sql.with("", "SELECT qty" + from(file, types) + " WHERE id = 2").rows())
        .containsExactly(value);
  }

  @Test
  void lateValueInAnotherNotationIsABadRow() throws Exception {
    Path file = write("late.csv", "a;b\n" + "25/01/2024;0,5\n".repeat(20_001) + "01/25/2024;0.5\n");
    assertThatThrownBy(() -> Sql.with("", "SELECT max(a)" + from(file)))
        .hasMessageContainingAll("line 20003", "date_format");
    assertThatThrownBy(() -> Sql.with("", "SELECT max(b)" + from(file)))
        .hasMessageContainingAll("line 20003", "decimal_mark");
  }

  @Test
  void declaredTypesConvertButNeverRound() throws Exception {
    String types =
        "types => 'zip INT, \"Unit \"\"x\"\", net\" numeric(5, 2), is on BIT, [raw] BLOB'";
    String header = "zip,\"Unit \"\"x\"\", net\",is on,raw\n";
    assertThat(read(header + "007,1.5,yes,\n", types).rows()).containsExactly("7|1.50|true|null");
    assertThat(error(header + "007,1.005,yes,\n", types))
        .contains("1.005", "more places than DECIMAL(5,2)");
    assertThat(error(header + "3000000000,1,yes,\n", types))
        .contains("does not fit INTEGER", "zip BIGINT");
  }

  @Test
  void dateFormatReadsOtherSpellings() throws Exception {
    assertThat(read("d,n\n20240305,7\n", "date_format => 'yyyyMMdd'").rows())
        .containsExactly("2024-03-05|7");
    assertThat(read("d\n5/3/24 14:00\n", "date_format => 'd/M/yy HH:mm'").rows())
        .containsExactly("2024-03-05 14:00:00");
    assertThat(error("d\n1\n", "date_format => 'DD/MM/YYYY'")).contains("does not describe a date");
  }

  @Test
  void badTypesAreNamed() throws Exception {
    assertThat(error("a,b\n1,2\n", "types => 'c INT'")).contains("UNKNOWN_COLUMN", "'a', 'b'");
    assertThat(error("a,b\n1,2\n", "types => 'a MONEY'"))
        .contains("\"MONEY\", which is not a type");
    assertThat(error("a,b\n1,2\n", "types => 'a INT, b'")).contains("from \"b\" on");
    assertThat(error("a,b\n1,2\n", "types => 'a INT, A INT'")).contains("twice");
    assertThat(error("a,b\n1,2\n", "types => 'a DECIMAL(39)'")).contains("38");
  }

  @Test
  void listBesideDecimalPointsIsText() throws Exception {
    assertThat(read("tags,price\n\"1,2\",3.5\n").rows()).containsExactly("1,2|3.5");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\"id\",\"paid at\"\n1,\"2024-01-02 10:00\"\n",
        "id,\"paid at\"\n1,\"2024-01-02 10:00\"\n"
      })
  void quotesByHabitDoNotMakeText(String text) throws Exception {
    assertThat(read(text).types()).containsExactly("BIGINT", "TIMESTAMP");
  }

  @Test
  void twoDigitYearsAreDatesOnceTheOrderIsGiven() throws Exception {
    String text = "d\n3/5/24\n31-Dec-99\n";
    assertThat(read(text).types()).containsExactly("VARCHAR");
    assertThat(read(text, "date_format => 'mdy'").rows())
        .containsExactly("2024-03-05", "1999-12-31");
    assertThat(read("d\n991231\n", "date_format => 'yyMMdd'").rows()).containsExactly("1999-12-31");
    assertThat(read("d\nMar 5 10:00:30\n", "date_format => 'mdy'").types())
        .containsExactly("VARCHAR");
  }
}
