package dev.penstock.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.testing.Sql;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Text that looks like something else reads back as it was, at worst by following the warning. */
class RoundTripTest {
  private static final int ROUNDS = 15;
  private static final Pattern ADVICE = Pattern.compile("Read it back with (.*)\\.$");
  private static final List<String> NAMES = List.of("a", "zip", "b c", "2024", "Total", "x,y");
  private static final List<List<String>> KINDS =
      List.of(
          List.of("'12'", "'-7'", "'0'"),
          List.of("'1.10'", "'1,5'", "'1,234'", "' 12 '", "'1.5E3'", "'NaN'", "'(7.50)'"),
          List.of("'2024-03-05'", "'2024-03-05T10:00:00+02:00'", "'2024-03-05 10:00:00.123456789'"),
          List.of("'10:00:00'", "'9:30 PM'"),
          List.of("'01/02/2024'", "'25/02/2024'"),
          List.of("'true'", "'FALSE'"),
          List.of("''"),
          List.of("''", "' '", "'x'", "'007'", "'null'"));

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "csv, csv, true",
    "tsv, csv, true",
    "jsonl, json, true",
    "json, json, true",
    "xml, xml, false",
    "xlsx, excel, false",
    "parquet, parquet, false"
  })
  void textReadsBackEqual(String ending, String source, boolean mayWarn) throws SQLException {
    Random random = new Random(ending.hashCode());
    String file = Sql.quote(folder.resolve("out." + ending));

    for (int round = 0; round < ROUNDS; round++) {
      String query = table(random);
      Sql written = Sql.run("COPY (" + query + ") TO " + file, query);
      assertThat(written.warnings()).as(query).hasSizeLessThanOrEqualTo(mayWarn ? 3 : 0);
      if (written.warnings().stream().anyMatch(warning -> warning.contains("empty texts alone"))) {
        continue;
      }
      String advice =
          written.warnings().stream()
              .map(ADVICE::matcher)
              .filter(Matcher::find)
              .map(found -> ", " + found.group(1))
              .collect(Collectors.joining());
      assertThat(Sql.run("SELECT * FROM " + source + "(" + file + advice + ")"))
          .as(query)
          .isEqualTo(new Sql(written.columns(), written.types(), written.rows(), List.of()));
    }
  }

  private static String table(Random random) {
    List<String> names = new ArrayList<>(NAMES);
    Collections.shuffle(names, random);
    names = names.subList(0, 1 + random.nextInt(3));
    List<List<String>> kinds = names.stream().map(name -> any(KINDS, random)).toList();
    List<String> rows = new ArrayList<>();
    for (int left = 1 + random.nextInt(4); left > 0; left--) {
      String all = any(List.of("NULL", "''", "", "", "", ""), random);
      rows.add(
          kinds.stream()
              .map(
                  kind ->
                      !all.isEmpty() ? all : random.nextInt(5) == 0 ? "NULL" : any(kind, random))
              .map(value -> "CAST(" + value + " AS VARCHAR)")
              .collect(Collectors.joining(", ", "(", ")")));
    }
    return "SELECT * FROM (VALUES "
        + String.join(", ", rows)
        + ") AS t(\""
        + String.join("\", \"", names)
        + "\")";
  }

  private static <T> T any(List<T> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }
}
