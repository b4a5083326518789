package dev.penstock.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import net.hydromatic.sqllogictest.ISqlTestOperation;
import net.hydromatic.sqllogictest.Main;
import net.hydromatic.sqllogictest.OptionsParser;
import net.hydromatic.sqllogictest.SltSqlStatement;
import net.hydromatic.sqllogictest.SltTestFile;
import net.hydromatic.sqllogictest.SqlTestQuery;
import net.hydromatic.sqllogictest.TestStatistics;
import net.hydromatic.sqllogictest.executors.JdbcExecutor;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * SQLite's sqllogictest, read and judged by its Java runner. Outside select1 to select5 and the
 * folder evidence, the sample is evenly spaced queries of each folder's first file.
 */
class SqlLogicTest {
  private static final String EMPTY_FILE = "index/view/10/slt_good_0.test";
  private static final int SAMPLE = Integer.getInteger("sample", 1000);
  private static final OptionsParser.SuppliedOptions OPTIONS =
      new OptionsParser(false, System.out, System.err).getOptions();

  private final List<String> failures = new ArrayList<>();
  private final Map<String, Integer> leftOut = new TreeMap<>();
  private int passed;

  private static boolean isWhole(String file) {
    return !file.contains("index/") && !file.contains("random/");
  }

  /** The files to run, by the name under which they are counted. */
  static Stream<Map.Entry<String, List<String>>> groups() {
    Map<String, List<String>> groups = new TreeMap<>();
    for (String file : new TreeSet<>(Main.getTestList())) {
      if (file.endsWith(EMPTY_FILE)) {
        continue;
      }
      String name =
          file.contains("/select") && isWhole(file)
              ? file
              : file.substring(0, file.lastIndexOf('/'));
      List<String> files = groups.computeIfAbsent(name, unused -> new ArrayList<>());
      if (isWhole(file) || files.isEmpty()) {
        files.add(file);
      }
    }
    return groups.entrySet().stream()
        .filter(group -> group.getKey().matches(System.getProperty("only", ".*")));
  }

  @ParameterizedTest
  @MethodSource("groups")
  void passes(Map.Entry<String, List<String>> group) throws Exception {
    for (String file : group.getValue()) {
      run(file);
    }
    System.out.printf(
        "%s: %d passed, %d failed, left out %s%n",
        group.getKey(), passed, failures.size(), leftOut);
    failures.forEach(System.out::println);
    assertThat(passed).isPositive();
    assertThat(failures).isEmpty();
  }

  private void run(String name) throws Exception {
    SltTestFile file = new SltTestFile(name);
    file.parse(OPTIONS);
    JdbcExecutor judge = new JdbcExecutor(OPTIONS, "", "", "") {};
    int step = isWhole(name) ? 1 : Math.max(1, file.getTestCount() / SAMPLE);
    int seen = 0;
    try (Connection connection = DriverManager.getConnection("jdbc:penstock:mem");
        Statement statement = connection.createStatement()) {
      for (ISqlTestOperation operation : file.fileContents) {
        if (operation instanceof SltSqlStatement change) {
          change(statement, change, name);
        } else if (seen++ % step == 0) {
          query(statement, (SqlTestQuery) operation, judge, name);
        }
      }
    }
  }

  private void change(Statement statement, SltSqlStatement change, String file) {
    try {
      statement.execute(change.statement);
      if (!change.shouldPass) {
        record(file, change.statement, "was accepted");
      }
    } catch (SQLException e) {
      if (change.shouldPass) {
        record(file, change.statement, e.getMessage());
      }
    }
  }

  private void query(Statement statement, SqlTestQuery query, JdbcExecutor judge, String file)
      throws Exception {
    TestStatistics verdict = new TestStatistics(false, 0);
    try (ResultSet rows = statement.executeQuery(query.getQuery())) {
      judge.validate(query, rows, query.outputDescription, verdict);
    } catch (SQLException e) {
      record(file, query.getQuery(), e.getMessage());
      return;
    }
    if (verdict.getFailedTestCount() == 0) {
      passed++;
    } else {
      record(file, query.getQuery(), "gave other rows");
    }
  }

  private void record(String file, String sql, String problem) {
    Differences.explain(file, sql, problem)
        .ifPresentOrElse(
            reason -> leftOut.merge(reason, 1, Integer::sum),
            () -> failures.add((file + ": " + problem + " IN " + sql).replaceAll("\\s+", " ")));
  }
}
