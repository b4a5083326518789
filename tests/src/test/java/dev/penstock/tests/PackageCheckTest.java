package dev.penstock.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.control.check.Findings;
import dev.penstock.control.check.TaskDiagram;
import dev.penstock.control.files.PackageFile;
import dev.penstock.sql.session.Session;
import dev.penstock.sql.session.SessionOptions;
import dev.penstock.store.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What a check finds, what it leaves unchecked, and that it changes nothing. */
class PackageCheckTest {
  private static final Pattern PLACE = Pattern.compile("(\\w+)\\.sql line (\\d+), column \\d+");

  private PackageBench bench;

  @BeforeEach
  void open(@TempDir Path folder) throws SQLException {
    bench = new PackageBench(folder);
  }

  @AfterEach
  void close() throws SQLException {
    bench.close();
  }

  /** A comment at the end of a line says what must be found there. Nothing else may be. */
  private void findsWhatIsMarked(String text, String... inOtherFiles) throws IOException {
    List<String> expected = new ArrayList<>(List.of(inOtherFiles));
    List<String> lines = text.lines().toList();
    for (int at = 0; at < lines.size(); at++) {
      if (lines.get(at).contains("-- ")) {
        expected.add("main " + (at + 1) + " " + lines.get(at).replaceFirst(".*-- ", ""));
      }
    }
    Findings findings = bench.check(text);
    List<String> found = new ArrayList<>();
    findings
        .problems()
        .forEach(problem -> found.add(lineOf(problem.problem()) + problem.code().name()));
    findings.unchecked().forEach(reason -> found.add(lineOf(reason) + "unchecked"));
    assertThat(found)
        .as("%s\n%s", findings.problems(), findings.unchecked())
        .containsExactlyInAnyOrderElementsOf(expected);
  }

  private static String lineOf(String message) {
    return PLACE
        .matcher(message)
        .results()
        .findFirst()
        .map(place -> place.group(1) + " " + place.group(2) + " ")
        .orElse(message);
  }

  @Test
  void allProblemsAreFoundAtOnceInEveryBranch() throws Exception {
    bench.write(
        "child.sql",
        "DECLARE @n INTEGER;\nINSERT INTO t VALUES (@n, @n);\nCREATE TABLE of_child (x INTEGER);");
    findsWhatIsMarked(
        """
        ON ERROR AS INSERT INTO t VALUES (length(@error_mesage)); -- UNKNOWN_VARIABLE
        ON TASK END AS INSERT INTO t VALUES (@task_rows);
        CREATE TABLE t (n INTEGER);
        CREATE TABLE broken (n INTEGER,); -- SYNTAX_ERROR
        SELECT * FROM broken; -- unchecked
        TASK a AFTER b AS SELECT m FROM t; -- TASK_CYCLE
        TASK b AFTER a AS SELECT * FROM map_month(t, 'm'); -- UNKNOWN_COLUMN
        TASK c AFTER d AS VALUES 1; -- UNKNOWN_TASK
        TASK e RETRY @tries AS VALUES 1; -- UNKNOWN_VARIABLE
        TASK f WHEN (SELECT n FROM t) AS VALUES 1; -- WRONG_TYPE
        IF FALSE THEN
          INSERT INTO tt VALUES (1); -- UNKNOWN_TABLE
        ELSE
          CALL send_mail('ops', (SELECT 'x'), from => 'a@example.com', host => 'localhost'); -- BAD_ARGUMENT
        END IF;
        FOR r IN (SELECT n, 'x' AS s FROM t) DO
          INSERT INTO t VALUES (@r.nn); -- UNKNOWN_VARIABLE
          UPDATE t SET m = @r.n; -- UNKNOWN_COLUMN
          CALL delete_file(if_exists => @r.n > 0); -- BAD_ARGUMENT
          CALL run_package('child.sql', n => @r.n);
        END FOR;
        SELECT x FROM of_child;
        SELECT * FROM csv('no-such.csv'); -- FILE_NOT_FOUND
        CALL run_package('no-such.sql'); -- FILE_NOT_FOUND
        CALL run_package('main.sql'); -- TOO_COMPLEX
        BEGIN ATOMIC COMMIT; END; -- TRANSACTION_STATE
        COPY t TO 'out.csv' (seperator ';'); -- UNKNOWN_ARGUMENT
        """,
        "main 6 UNKNOWN_COLUMN",
        "child 2 COLUMNS_DO_NOT_MATCH");
    assertThat(bench.workspace()).doesNotExist();
  }

  @Test
  void whatOnlyARunCanTellIsUncheckedAndNoError() throws Exception {
    findsWhatIsMarked(
        """
        DECLARE @n INTEGER = 0;
        CREATE TABLE t AS SELECT 'x' AS s, DATE '2026-01-01' AS d;
        DECLARE @path VARCHAR = (SELECT max(s) FROM t);
        DECLARE @day DATE = (SELECT max(d) FROM t);
        SELECT s FROM t WHERE d > @day AND s <> @path;
        ASSERT (SELECT count(*) FROM t) = 1;
        CREATE TABLE u AS SELECT * FROM csv(@path); -- unchecked
        SELECT anything FROM u; -- unchecked
        SELECT * FROM u, typo; -- unchecked
        ATTACH 'jdbc:postgresql://' || @path AS far; -- unchecked
        IF @n > 0 THEN SELECT * FROM generate_series(1, 10 / @n); END IF; -- unchecked
        IF @day IS NULL THEN CREATE TABLE v (a INTEGER);
        ELSE CREATE TABLE v (b INTEGER); END IF; -- unchecked
        TASK reads AFTER writes AS SELECT * FROM csv('made.csv'); -- unchecked
        TASK writes AS COPY t TO 'made.csv';
        TASK beside AS SELECT * FROM csv('made.csv'); -- FILE_NOT_FOUND
        CALL run_package(@path); -- unchecked
        SELECT * FROM of_unknown_child; -- unchecked
        """);
  }

  @Test
  void childMayTakeItsSettingsFromATableThatItsCallerMakes() throws Exception {
    Files.writeString(
        bench.folder.resolve("child.sql"),
        """
        CONFIGURE FROM settings;
        DECLARE @path VARCHAR = 'not-the-real-one.csv';
        SELECT * FROM csv(@path);
        SELECT * FROM typo;
        """);
    Files.writeString(bench.folder.resolve("other.sql"), "CONFIGURE FROM setings;");
    findsWhatIsMarked(
        """
        CREATE TABLE settings (ConfiguredValue VARCHAR, PackagePath VARCHAR, ConfiguredValueType VARCHAR);
        CALL run_package('child.sql');
        CALL run_package('other.sql');
        """,
        "child 1 unchecked",
        "child 3 unchecked",
        "child 4 UNKNOWN_TABLE",
        "other 1 UNKNOWN_TABLE");
  }

  @Test
  void definitionsAreUnderstoodAndNothingIsChangedOrCalled() throws Exception {
    bench.query(
        "CREATE TABLE t AS SELECT 1 AS n; CREATE VIEW v AS SELECT n FROM t; CREATE FUNCTION twice(n INTEGER) RETURNS INTEGER LANGUAGE JAVA AS $$ 2 * n $$");
    Path out = Files.createDirectory(bench.folder.resolve("out"));
    bench.variables.put("out", out.toString());
    findsWhatIsMarked(
        """
        CREATE FUNCTION touch(path VARCHAR) RETURNS BOOLEAN LANGUAGE JAVA AS $$ new java.io.File(path).mkdir() $$;
        DECLARE @done BOOLEAN = touch(@out || '/touched');
        INSERT INTO t VALUES (CASE WHEN touch(@out || '/touched') THEN 1 END);
        ALTER TABLE t ADD COLUMN m INTEGER;
        INSERT INTO t SELECT n, twice(n) FROM v LOG ERRORS INTO bad;
        SELECT message FROM bad;
        EXPLAIN ANALYZE DELETE FROM t;
        CREATE VIRTUAL TABLE hits USING iis_log('sql-examples/data/logs');
        CREATE TABLE urls AS SELECT cs_uri_stem AS url FROM hits;
        COPY (SELECT url FROM urls) TO @out || '/urls.csv';
        CALL text_log(@out || '/log');
        CALL note('never');
        DROP VIEW v;
        SELECT * FROM v; -- UNKNOWN_TABLE
        CREATE TABLE t (n INTEGER); -- TABLE_EXISTS
        ATTACH 'jdbc:h2:' || @out || '/h2' AS a; -- unchecked
        ATTACH 'jdbc:sqlite:' || @out || '/lite' AS b; -- unchecked
        ATTACH 'jdbc:duckdb:' || @out || '/duck' AS c; -- unchecked
        SELECT * FROM a.x; -- unchecked
        """);
    assertThat(out).isEmptyDirectory();
    assertThat(bench.notes).isEmpty();
    assertThat(bench.query("SELECT * FROM t")).containsExactly("1");
    assertThat(bench.query("SHOW TABLES")).containsExactly("t | table", "v | view");
    assertThat(bench.query("SELECT count(*) FROM sys.runs")).containsExactly("0");
  }

  @ParameterizedTest
  @EnumSource(Server.class)
  void attachedDatabaseIsOnlyLookedAt(Server server) throws Exception {
    bench.variables.put("url", server.attachTo(bench.connection(), bench.folder));
    bench.query("CREATE TABLE dw.t (n INTEGER PRIMARY KEY); INSERT INTO dw.t VALUES (1)");
    findsWhatIsMarked(
        """
        DECLARE @url VARCHAR SECRET;
        ATTACH @url AS other;
        INSERT INTO other.t SELECT sc_status FROM iis_log('sql-examples/data/logs', bookmark => 'b') LOG ERRORS INTO other.bad;
        INSERT INTO other.t (m) VALUES (1); -- UNKNOWN_COLUMN
        INSERT INTO other.tt VALUES (1); -- UNKNOWN_TABLE
        UPDATE other.t SET n = n + 1;
        DELETE FROM other.t;
        TRUNCATE other.t;
        CREATE TABLE IF NOT EXISTS other.t (n INTEGER);
        CREATE TABLE other.fresh AS SELECT n FROM other.t;
        SELECT * FROM other.fresh; -- unchecked
        DROP TABLE other.t;
        CREATE TABLE other.t (s VARCHAR); -- unchecked
        CALL execute_sql('other', 'CREATE TABLE made (n INT)');
        SELECT * FROM other.made; -- unchecked
        """);
    assertThat(bench.query("SHOW TABLES FROM dw")).hasSize(1);
    assertThat(bench.query("SELECT n FROM dw.t")).containsExactly("1");
    assertThat(bench.query("SHOW DATABASES")).hasSize(1);
  }

  @Test
  void settingsAreCheckedAndSecretsMasked() throws Exception {
    bench.variables.putAll(Map.of("n", "x", "typo", "1", "key", "hunter2"));
    assertThat(
            bench
                .check(
                    "DECLARE @n INTEGER; DECLARE @key VARCHAR SECRET; SELECT @n + 1; SELECT * FROM csv(@key);")
                .problems())
        .extracting(Throwable::getMessage)
        .satisfiesExactly(
            typo -> assertThat(typo).contains("@typo is set"),
            misfit -> assertThat(misfit).contains("--set", "@n does not fit"),
            missing -> assertThat(missing).contains("***").doesNotContain("hunter"));
  }

  @Test
  void graphShowsConstraintsAndKeepsNamesAsText() throws Exception {
    Path file =
        bench.write(
            "main.sql",
            """
        VALUES 1;
        TASK load_all AS BEGIN TASK "end""--><b>#;" AS VALUES 1; END;
        TASK b AS VALUES 1;
        TASK c AFTER load_all FAILS OR b AS VALUES 1;
        """);
    try (Session session = new Session(Workspace.inMemory(), SessionOptions.parse(Map.of()))) {
      assertThat(TaskDiagram.linesOf(PackageFile.read(file, session.components())))
          .containsExactly(
              "flowchart TD",
              "  n1([\"1 statement at line 1\"])",
              "  subgraph n2 [\"load_all\"]",
              "    n3[\"end#34;--#62;#60;b#62;#35;#59;\"]",
              "  end",
              "  n4[\"b\"]",
              "  n5[\"c\"]",
              "  n2 -.->|fails| n5",
              "  n4 -.-> n5",
              "  n1 --> n2",
              "  n1 --> n4",
              "  linkStyle 0 stroke:#d1242f");
    }
  }
}
