package dev.penstock.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.testing.Sql;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random tables of every type, and of text that looks like every type, read back as they were. */
class RoundTripTest {
  private static final int ROUNDS = Integer.getInteger("penstock.rounds", 20);
  private static final Pattern ADVICE = Pattern.compile("Read it back with (.*)\\.$");
  private static final List<String> WORDS = List.of("a", "zip", "Total", "d", "e");
  private static final List<String> ODD_NAMES = List.of("a", "b c", "2024", "x,y", "ID");
  private static final List<Kind> KINDS =
      List.of(
          new Kind("VARCHAR", "12", "-7", "0"),
          new Kind("VARCHAR", "1.10", "1,5", "1,234", " 12 ", "1.5E3", "NaN", "(7.50)", "+44"),
          new Kind(
              "VARCHAR",
              "2024-03-05",
              "2024-03-05T10:00:00+02:00",
              "2024-03-05 10:00:00.123456789"),
          new Kind("VARCHAR", "10:00:00", "9:30 PM"),
          new Kind("VARCHAR", "01/02/2024", "25/02/2024"),
          new Kind("VARCHAR", "true", "FALSE"),
          new Kind("VARCHAR", ""),
          new Kind("VARCHAR", "", " ", "x", "007", "null", "a\"b\n;é"),
          new Kind("VARCHAR", "12", "13", "kg", "Total", "zip"),
          new Kind("BOOLEAN", "true", "false"),
          new Kind("SMALLINT", "12", "-7", "2024"),
          new Kind("BIGINT", "0", "-123456789012345678"),
          new Kind("DECIMAL(20,3)", "1.234", "-0.5", "12345678901234567.891"),
          new Kind("REAL", "0.1", "-2.5"),
          new Kind("DOUBLE", "1.5E-25", "0.30000000000000004", "100"),
          new Kind("DATE", "2024-03-05", "1600-02-01"),
          new Kind("TIME", "10:00:00", "23:59:59.000001"),
          new Kind("TIMESTAMP", "2024-03-05 00:00:00", "1969-12-31 23:59:59.123456"),
          new Kind("VARBINARY", "X'12'", "X'1E05'", "X'00FF'"),
          new Kind("", "INTERVAL '2' DAY", "INTERVAL '-90' MINUTE"),
          new Kind("", "INTERVAL '14' MONTH"));

  @TempDir Path folder;

  /** Values of one type. Those that are no text in SQL are given as they are written there. */
  private record Kind(String type, List<String> values) {
    Kind(String type, String... values) {
      this(type, List.of(values));
    }

    String any(Random random) {
      String value = values.get(random.nextInt(values.size()));
      return type.isEmpty() || type.equals("VARBINARY") ? value : cast(Sql.quote(value));
    }

    String cast(String value) {
      return type.isEmpty() ? value : "CAST(" + value + " AS " + type + ")";
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "tsv", "jsonl", "json", "xml", "xlsx", "parquet"})
  void tablesReadBackEqual(String ending) throws SQLException {
    Random random = new Random(ending.hashCode());
    String file = Sql.quote(folder.resolve("out." + ending));
    boolean needsTwoWords = ending.endsWith("sv");
    for (int round = 0; round < ROUNDS; round++) {
      String query = needsTwoWords ? table(WORDS, 2, random) : table(ODD_NAMES, 1, random);
      Sql written = Sql.run("COPY (" + query + ") TO " + file, query);
      assertThat(written.warnings())
          .as(query)
          .noneMatch(warning -> warning.contains("reads back") || warning.contains("Read it back"));
      assertEqual(Sql.run("SELECT * FROM " + file), written, query, true);
    }
  }

  /** Some of these have the bytes of another table. None may read otherwise without a warning. */
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void csvWithNoHeaderToMarkReadsBackEqualOrSaysHow(boolean header) throws SQLException {
    Random random = new Random(Boolean.hashCode(header));
    String file = Sql.quote(folder.resolve("out.csv"));
    int unwarned = 0;
    for (int round = 0; round < ROUNDS; round++) {
      String query = table(ODD_NAMES, 1, random);
      Sql written = Sql.run("COPY (" + query + ") TO " + file + " (header " + header + ")", query);
      unwarned += written.warnings().isEmpty() ? 1 : 0;
      if (written.warnings().stream().noneMatch(warning -> warning.contains("empty texts alone"))) {
        String advice =
            written.warnings().stream()
                .map(ADVICE::matcher)
                .filter(Matcher::find)
                .map(found -> ", " + found.group(1))
                .collect(Collectors.joining());
        assertEqual(
            Sql.run(
                "SELECT * FROM csv(" + file + (header ? "" : ", header => false") + advice + ")"),
            written,
            query,
            header);
      }
    }
    assertThat(unwarned).isGreaterThan(ROUNDS / 2);
  }

  @Test
  void linesOfTextReadBackEqual() throws SQLException {
    String file = Sql.quote(folder.resolve("out.txt"));
    for (String lines : List.of("'12', '13'", "'2024-03-05', NULL", "'true'", "' 12 ', '\"x\"'")) {
      String query = "SELECT CAST(v AS VARCHAR) AS line FROM (VALUES " + lines + ") AS t(v)";
      assertThat(Sql.run("COPY (" + query + ") TO " + file, "SELECT * FROM " + file))
          .isEqualTo(Sql.run(query));
    }
  }

  /** A file keeps no width of a number, nor the type of a column with no values. */
  private static void assertEqual(Sql read, Sql written, String query, boolean hasNames) {

    assertThat(read.columns()).as(query).hasSameSizeAs(written.columns());
    if (hasNames) {
      assertThat(read.warnings()).as(query).isEmpty();
      assertThat(read.columns()).as(query).isEqualTo(written.columns());
    }
    for (int column = 0; column < written.columns().size(); column++) {
      String type = written.types().get(column);
      List<String> expected = values(written, column);
      assertThat(values(read, column)).as(query).isEqualTo(expected);
      if (type.equals("VARCHAR")
          || (!expected.stream().allMatch("null"::equals)
              && !type.matches("VARBINARY|INTERVAL.*"))) {
        assertThat(family(read.types().get(column))).as(query).isEqualTo(family(type));
      }
    }
  }

  private static List<String> values(Sql table, int column) {
    boolean numbers = family(table.types().get(column)).equals("number");
    return table.rows().stream()
        .map(row -> row.split("\\|", -1)[column])
        .map(
            text ->
                numbers && !text.equals("null")
                    ? new BigDecimal(text).stripTrailingZeros().toString()
                    : text)
        .toList();
  }

  private static String family(String type) {
    return type.matches("\\w*INT|INTEGER|DECIMAL.*|REAL|DOUBLE") ? "number" : type;
  }

  private static String table(List<String> choices, int fewestColumns, Random random) {
    List<String> names = new ArrayList<>(choices);
    Collections.shuffle(names, random);
    names = names.subList(0, fewestColumns + random.nextInt(4));
    List<Kind> kinds =
        names.stream()
            .map(
                name ->
                    KINDS.get(
                        random.nextInt(random.nextBoolean() ? KINDS.size() : KINDS.size() / 2)))
            .toList();
    List<String> rows = new ArrayList<>();
    for (int left = 1 + random.nextInt(5); left > 0; left--) {
      int shape = rows.isEmpty() ? 1 + random.nextInt(7) : random.nextInt(8);
      rows.add(
          kinds.stream()
              .map(
                  kind ->
                      kind.type().isEmpty() && rows.isEmpty()
                          ? kind.any(random)
                          : shape == 1 && kind.type().equals("VARCHAR")
                              ? kind.cast("''")
                              : shape <= 1 || random.nextInt(6) == 0
                                  ? kind.cast("NULL")
                                  : kind.any(random))
              .collect(Collectors.joining(", ", "(", ")")));
    }
    return "SELECT * FROM (VALUES "
        + String.join(", ", rows)
        + ") AS t(\""
        + String.join("\", \"", names)
        + "\")";
  }
}
