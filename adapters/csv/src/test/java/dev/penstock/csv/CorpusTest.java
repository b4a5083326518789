package dev.penstock.csv;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.penstock.testing.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Other projects' sample files, against values that were computed without Penstock. */
class CorpusTest extends Fixture {
  private static final Path CORPUS =
      Path.of(System.getProperty("penstock.root"), "..", "shared", "corpus", "csv");
  private static final Pattern JSON_STRING = Pattern.compile("\"((?:[^\"\\\\]|\\\\.)*)\"");

  @BeforeEach
  void needsTheCorpus() {
    assumeTrue(Files.isDirectory(CORPUS), "skipped: there is no corpus at " + CORPUS);
  }

  @TestFactory
  Stream<DynamicTest> everyFileGivesItsExpectedValues() throws IOException {
    List<String> lines = Files.readAllLines(CORPUS.resolve("expected.tsv"));
    assertThat(lines).hasSizeGreaterThan(1);
    return lines.stream()
        .skip(1)
        .map(line -> line.split("\t"))
        .map(cells -> DynamicTest.dynamicTest(cells[0], () -> check(cells)));
  }

  private static void check(String[] expected) throws SQLException {
    Path file = CORPUS.resolve(expected[0]);
    String encoding = expected[1].startsWith("iso") ? expected[1] : "utf-8";
    if (!encoding.equals("utf-8")) {
      assertThat(Sql.error("SELECT *" + from(file)))
          .contains("BAD_ENCODING", "line 3", "encoding =>");
    }
    List<String> names = strings(expected[6]).stream().filter(name -> !name.isEmpty()).toList();
    String options = "encoding => '" + encoding + "', empty_rows => true, on_error => 'skip'";
    Sql typed = Sql.with("", "SELECT *" + from(file, options));
    assertThat(typed.columns()).isEqualTo(names);
    // The one ragged row of this file is only an empty field short.
    int ragged = expected[0].contains("empty_columns") ? 0 : Integer.parseInt(expected[5]);
    assertThat(typed.rows()).hasSize(Integer.parseInt(expected[3]) - ragged);

    String types = names.stream().map(name -> '"' + name + "\" VARCHAR").collect(joining(", "));
    List<String> texts =
        Sql.with("", "SELECT *" + from(file, options, "types => " + Sql.quote(types))).rows();
    assertThat(texts.get(texts.size() - 1))
        .isEqualTo(
            strings(expected[7]).stream()
                .limit(names.size())
                .map(text -> text.isEmpty() ? "null" : text)
                .collect(joining("|")));
  }

  @Test
  void groupedThousandsAreNotFractions() throws SQLException {
    Path file = CORPUS.resolve("csvkit-FY09_EDU_Recipients_by_State.csv");
    assertThat(Sql.rows("SELECT *" + from(file)))
        .hasSize(52)
        .first()
        .isEqualTo("ALABAMA|AL|01|6718|1728|2703|1269|8|12426");
  }

  private static List<String> strings(String json) {
    return JSON_STRING
        .matcher(json)
        .results()
        .map(found -> found.group(1).replace("\\\"", "\"").replace("\\r", "\r"))
        .toList();
  }
}
