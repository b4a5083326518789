package dev.penstock.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.api.PenstockException;
import dev.penstock.control.log.Status;
import dev.penstock.control.run.PackageRun;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What runs, in which order, and with which variables. */
class PackageFlowTest {
  private PackageBench bench;

  @BeforeEach
  void open(@TempDir Path folder) throws SQLException {
    bench = new PackageBench(folder);
  }

  @AfterEach
  void close() throws SQLException {
    bench.close();
  }

  private void succeeds(String text) throws IOException {
    assertThat(bench.run(text).error()).isNull();
  }

  private PenstockException fails(String text) throws IOException {
    PackageRun.Result result = bench.run(text);
    assertThat(result.status()).isEqualTo(Status.FAILED);
    return result.error();
  }

  @Test
  void constraintsDecideWhatRunsAndWhatIsSkipped() throws Exception {
    bench.traps.add("bad");
    PenstockException error =
        fails(
            """
            TASK good AS VALUES 1;
            TASK bad AS CALL trip('bad');
            TASK both AFTER good AND bad AS VALUES 1;
            TASK either AFTER good OR bad AS VALUES 1;
            TASK rescue AFTER bad FAILS AS VALUES 1;
            TASK needless AFTER good FAILS AS VALUES 1;
            TASK anyway AFTER bad ENDS AND (good OR both) AS VALUES 1;
            TASK behind AFTER both ENDS AS VALUES 1;
            TASK unwanted AFTER good WHEN 1 > (SELECT count(*) FROM generate_series(1, 3)) AS VALUES 1;
            CALL note('never');
            """);
    assertThat(error.code().name()).isEqualTo("TRIPPED");
    assertThat(bench.fates())
        .containsExactly(
            "anyway succeeded",
            "bad failed",
            "behind skipped",
            "both skipped",
            "either succeeded",
            "good succeeded",
            "needless skipped",
            "rescue succeeded",
            "unwanted skipped");
    assertThat(bench.notes).isEmpty();
    assertThat(bench.query("SELECT status, error FROM sys.runs"))
        .containsExactly("failed | TRIPPED: trip: fell at bad.");
    assertThat(bench.query("SELECT status, runs_after FROM sys.tasks WHERE task = 'anyway'"))
        .containsExactly("succeeded | bad ENDS AND (good OR both)");
  }

  @Test
  void independentTasksRunAtOnceAndEndBeforeTheNextStatement() throws Exception {
    succeeds(
        """
        TASK a AS BEGIN CALL meet(); CALL note('task'); END;
        TASK b AS BEGIN CALL meet(); CALL note('task'); END;
        CALL note('after');
        """);
    assertThat(bench.notes).containsExactly("task", "task", "after");
  }

  @Test
  void withOneSlotNestedTasksTakeTurns() throws Exception {
    bench.parallel = 1;
    succeeds(
        """
        ON TASK START AS CALL note('+' || @task_name);
        ON TASK END AS CALL note('-' || @task_name);
        TASK whole AS BEGIN
          TASK a AS VALUES 1;
          TASK b AS VALUES 1;
          TASK c AS VALUES 1;
        END;
        """);
    assertThat(bench.notes).containsExactly("+whole", "+a", "-a", "+b", "-b", "+c", "-c", "-whole");
  }

  @Test
  void allowedFailureFailsOnlyThoseThatNeedSuccess() throws Exception {
    succeeds(
        """
        TASK feed ALLOW FAILURE AS SELECT 1 / 0;
        TASK uses AFTER feed AS VALUES 1;
        CALL note('on');
        TASK later AFTER feed FAILS AS VALUES 1;
        """);
    assertThat(bench.fates()).containsExactly("feed failed", "later succeeded", "uses skipped");
  }

  @Test
  void retryRepeatsNoCommittedStatementAndRaisesNoError() throws Exception {
    bench.traps.addAll(List.of("x", "x"));
    succeeds(
        """
        CREATE TABLE t (n INTEGER);
        DECLARE @count INTEGER = 0;
        ON ERROR AS CALL note('error');
        TASK load RETRY 2 TIMES DELAY 0.01 SECONDS AS BEGIN
          SET @count = @count + 1;
          INSERT INTO t VALUES (@count);
          SET @count = @count + 10;
          CALL trip('x');
          INSERT INTO t VALUES (@count);
        END;
        """);
    assertThat(bench.query("SELECT n FROM t")).containsExactly("1", "11");
    assertThat(bench.notes).isEmpty();
    assertThat(bench.query("SELECT tries, rows_written FROM sys.tasks")).containsExactly("3 | 2");
    assertThat(bench.query("SELECT count(*) FROM sys.events WHERE event = 'error'"))
        .containsExactly("2");
  }

  @Test
  void timeOutStopsATaskWithAllInsideIt() throws Exception {
    PenstockException error =
        fails(
            """
            ON ERROR AS CALL note(@error_task || ' ' || @error_code);
            TASK slow TIMEOUT 2 SECONDS AS BEGIN
              TASK stuck ALLOW FAILURE RETRY 5 AS CALL hang();
              TASK next AFTER stuck ENDS AS CALL note('never');
            END;
            TASK alarm AFTER slow FAILS AS CALL note('alarm');
            """);
    assertThat(error).hasMessageContaining("the task slow took more than 2 s");
    assertThat(bench.notes).containsExactly("stuck TIMED_OUT", "alarm");
  }

  @Test
  void containersNestAndScopeTheirVariables() throws Exception {
    succeeds(
        """
        DECLARE @x VARCHAR = 'outer';
        DECLARE @n INTEGER = 0;
        BEGIN
          DECLARE @x VARCHAR = 'inner';
          SET @n = 1;
          CALL note(@x);
        END;
        WHILE @n < 4 DO
          FOR r IN (SELECT value AS v, DATE '2026-01-01' AS "the day" FROM generate_series(1, @n)) DO
            IF @r.v < @n THEN SET @x = @x || '.';
            ELSEIF CASE WHEN @n = 2 THEN TRUE END THEN CALL note(@r."the day" + INTERVAL '1' DAY);
            ELSE CALL note(@r.v * 10);
            END IF;
          END FOR;
          SET @n = @n + 1;
        END WHILE;
        CALL note(@x);
        """);
    assertThat(bench.notes).containsExactly("inner", "10", "2026-01-02", "30", "outer...");
    assertThat(fails("BEGIN DECLARE @y INTEGER = 1; END; SELECT @y;"))
        .hasMessageContaining("there is no variable @y");
    assertThat(fails("FOR r IN (SELECT 1 AS one, 2 AS two) DO SELECT @r.tow; END FOR;"))
        .hasMessageContaining("Did you mean @r.two?");
    assertThat(fails("SET @run_id = 'mine';")).hasMessageContaining("@run_id cannot be set");
    assertThat(fails("IF 1 THEN VALUES 1; END IF;"))
        .hasMessageContaining("line 1, column 4: a condition must be true or false");
  }

  @Test
  void valuesAreNeverPastedIntoSql() throws Exception {
    bench.variables.put("name", "x'); DROP TABLE t; --");
    succeeds(
        "CREATE TABLE t (s VARCHAR); FOR r IN (SELECT @name AS s) DO INSERT INTO t VALUES (@r.s); END FOR;");
    assertThat(bench.query("SELECT s FROM t")).containsExactly("x'); DROP TABLE t; --");
  }

  @Test
  void atomicContainerRollsBackAndItsHandlerAndHistoryStay() throws Exception {
    fails(
        """
        CREATE TABLE t AS SELECT 1 AS n;
        TASK change AS BEGIN ATOMIC
          ON ERROR AS UPDATE t SET n = n + 100;
          TASK first AS UPDATE t SET n = 2;
          TASK second AFTER first AS ASSERT (SELECT n FROM t) = 1 ELSE 'n has changed.';
        END;
        """);
    assertThat(bench.errors)
        .singleElement()
        .asString()
        .contains(
            "ASSERTION_FAILED", "line 5", "n has changed.", "This is false: (SELECT n FROM t) = 1");
    assertThat(bench.query("SELECT n FROM t")).containsExactly("101");
    assertThat(
            bench.query(
                "SELECT task, event, row_count FROM sys.events WHERE task = 'first' AND event = 'statement' OR event = 'rollback'"))
        .containsExactly("first | statement | 1", "change | rollback | NULL");
  }

  @Test
  void transactionsThatCannotBeHonouredAreRefused() throws Exception {
    bench.query("CREATE TABLE t (n INTEGER)");
    assertThat(fails("BEGIN ATOMIC INSERT INTO t VALUES (1); COMMIT; END;"))
        .hasMessageContaining("commits at its END");
    assertThat(fails("TASK a AS BEGIN BEGIN; INSERT INTO t VALUES (1); END;"))
        .hasMessageContaining("never committed");
    assertThat(
            fails(
                "BEGIN ATOMIC TASK a ALLOW FAILURE AS BEGIN ATOMIC INSERT INTO t VALUES (1); SELECT 1 / 0; END; END;"))
        .hasMessageContaining("cannot be undone apart");
    assertThat(bench.query("SELECT n FROM t")).isEmpty();
  }

  @Test
  void eventsClimbThroughContainersAndPackages() throws Exception {
    bench.write(
        "child.sql",
        """
        ON ERROR AS SELECT 1 / 0;
        ON WARNING AS CALL note('child heard ' || @warning_message);
        CALL warn('rain');
        TASK inside AS CALL trip('x');
        """);
    bench.traps.add("x");
    PenstockException error =
        fails(
            """
            ON ERROR AS CALL note('top heard ' || @error_task || ': ' || @error_message);
            ON WARNING AS IF @warning_code = 'SAID' THEN CALL note('top heard ' || @warning_message); END IF;
            ON TASK END AS CALL note(@task_name || ' ' || @task_status);
            TASK call AS CALL run_package('child.sql');
            """);
    assertThat(error.code().name()).as("the handler's failure hides nothing").isEqualTo("TRIPPED");
    assertThat(bench.errors)
        .extracting(each -> each.code().name())
        .containsExactly("TRIPPED", "DIVISION_BY_ZERO");
    assertThat(bench.notes)
        .containsExactly(
            "child heard rain",
            "top heard rain",
            "top heard inside: trip: fell at x.",
            "inside failed",
            "call failed");
    assertThat(bench.query("SELECT package, task, parent_id FROM sys.tasks ORDER BY task_id"))
        .containsExactly("main | call | NULL", "child | inside | 1");
  }

  @Test
  void failingHandlerFailsTheRunButStopsNothing() throws Exception {
    fails("ON TASK END AS SELECT 1 / 0; TASK a AS CALL note('a'); CALL note('b');");
    assertThat(bench.notes).containsExactly("a", "b");
    bench.resume();
    assertThat(bench.notes).as("nothing was left to resume").containsExactly("a", "b");
  }

  @Test
  void childGetsArgumentsAndVariablesAndCannotChangeThem() throws Exception {
    bench.write(
        "child.sql",
        """
        DECLARE @day DATE = DATE '2000-01-01';
        DECLARE @n INTEGER = 0;
        DECLARE @empty VARCHAR = 'default';
        DECLARE @own VARCHAR = 'default';
        CALL note(@package_name || ' ' || @day || ' ' || @n || ' ' || coalesce(@empty, 'null') || ' ' || @own || ' ' || @undeclared);
        SET @n = 9;
        """);
    bench.variables.put("own", "set");
    succeeds(
        """
        DECLARE @day DATE = DATE '2026-03-01';
        DECLARE @n INTEGER = 1;
        DECLARE @undeclared VARCHAR = 'inherited';
        CALL run_package('child.sql', n => @n + 1, empty => NULL);
        CALL note(@n);
        """);
    assertThat(bench.notes).containsExactly("child 2026-03-01 2 null set inherited", "1");
    bench.variables.clear();
    assertThat(fails("CALL run_package('child.sql', dya => 1);"))
        .hasMessageContaining("Did you mean @day?");
    assertThat(fails("CALL run_package('main.sql');")).hasMessageContaining("more than 32 deep");
  }

  @Test
  void allSyntaxErrorsAreReportedBeforeAnythingRuns() {
    assertThatThrownBy(
            () ->
                bench.run(
                    """
                    CALL note('never');
                    TASK a AFTER b AS SELEC 1;
                    TASK b AFTER a AS VALUES 1;
                    TASK c AFTER aa AS VALUES 1;
                    TASK c RETRY AS VALUES 1;
                    WHILE TRUE DO VALUES 1;
                    """))
        .hasMessageContainingAll(
            "line 2, column 19",
            "a after b after a",
            "line 4, column 14: there is no task aa",
            "line 5, column 14",
            "line 6, column 1: this WHILE is never closed");
    assertThat(bench.notes).isEmpty();
    assertThat(bench.workspace()).doesNotExist();
  }

  @Test
  void logProviderHearsTheWholeRun() throws Exception {
    bench.query("CREATE TABLE t (n INTEGER)");
    succeeds("CALL note_log(); TASK a AS INSERT INTO t VALUES (1);");
    assertThat(bench.notes)
        .containsExactly("run start", "task start", "statement", "task end", "run end");
  }

  @Test
  void rejectedRowsCarryTheRunsId() throws Exception {
    Server.H2.attachTo(bench.connection(), bench.folder);
    succeeds(
        """
        CREATE TABLE dw.t (n BIGINT);
        TASK undone ALLOW FAILURE AS INSERT INTO dw.t SELECT n FROM numbers(10, bad_every => 5) LOG ERRORS INTO bad REJECT LIMIT 1 PERCENT;
        TASK kept AFTER undone ENDS AS INSERT INTO dw.t SELECT n FROM numbers(9, bad_every => 3) LOG ERRORS INTO bad;
        """);
    assertThat(
            bench.query(
                "SELECT load_committed, count(*) FROM bad JOIN sys.runs USING (run_id) GROUP BY 1 ORDER BY 1"))
        .containsExactly("false | 2", "true | 3");
    assertThat(bench.query("SELECT rows_written, rows_rejected FROM sys.tasks WHERE task = 'kept'"))
        .containsExactly("6 | 3");
  }

  @Test
  void scriptThatOnlyReadsMakesNoWorkspace() throws Exception {
    succeeds("DECLARE @n INTEGER = 2; FOR r IN (VALUES 1, 2) DO SELECT @r * @n; END FOR;");
    assertThat(bench.shown).containsExactly("2", "4");
    assertThat(bench.workspace()).doesNotExist();
  }

  @Test
  void jdbcRunsAndResumesPackages() throws Exception {
    Path file =
        bench.write(
            "main.sql",
            """
            DECLARE @divisor INTEGER = 0;
            CREATE TABLE t (n INTEGER);
            TASK a AS INSERT INTO t VALUES (1);
            TASK b AFTER a AS BEGIN CALL warn('careful'); INSERT INTO t VALUES (10 / @divisor); END;
            """);
    String call = "CALL run_package('" + file + "'";
    try (Connection connection = Sql.inMemory();
        Statement statement = connection.createStatement()) {
      assertThatThrownBy(() -> statement.execute(call + ")"))
          .hasMessageContaining("DIVISION_BY_ZERO");
      assertThat(statement.getWarnings().getMessage()).contains("careful");
      assertThatThrownBy(() -> statement.execute(call + ")"))
          .hasMessageContaining("resume => true");
      statement.execute(call + ", resume => true, divisor => 5)");
      assertThat(Sql.run(connection, "SELECT n FROM t")).containsExactly("1", "2");
      assertThat(Sql.run(connection, "SELECT attempt, status FROM sys.runs"))
          .containsExactly("1 | failed", "2 | succeeded");
      statement.execute("CALL purge_history(0)");
      assertThat(Sql.run(connection, "SELECT count(*) FROM sys.events")).containsExactly("0");
      assertThatThrownBy(() -> statement.execute("TASK a AS VALUES 1"))
          .hasMessageContaining("belong in a package");
      connection.setAutoCommit(false);
      assertThatThrownBy(() -> statement.execute(call + ")"))
          .hasMessageContaining("inside a transaction");
    }
  }
}
