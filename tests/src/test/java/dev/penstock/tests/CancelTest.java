package dev.penstock.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A cancelled call returns while its statement is still stuck, and what it says stays true. */
class CancelTest extends EitherRoute {
  private static final String STUCK_ROWS =
      "SELECT CASE WHEN n < 500 THEN n ELSE stubborn(n) END AS n FROM numbers(500, per_split => 500)";
  private static final String STUCK_LOAD = "INSERT INTO t " + STUCK_ROWS;

  @TempDir Path folder;
  private Connection connection;
  private Statement statement;

  @BeforeEach
  void connect() throws SQLException {
    connection = open("mem;buffer_rows=3");
    statement = connection.createStatement();
    statement.execute("CREATE TABLE t (n BIGINT PRIMARY KEY)");
  }

  @AfterEach
  void leavesNothingBehind() throws Exception {
    release();
    connection.close();

    awaitRelease();
    assertThat(Sql.engineThreads()).isEmpty();
    assertThat(Sql.openSpillFiles()).isEmpty();
  }

  private static void release() {
    Fixtures.stubbornGate.countDown();
  }

  private static CompletableFuture<Throwable> stuck(ThrowingCallable call)
      throws InterruptedException {
    Fixtures.STUBBORN_ENTERED.drainPermits();
    Fixtures.stubbornGate = new CountDownLatch(1);
    CompletableFuture<Throwable> failure = start(call);
    assertThat(Fixtures.STUBBORN_ENTERED.tryAcquire(30, TimeUnit.SECONDS)).isTrue();
    return failure;
  }

  private static CompletableFuture<Throwable> start(ThrowingCallable call) {
    return CompletableFuture.supplyAsync(
        () -> catchThrowable(call), work -> new Thread(work).start());
  }

  private static Throwable cancelled(Statement running, ThrowingCallable call) throws Exception {
    CompletableFuture<Throwable> failure = stuck(call);
    running.cancel();
    assertThat(failure.get(30, TimeUnit.SECONDS)).hasMessageContaining("CANCELLED");
    return failure.get();
  }

  private void isEmptyNowAndUsableLater() throws SQLException {
    assertThat(Sql.rows(statement.executeQuery("SELECT count(*) FROM t"))).containsExactly("0");
    release();
    assertThat(statement.executeUpdate("INSERT INTO t VALUES (1)")).isEqualTo(1);
    assertThat(Sql.run(connection, "SELECT n FROM t")).containsExactly("1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT max(n) FROM (" + STUCK_ROWS + ")",
        STUCK_LOAD,
        "DELETE FROM t; SELECT 1; " + STUCK_LOAD
      })
  void statement(String sql) throws Exception {
    cancelled(statement, () -> statement.execute(sql));
    isEmptyNowAndUsableLater();
  }

  @Test
  void scriptSaysThatItsEarlierStatementsStand() throws Exception {
    assertThat(
            cancelled(
                statement, () -> statement.execute("INSERT INTO t VALUES (-1); " + STUCK_LOAD)))
        .hasMessageContaining("The statements before it in this call stand.");
    assertThat(Sql.run(connection, "SELECT n FROM t")).containsExactly("-1");
  }

  @Test
  void closingAStatementDoesNotWaitForItsUndo() throws Exception {
    Statement other = connection.createStatement();
    cancelled(other, () -> other.execute(STUCK_LOAD));
    assertThat(start(other::close).get(30, TimeUnit.SECONDS)).isNull();
    isEmptyNowAndUsableLater();
  }

  @Test
  void closingABatchsStatementStillTellsWhichEntriesStand() throws Exception {
    connection.setAutoCommit(false);
    PreparedStatement insert =
        connection.prepareStatement(
            "INSERT INTO t SELECT CASE WHEN n < 9 THEN n ELSE stubborn(n) END FROM numbers(?, per_split => 9) WHERE n > ?",
            new String[] {"n"});
    for (int last : new int[] {8, 9}) {
      insert.setInt(1, last);
      insert.setInt(2, last - 1);
      insert.addBatch();
    }
    CompletableFuture<Throwable> failure = stuck(insert::executeBatch);
    insert.close();
    assertThat(((BatchUpdateException) failure.get(30, TimeUnit.SECONDS)).getUpdateCounts())
        .containsExactly(1);
    release();
    assertThat(Sql.run(connection, "SELECT n FROM t")).containsExactly("8");
  }

  @Test
  void batchLosesItsEarlierEntries() throws Exception {
    statement.addBatch("INSERT INTO t VALUES (-1)");
    statement.addBatch(STUCK_LOAD);
    BatchUpdateException failure =
        (BatchUpdateException) cancelled(statement, statement::executeBatch);
    assertThat(failure.getUpdateCounts()).isEmpty();
    assertThat(failure.getMessage()).endsWith("stopped at entry 2, and was rolled back.");
    isEmptyNowAndUsableLater();
  }

  @Test
  void batchInATransactionGivesTheCountsAndKeysThatStand() throws Exception {
    statement.execute("CREATE TABLE keyed (id INT IDENTITY PRIMARY KEY, n BIGINT)");
    connection.setAutoCommit(false);
    PreparedStatement insert =
        connection.prepareStatement(
            "INSERT INTO keyed (n) SELECT CASE WHEN n < 9 THEN n ELSE stubborn(n) END"
                + " FROM numbers(?, per_split => 9)",
            Statement.RETURN_GENERATED_KEYS);
    for (int rows : new int[] {1, 2, 9, 3}) {
      insert.setInt(1, rows);
      insert.addBatch();
    }
    BatchUpdateException failure = (BatchUpdateException) cancelled(insert, insert::executeBatch);
    assertThat(failure.getUpdateCounts()).containsExactly(1, 2);
    assertThat(Sql.rows(insert.getGeneratedKeys())).containsExactly("1", "2", "3");
    release();
    connection.commit();
    assertThat(Sql.run(connection, "SELECT id FROM keyed")).containsExactly("1", "2", "3");
  }

  @Test
  void batchThatTimesOut() throws Exception {
    statement.setQueryTimeout(1);
    statement.addBatch(STUCK_LOAD);
    assertThat(stuck(statement::executeBatch).get(30, TimeUnit.SECONDS))
        .hasMessageContaining("TIMED_OUT");
    statement.setQueryTimeout(0);
    isEmptyNowAndUsableLater();
  }

  @ParameterizedTest
  @ValueSource(strings = {"SELECT 1", "INSERT INTO t VALUES (7)", "COMMIT"})
  void statementThatWaitsBehindACancelledOne(String sql) throws Exception {
    connection.setAutoCommit(false);
    statement.execute("INSERT INTO t VALUES (-1)");
    cancelled(statement, () -> statement.execute(STUCK_LOAD));
    statement.setQueryTimeout(1);
    assertThat(start(() -> statement.execute(sql)).get(30, TimeUnit.SECONDS))
        .hasMessageContaining("TIMED_OUT");
    release();
    assertThat(Sql.run(connection, "SELECT n FROM t")).containsExactly("-1");
    connection.rollback();
    assertThat(Sql.run(connection, "SELECT n FROM t")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "%s;",
        "BEGIN ATOMIC INSERT INTO t VALUES (-1); %s; END;",
        "TASK a AS %s; TASK b AS SELECT max(value) FROM generate_series(1, 1000000000000000);"
      })
  void packageKeepsWhatItCommittedAndIsRecordedAsCancelled(String form) throws Exception {
    Path file =
        Files.writeString(
            folder.resolve("load.sql"),
            "TASK first AS CREATE TABLE done AS SELECT 1 AS n; SELECT 1; "
                + form.formatted(STUCK_LOAD));
    assertThat(cancelled(statement, () -> statement.execute("CALL run_package('" + file + "')")))
        .hasMessageContaining("What the package had not committed was undone");
    isEmptyNowAndUsableLater();
    assertThat(Sql.run(connection, "SELECT n FROM done")).containsExactly("1");
    assertThat(Sql.run(connection, "SELECT status FROM sys.runs")).containsExactly("cancelled");
  }
}
