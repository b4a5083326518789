package dev.penstock.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.sql.session.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.assertj.core.api.SoftAssertions;

/**
 * A file of statements with their expected results. A statement ends with a semicolon at the end of
 * a line, and is followed by what it must give:
 *
 * <pre>
 * = the column labels
 * &gt; a row, in this order
 * ~ a row, in any order
 * ? text that a warning has
 * ! text that the error has
 * </pre>
 */
final class SqlScript {
  private SqlScript() {}

  private record Step(int line, String sql, List<String> expectations) {
    List<String> marked(String mark) {
      return expectations.stream()
          .filter(text -> text.startsWith(mark))
          .map(text -> text.substring(2))
          .toList();
    }
  }

  static void run(Path file, Connection connection, String settings) throws Exception {
    SoftAssertions softly = new SoftAssertions();
    for (Step step : read(file)) {
      // Without push-down, or on Spark, the plan is meant to differ.
      if (!(step.sql().startsWith("EXPLAIN") && settings.matches(".*(pushdown|spark).*"))) {
        check(connection, step, file.getFileName() + ":" + step.line() + settings, softly);
      }
    }
    softly
        .assertThat(connection.unwrap(Session.class).options().engine().memory().used())
        .as("memory held")
        .isZero();
    softly.assertThat(Sql.engineThreads()).isEmpty();
    softly.assertThat(Sql.openSpillFiles()).isEmpty();
    softly.assertAll();
  }

  private static List<Step> read(Path file) throws IOException {
    List<Step> steps = new ArrayList<>();
    StringBuilder sql = new StringBuilder();
    int number = 0;
    for (String line : Files.readAllLines(file)) {
      number++;
      if (sql.isEmpty() && line.matches("[=>~?!] .*")) {
        steps.get(steps.size() - 1).expectations().add(line);
      } else if (!sql.isEmpty() || !(line.isBlank() || line.startsWith("--"))) {
        sql.append(line).append('\n');
        if (line.endsWith(";")) {
          steps.add(new Step(number, sql.toString(), new ArrayList<>()));
          sql.setLength(0);
        }
      }
    }
    assertThat(sql).as("text after the last semicolon").isEmpty();
    return steps;
  }

  private static void check(Connection connection, Step step, String place, SoftAssertions softly) {
    try (Statement statement = connection.createStatement()) {
      ResultSet result = statement.execute(step.sql()) ? statement.getResultSet() : null;
      List<String> rows = result == null ? List.of() : Sql.rows(result);
      softly
          .assertThat(step.marked("!"))
          .as("%s should have failed, and gave %s", place, rows)
          .isEmpty();
      if (step.marked("~").isEmpty()) {
        softly.assertThat(rows).as(place).isEqualTo(step.marked(">"));
      } else {
        softly.assertThat(rows).as(place).containsExactlyInAnyOrderElementsOf(step.marked("~"));
      }
      for (String labels : step.marked("=")) {
        softly.assertThat(labels(result)).as(place).isEqualTo(labels);
      }
      for (String warning : step.marked("?")) {
        softly.assertThat(String.valueOf(statement.getWarnings())).as(place).contains(warning);
      }
    } catch (SQLException e) {
      if (step.marked("!").isEmpty()) {
        softly.fail(place + " failed: " + e.getMessage(), e);
      } else {
        softly.assertThat(e.getMessage()).as(place).contains(step.marked("!"));
      }
    }
  }

  private static String labels(ResultSet result) throws SQLException {
    StringJoiner labels = new StringJoiner(" | ");
    for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
      labels.add(result.getMetaData().getColumnLabel(column));
    }
    return labels.toString();
  }
}
