package dev.penstock.tests;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.control.log.Status;
import dev.penstock.control.run.PackageRun;
import dev.penstock.control.run.RunRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Checkpoints: what a later run repeats, and what it does not. */
class PackageResumeTest {
  private PackageBench bench;

  @BeforeEach
  void open(@TempDir Path folder) throws SQLException {
    bench = new PackageBench(folder);
    bench.query("CREATE TABLE t (n INTEGER)");
  }

  @AfterEach
  void close() throws SQLException {
    bench.close();
  }

  private List<String> rows() throws SQLException {
    return bench.query("SELECT n FROM t ORDER BY n");
  }

  private void failsAt(String trap, String text) throws IOException {
    bench.traps.add(trap);
    assertThat(bench.run(text).error()).hasMessageContaining("fell at " + trap);
  }

  private void resumes() {
    assertThat(bench.resume().error()).isNull();
  }

  @Test
  void finishedTasksAreNotRepeatedAndVariablesComeBack() throws Exception {
    failsAt(
        "b",
        """
        DECLARE @before INTEGER = (SELECT count(*) FROM t);
        DECLARE @id VARCHAR;
        TASK a AS BEGIN INSERT INTO t VALUES (1); SET @id = @run_id || @start_time; END;
        TASK b AFTER a AS BEGIN INSERT INTO t VALUES (2); CALL trip('b'); INSERT INTO t VALUES (10 + @before); END;
        ASSERT @id = @run_id || @start_time;
        """);
    assertThatThrownBy(() -> bench.run(RunRequest.Start.PLAIN))
        .hasMessageContainingAll("UNFINISHED_RUN", "--resume", "--restart");
    resumes();
    assertThat(bench.fates()).containsExactly("a done earlier", "b succeeded");
    assertThat(rows()).containsExactly("1", "2", "10");
    resumes();
    assertThat(rows())
        .as("with nothing to resume it starts afresh")
        .containsExactly("1", "1", "2", "2", "10", "13");
  }

  @Test
  void restartRunsAllAgainAndAFailureWithNoWorkNeedsNoFlag() throws Exception {
    String text =
        "TASK a AS BEGIN CALL trip('early'); INSERT INTO t VALUES (1); CALL trip('late'); END; TASK alert AFTER a FAILS AS CALL note('alert');";
    failsAt("early", text);
    failsAt("late", text);
    assertThat(bench.run(RunRequest.Start.RESTART).error()).isNull();
    assertThat(rows()).containsExactly("1", "1");
  }

  @Test
  void loopGoesOnOverTheRowsThatItFirstRead() throws Exception {
    bench.query("CREATE TABLE queue AS SELECT value AS n FROM generate_series(1, 4)");
    failsAt(
        "3",
        """
        DECLARE @sum INTEGER = 0;
        TASK work AS FOR job IN (SELECT n FROM queue ORDER BY n) DO
          DELETE FROM queue WHERE n = @job.n;
          SET @sum = @sum + @job.n;
          INSERT INTO t VALUES (@job.n);
          CALL trip(@job.n);
        END FOR;
        INSERT INTO t VALUES (@sum);
        """);
    bench.query("INSERT INTO queue VALUES (99)");
    resumes();
    assertThat(rows()).containsExactly("1", "2", "3", "4", "10");
  }

  @Test
  void choiceStandsOnceItHasLedToWork() throws Exception {
    bench.traps.addAll(List.of("if", "while", "when"));
    bench.run(
        """
        IF (SELECT count(*) FROM t) = 0 THEN INSERT INTO t VALUES (1); CALL trip('if'); INSERT INTO t VALUES (2); END IF;
        WHILE (SELECT count(*) FROM t) < 3 DO INSERT INTO t VALUES (3); CALL trip('while'); INSERT INTO t VALUES (4); END WHILE;
        TASK a WHEN (SELECT count(*) FROM t) = 4 AS BEGIN INSERT INTO t VALUES (5); CALL trip('when'); INSERT INTO t VALUES (6); END;
        """);
    assertThat(bench.resume().error()).hasMessageContaining("while");
    assertThat(bench.resume().error()).hasMessageContaining("when");
    resumes();
    assertThat(rows()).containsExactly("1", "2", "3", "4", "5", "6");
  }

  @Test
  void whatWasReadJustBeforeTheFailureIsReadAgain() throws Exception {
    assertThat(
            bench
                .run(
                    "INSERT INTO t VALUES (1); DECLARE @n INTEGER = (SELECT count(*) FROM t); ASSERT @n = 2;")
                .error())
        .isNotNull();
    bench.query("INSERT INTO t VALUES (2)");
    resumes();
    assertThat(rows()).containsExactly("1", "2");
  }

  @Test
  void containerThatRolledBackRerunsWhole() throws Exception {
    failsAt(
        "2",
        """
        INSERT INTO t VALUES (0);
        BEGIN; INSERT INTO t VALUES (-1); ROLLBACK;
        BEGIN; INSERT INTO t VALUES (7); COMMIT;
        BEGIN ATOMIC
          TASK a AS FOR r IN (VALUES 1, 2) DO INSERT INTO t VALUES (@r); CALL trip(@r); END FOR;
        END;
        """);
    assertThat(rows()).containsExactly("0", "7");
    resumes();
    assertThat(rows()).containsExactly("0", "1", "2", "7");
  }

  @Test
  void childPackageGoesOnWhereItFailed() throws Exception {
    bench.write(
        "child.sql", "TASK one AS INSERT INTO t VALUES (@r); TASK two AFTER one AS CALL trip(@r);");
    failsAt("2", "FOR r IN (VALUES 1, 2, 3) DO CALL run_package('child.sql'); END FOR;");
    resumes();
    assertThat(rows()).containsExactly("1", "2", "3");
  }

  @Test
  void alertIsSentForEachFailureAndHandlersHearEachStart() throws Exception {
    bench.traps.add("x");
    failsAt(
        "x",
        """
        ON TASK END AS IF @task_name = 'a' THEN CALL note(@task_status || ' ' || @task_rows); END IF;
        TASK a AS BEGIN INSERT INTO t VALUES (1); CALL trip('x'); INSERT INTO t VALUES (2); END;
        TASK alert AFTER a FAILS AS CALL note('alert');
        """);
    bench.resume();
    assertThat(bench.notes).containsExactly("failed 1", "alert");
    resumes();
    assertThat(bench.notes).containsExactly("succeeded 2");
  }

  @Test
  void failedTaskAndConfigurationMayBeCorrected() throws Exception {
    String text =
        """
        DECLARE @add INTEGER = 0;
        DECLARE @divisor INTEGER = 1;
        TASK a AS INSERT INTO t VALUES (1);
        TASK b AFTER a AS BEGIN INSERT INTO t VALUES (2); INSERT INTO typo VALUES (@add + 10 / @divisor); END;
        """;
    bench.variables.putAll(Map.of("add", "100", "divisor", "0"));
    assertThat(bench.run(text).error()).hasMessageContaining("typo");
    bench.variables.clear();
    bench.variables.put("divisor", "2");
    bench.write("main.sql", text.replace("VALUES (2)", "VALUES (22)"));
    assertThatThrownBy(bench::resume)
        .hasMessageContainingAll("CANNOT_RESUME", "line 4", "has committed its work");
    bench.write(
        "main.sql",
        "-- Mended.\n" + text.replace("typo", "t").replace("VALUES (1)", "VALUES (11)"));
    resumes();
    assertThat(bench.warnings())
        .singleElement()
        .asString()
        .contains("PACKAGE_CHANGED", "the task a has changed");
    assertThat(rows()).containsExactly("1", "2", "105");
  }

  @Test
  void packageCannotRunTwiceAtOnceAndACancelledOneResumes() throws Exception {
    bench.write(
        "main.sql",
        "DECLARE @wait BOOLEAN = TRUE; TASK a AS INSERT INTO t VALUES (1); TASK b AFTER a AS IF @wait THEN CALL hang(); END IF;");
    CompletableFuture<PackageRun.Result> first = CompletableFuture.supplyAsync(bench::resume);
    bench.hanging.acquire();
    PackageRun waiting = bench.current;
    assertThat(bench.query("SELECT status FROM sys.runs")).containsExactly("running");
    assertThatThrownBy(bench::resume).hasMessageContaining("ALREADY_RUNNING");
    bench.variables.put("wait", "false");
    assertThat(bench.run(RunRequest.Start.PLAIN, "other").error()).isNull();
    waiting.cancel();
    assertThat(first.get().status()).isEqualTo(Status.CANCELLED);
    resumes();
    assertThat(rows()).as("one row from each instance").containsExactly("1", "1");
  }

  @ParameterizedTest
  @EnumSource(Server.class)
  void loadsIntoAttachedDatabasesAreNotRepeated(Server server) throws Exception {
    bench.variables.put("url", server.freshDatabase(bench.folder));
    failsAt(
        "x",
        """
        DECLARE @url VARCHAR SECRET;
        ATTACH @url AS dw;
        CREATE TABLE dw.t (n INTEGER);
        TASK a AS BEGIN
          INSERT INTO dw.t VALUES (1);
          BEGIN ATOMIC INSERT INTO dw.t VALUES (2); INSERT INTO dw.t VALUES (3); END;
          CALL trip('x');
        END;
        SELECT n FROM dw.t ORDER BY n;
        """);
    assertThat(bench.warnings()).isEmpty();
    resumes();
    assertThat(bench.shown).containsExactly("1", "2", "3");
  }

  @Test
  void secretsAreMaskedAndNeverStored() throws Exception {
    String secret = "hunter'2" + "x".repeat(100);
    bench.variables.put("key", secret);
    PackageRun.Result result =
        bench.run(
            """
            DECLARE @key VARCHAR SECRET;
            DECLARE @header VARCHAR = 'Bearer ' || @key;
            DECLARE @go BOOLEAN = FALSE;
            CREATE TABLE problems (message VARCHAR);
            ON ERROR AS INSERT INTO problems VALUES (@error_message);
            TASK a AS BEGIN
              INSERT INTO t SELECT CAST(@header || value AS INTEGER) FROM generate_series(1, 1) LOG ERRORS INTO bad;
              SELECT @header;
              EXPLAIN SELECT * FROM numbers(1) WHERE label = @key;
              CALL warn(@key);
              IF NOT @go THEN SELECT CAST(@key AS INTEGER); END IF;
              CALL note(@header);
            END;
            """);
    assertThat(result.error()).hasMessageContaining("***");
    assertThat(bench.shown).contains("Bearer ***");
    assertThat(List.of(bench.shown, bench.events, bench.errors).toString())
        .doesNotContain("hunter");
    bench.variables.clear();
    assertThatThrownBy(bench::resume).hasMessageContaining("was given @key");
    bench.variables.putAll(Map.of("key", secret, "go", "true"));
    resumes();
    assertThat(bench.notes).containsExactly("Bearer " + secret);
    assertThat(
            bench
                .run(
                    "DECLARE @key VARCHAR SECRET; DECLARE @go BOOLEAN; COMMENT ON TABLE t IS @key;")
                .error())
        .hasMessageContaining("SECRET_STORED");
    bench.connection().close();
    assertThat(new String(Files.readAllBytes(bench.workspace().resolve("main.mv.db")), ISO_8859_1))
        .contains("Bearer ***")
        .doesNotContain("hunter");
  }

  @Test
  void runThatHasFilledOnlyTemporaryTablesStartsAfresh() throws Exception {
    failsAt(
        "b",
        "TASK a AS CREATE TEMP TABLE s AS VALUES 1, 2; TASK b AFTER a AS BEGIN CALL trip('b'); INSERT INTO t SELECT * FROM s; END;");
    resumes();
    assertThat(rows()).containsExactly("1", "2");
  }

  @Test
  void retryDoesNotFillATemporaryTableTwice() throws Exception {
    bench.traps.add("a");
    String text =
        "CREATE TEMP TABLE s (n INT); TASK a RETRY 1 AS BEGIN INSERT INTO s VALUES (1); CALL trip('a'); END; INSERT INTO t SELECT * FROM s;";
    assertThat(bench.run(text).error()).isNull();
    assertThat(rows()).containsExactly("1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "DELETE FROM t",
        "INSERT INTO main.t SELECT * FROM t",
        "CREATE TEMP TABLE IF NOT EXISTS t (n INT)"
      })
  void nameOfALostTemporaryTableMeansNoOtherTable(String use) throws Exception {
    failsAt(
        "x",
        "CREATE TEMP TABLE t AS VALUES 5; INSERT INTO main.t SELECT * FROM t; CALL trip('x'); "
            + use);
    for (int attempt = 0; attempt < 2; attempt++) {
      assertThat(bench.resume().error()).hasMessageContainingAll("TEMPORARY_LOST", "--restart");
    }
    assertThat(rows()).containsExactly("5");
  }

  @Test
  void resumedRunMayDropOrRemakeALostTemporaryTable() throws Exception {
    failsAt(
        "x",
        """
        CREATE TEMP TABLE t AS VALUES 5; CREATE TEMP TABLE s AS VALUES 6;
        INSERT INTO main.t SELECT * FROM t;
        CALL trip('x');
        DROP TABLE t; CREATE OR REPLACE TEMP TABLE s AS VALUES 7;
        INSERT INTO t SELECT * FROM s;
        """);
    resumes();
    assertThat(rows()).containsExactly("5", "7");
  }
}
