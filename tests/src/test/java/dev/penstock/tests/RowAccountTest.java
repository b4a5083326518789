package dev.penstock.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.engine.run.Activity;
import dev.penstock.parser.Script;
import dev.penstock.sql.session.Session;
import dev.penstock.sql.statement.Outcome;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * At every row-wise component, rows in = rows out + filtered + rejected. The counts that EXPLAIN
 * ANALYZE prints must add up, and equal those that the test works out from the rows' numbers.
 */
@ParameterizedClass
@ValueSource(strings = {"", ";threads=4;buffer_rows=3", ";threads=1;buffer_rows=7;pushdown=false"})
class RowAccountTest {
  private static final int LINES = 600;
  private static final Pattern COMPONENT =
      Pattern.compile(
          "( *)(.*)  \\[(?:the same rows as above|buffer \\d+, (\\d+) rows?"
              + "(?:, (\\d+) filtered)?(?:, (\\d+) rejected)?, [\\d,]+ ms)]");
  private static final Pattern WITH_OWN_ROWS = Pattern.compile("(csv|table) .*");

  private static final IntPredicate PARSES = n -> n % 10 != 0;
  private static final IntPredicate CASTS = n -> n % 7 != 0;

  @Parameter String settings;
  @TempDir Path folder;
  private Connection connection;

  private record Counts(int depth, String title, long out, long filtered, long rejected) {}

  @BeforeEach
  void writeTheFile() throws Exception {
    List<String> lines = new ArrayList<>(List.of("n,code,word"));
    for (int n = 1; n <= LINES; n++) {
      lines.add(
          n + "," + (CASTS.test(n) ? n % 9 : "none") + ",w" + n + (PARSES.test(n) ? "" : ",x"));
    }
    Path file = Files.write(folder.resolve("rows.csv"), lines);
    connection = DriverManager.getConnection("jdbc:penstock:mem" + settings);
    Sql.run(
        connection,
        "CREATE VIRTUAL TABLE src USING csv('" + file + "', types => 'n INT, code VARCHAR')");
  }

  @AfterEach
  void close() throws SQLException {
    connection.close();
  }

  @Test
  void aChainWithEveryKindOfLoss() throws SQLException {
    Sql.run(
        connection,
        """
        CREATE TABLE known AS SELECT n AS k FROM numbers(6);
        CREATE TABLE t (n INT PRIMARY KEY, word VARCHAR(4));
        INSERT INTO t SELECT n * 11, 'old' FROM numbers(54)
        """);
    String load =
        """
        INSERT INTO t SELECT n, CASE WHEN n > 500 THEN word || '!' ELSE word END
        FROM character_map(
          lookup((SELECT n, word, CAST(code AS INT) AS k FROM src WHERE n > 50 AND n % 4 <> 0),
                 known, no_match => 'reject'),
          'word', 'upper')
        LOG ERRORS INTO bad
        """;
    IntPredicate wanted = PARSES.and(n -> n > 50 && n % 4 != 0);
    IntPredicate cast = wanted.and(CASTS);
    IntPredicate found = cast.and(n -> n % 9 >= 1 && n % 9 <= 6);
    IntPredicate fits = found.and(n -> n <= 500);
    IntPredicate loaded = fits.and(n -> n % 11 != 0);

    List<Counts> plan = analyze(load);
    expect(plan, "csv", count(PARSES), 0, LINES - count(PARSES));
    expect(plan, "filter", count(wanted), count(PARSES) - count(wanted), 0);
    expect(plan, "derived column k =", count(cast), 0, count(wanted) - count(cast));
    expect(plan, "lookup", count(found), 0, count(cast) - count(found));
    expect(plan, "character_map", count(found), 0, 0);
    expect(plan, "derived column word =", count(fits), 0, count(found) - count(fits));
    expect(plan, "insert into t", count(loaded), 0, count(fits) - count(loaded));
    long rejected = LINES - count(PARSES) + count(wanted) - count(loaded);
    expectSummary(load, LINES, count(loaded), rejected);
    assertThat(number("count(*) FROM t WHERE word <> 'old'")).isEqualTo(count(loaded));
    assertThat(number("count(DISTINCT line) FROM bad")).isEqualTo(rejected);
  }

  @Test
  void aConditionalSplit() throws SQLException {
    Sql.run(connection, "CREATE TABLE ones (n INT); CREATE TABLE evens (n INT NOT NULL)");
    String load =
        """
        INSERT FIRST
          WHEN CAST(code AS INT) = 1 THEN INTO ones VALUES (n)
          WHEN n % 2 = 0 THEN INTO evens VALUES (CASE WHEN n > 100 THEN n END)
        SELECT * FROM src
        LOG ERRORS INTO bad
        """;
    IntPredicate routed = PARSES.and(CASTS);
    long ones = count(routed.and(n -> n % 9 == 1));
    IntPredicate even = routed.and(n -> n % 9 != 1 && n % 2 == 0);
    long evens = count(even.and(n -> n > 100));

    List<Counts> plan = analyze(load);
    expect(plan, "derived column $route", count(routed), 0, count(PARSES) - count(routed));
    expect(plan, "filter $route 0 = 0", ones, count(routed) - ones, 0);
    expect(plan, "filter $route 0 = 1", count(even), count(routed) - count(even), 0);
    expect(plan, "insert into ones", ones, 0, 0);
    expectSummary(load, LINES, ones + evens, LINES - count(routed) + count(even) - evens);
    assertThat(number("count(*) FROM evens")).isEqualTo(evens);
  }

  @Test
  void aSampleFiltersWhatItDoesNotKeep() throws SQLException {
    String load =
        "CREATE TABLE t AS SELECT n FROM sample(src, percent => 30, seed => 5) LOG ERRORS INTO bad";
    long kept =
        number("count(*) FROM sample(numbers(" + count(PARSES) + "), percent => 30, seed => 5)");
    assertThat(kept).isBetween(100L, 220L);
    expect(analyze(load), "sample", kept, count(PARSES) - kept, 0);
    expectSummary(load, LINES, kept, LINES - count(PARSES));
    assertThat(number("count(*) FROM t")).isEqualTo(kept);
  }

  @Test
  void aTableGivesOnlyTheRowsThatPassAPushedFilter() throws SQLException {
    Sql.run(connection, "CREATE TABLE stored AS SELECT n FROM numbers(600)");
    String load =
        "COPY (SELECT 1 / (n % 5) AS q FROM stored WHERE n > 200 AND n % 2 = 0) TO '"
            + folder.resolve("out.csv")
            + "' LOG ERRORS INTO bad";
    long read = settings.contains("pushdown=false") ? 600 : 400;
    List<Counts> plan = analyze(load);
    expect(plan, "table stored", read, 0, 0);
    expect(plan, "filter", 200, read - 200, 0);
    expect(plan, "derived column", 160, 0, 40);
    expectSummary(load, read, 160, 40);
  }

  private static long count(IntPredicate holds) {
    return IntStream.rangeClosed(1, LINES).filter(holds).count();
  }

  private long number(String query) throws SQLException {
    return Long.parseLong(Sql.run(connection, "SELECT " + query).get(0));
  }

  /** Runs the load and undoes it, and checks each component against its first input. */
  private List<Counts> analyze(String load) throws SQLException {
    Sql.run(connection, "BEGIN");
    List<Counts> plan = new ArrayList<>();
    for (String line : Sql.run(connection, "EXPLAIN ANALYZE " + load)) {
      Matcher parts = COMPONENT.matcher(line);
      if (!parts.matches()) {
        assertThat(line).matches(" +(columns|pushed down): .*");
      } else if (parts.group(3) == null) {
        long out = find(plan, parts.group(2)).out();
        plan.add(new Counts(parts.group(1).length(), parts.group(2), out, -1, -1));
      } else {
        plan.add(
            new Counts(
                parts.group(1).length(),
                parts.group(2),
                rows(parts, 3),
                rows(parts, 4),
                rows(parts, 5)));
      }
    }
    Sql.run(connection, "ROLLBACK");
    for (int at = 0; at < plan.size(); at++) {
      Counts one = plan.get(at);
      if (one.filtered() >= 0 && !WITH_OWN_ROWS.matcher(one.title()).matches()) {
        Counts input = plan.get(at + 1);
        assertThat(input.depth()).isGreaterThan(one.depth());
        assertThat(one.out() + one.filtered() + one.rejected())
            .as("%s", one)
            .isEqualTo(input.out());
      }
    }
    return plan;
  }

  private static long rows(Matcher parts, int group) {
    return parts.group(group) == null ? 0 : Long.parseLong(parts.group(group));
  }

  private static Counts find(List<Counts> plan, String title) {
    return plan.stream()
        .filter(one -> one.title().startsWith(title))
        .findFirst()
        .orElseThrow(() -> new AssertionError("no " + title + " in " + plan));
  }

  private static void expect(
      List<Counts> plan, String title, long out, long filtered, long rejected) {
    Counts one = find(plan, title);
    assertThat(List.of(one.out(), one.filtered(), one.rejected()))
        .as("out, filtered and rejected at " + title)
        .containsExactly(out, filtered, rejected);
  }

  private void expectSummary(String load, long read, long loaded, long rejected)
      throws SQLException {
    long earlier = number("count(*) FROM bad");
    Outcome outcome =
        connection
            .unwrap(Session.class)
            .execute(Script.parse("", load).get(0), List.of(), new Activity());
    assertThat(((Outcome.Done) outcome).summary())
        .endsWith("Read " + read + ", loaded " + loaded + ", rejected " + rejected + ".");
    assertThat(number("count(*) FROM bad") - earlier).isEqualTo(rejected);
  }
}
