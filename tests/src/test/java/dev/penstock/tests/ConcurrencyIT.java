package dev.penstock.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Two connections that get in each other's way. */
class ConcurrencyIT {
  @TempDir Path folder;
  private Connection one;
  private Connection other;

  @BeforeEach
  void connect() throws SQLException {
    one = Sql.open(folder);
    other = Sql.open(folder);
    Sql.run(
        one,
        "CREATE TABLE s (n INT PRIMARY KEY, label VARCHAR UNIQUE); INSERT INTO s SELECT * FROM numbers(60)");
  }

  @AfterEach
  void disconnect() throws SQLException {
    one.close();
    other.close();
  }

  private static <T> FutureTask<T> start(Callable<T> work) {
    FutureTask<T> task = new FutureTask<>(work);
    new Thread(task).start();
    return task;
  }

  private FutureTask<List<String>> startAndSeeItWait(String sql) {
    FutureTask<List<String>> task = start(() -> Sql.run(other, sql));
    assertThatThrownBy(() -> task.get(400, TimeUnit.MILLISECONDS))
        .isInstanceOf(TimeoutException.class);
    return task;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "CREATE OR REPLACE TABLE s AS SELECT 1 AS n",
        "DROP TABLE s",
        "TRUNCATE TABLE s",
        "ALTER TABLE s ADD extra INT",
        "CREATE INDEX both_columns ON s (n, label)",
        "DELETE FROM s",
        "UPDATE s SET n = -n"
      })
  void loadReadsATableAsItWasAtTheStart(String change) throws Exception {
    try (HeldFeed feed = new HeldFeed()) {
      FutureTask<List<String>> load =
          start(
              () ->
                  Sql.run(
                      other,
                      "CREATE TABLE copied AS SELECT 0 AS n FROM rss('"
                          + feed.url()
                          + "') UNION ALL SELECT n FROM s UNION ALL SELECT n FROM s WHERE label = '#7'"));
      feed.awaitRequest();
      Sql.run(one, change);
      feed.release();
      load.get();
    }
    assertThat(Sql.run(one, "SELECT count(*), sum(n) FROM copied")).containsExactly("64 | 1837");
  }

  @Test
  void queryBesideReloadsAlwaysSeesAWholeTable() throws Exception {
    FutureTask<Boolean> reloads =
        start(
            () -> {
              for (int round = 0; round < 100; round++) {
                Sql.run(other, "CREATE OR REPLACE TABLE s AS SELECT * FROM numbers(60)");
              }
              return true;
            });
    do {
      assertThat(Sql.run(one, "SELECT count(*) FROM s")).containsExactly("60");
    } while (!reloads.isDone());
    reloads.get();
  }

  @Test
  void replacedRowsAreDroppedOnceNobodyReadsThem() throws SQLException {
    try (Statement statement = other.createStatement();
        Connection h2 =
            DriverManager.getConnection("jdbc:h2:file:" + folder.resolve("main"), "penstock", "")) {
      String storage = "SELECT count(*) FROM information_schema.tables WHERE table_schema = 'main'";
      ResultSet held =
          statement.executeQuery(
              "SELECT n FROM numbers(9000000, 9000000) UNION ALL SELECT n FROM s");
      Sql.run(one, "TRUNCATE TABLE s");
      assertThat(Sql.run(h2, storage)).containsExactly("2");
      held.close();
      Sql.run(one, "INSERT INTO s VALUES (1, 'a')");
      assertThat(Sql.run(h2, storage)).containsExactly("1");
    }
  }

  @Test
  void loadGivesUpOnKeysThatStayUncommitted() throws SQLException {
    String load = "INSERT INTO s SELECT n + 100, 'x' || label FROM numbers(3000, 3000)";
    Sql.run(one, "BEGIN; " + load);
    assertThatThrownBy(() -> Sql.run(other, load)).hasMessageStartingWith("TABLE_BUSY");
  }

  @ParameterizedTest
  @ValueSource(strings = {"(61, 'mine')", "(62, 'held')"})
  void rowWaitsToSeeWhetherItsKeyIsKept(String row) throws Exception {
    Sql.run(one, "BEGIN; INSERT INTO s VALUES (61, 'held')");
    FutureTask<List<String>> insert = startAndSeeItWait("INSERT INTO s VALUES (70, 'a'), " + row);
    Sql.run(one, "ROLLBACK");
    insert.get();
    assertThat(Sql.run(one, "SELECT count(*) FROM s")).containsExactly("62");

    Sql.run(one, "DELETE FROM s WHERE n > 60; BEGIN; INSERT INTO s VALUES (61, 'held')");
    FutureTask<List<String>> repeat = startAndSeeItWait("INSERT INTO s VALUES " + row);
    Sql.run(one, "COMMIT");
    assertThatThrownBy(repeat::get).hasMessageContaining("DUPLICATE_KEY");
  }

  /** H2 by itself has a waiter spin, with no time-out, on a transaction that was partly undone. */
  @ParameterizedTest
  @ValueSource(
      strings = {"INSERT INTO s VALUES (61, 'mine')", "UPDATE s SET label = 'held' WHERE n = 2"})
  void holderWithAFailedStatementCanStillEnd(String waiter) throws Exception {
    Sql.run(one, "BEGIN; INSERT INTO s VALUES (61, 'held')");
    assertThatThrownBy(() -> Sql.run(one, "INSERT INTO s VALUES (62, 'a'), (1, 'b')"))
        .hasMessageContaining("DUPLICATE_KEY");
    FutureTask<List<String>> change = startAndSeeItWait(waiter);
    Sql.run(one, "ROLLBACK");
    change.get();
    assertThat(Sql.run(one, "SELECT count(*) FROM s WHERE label IN ('mine', 'held')"))
        .containsExactly("1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "INSERT INTO s SELECT n + 100, NULL FROM numbers(3000); INSERT INTO s SELECT n + 100, NULL FROM numbers(3000, 3000)",
        "INSERT INTO s VALUES (101, 'a'); UPDATE s SET n = n + 100",
        "DROP TABLE s; INSERT INTO s VALUES (61, 'a')",
        "DELETE FROM s; TRUNCATE TABLE s",
        "CREATE TABLE t (n INT); CREATE TABLE t (n INT)"
      })
  void timeOutEndsAWaitForALock(String holderThenWaiter) throws SQLException {
    String[] statements = holderThenWaiter.split(";", -1);
    Sql.run(one, "BEGIN; " + statements[0]);
    try (Statement statement = other.createStatement()) {
      statement.setQueryTimeout(1);
      assertThatThrownBy(() -> statement.execute(statements[1]))
          .isInstanceOf(SQLTimeoutException.class);
    }
    assertThat(Sql.run(other, "SELECT count(*), max(n) FROM s")).containsExactly("60 | 60");
  }

  @Test
  void updateThatWaitedForAnAlterationAppliesToTheNewTable() throws Exception {
    Sql.run(one, "BEGIN; ALTER TABLE s ADD extra INT");
    FutureTask<List<String>> update = startAndSeeItWait("UPDATE s SET n = -n");
    Sql.run(one, "COMMIT");
    update.get();
    assertThat(Sql.run(one, "SELECT min(n), count(extra) FROM s")).containsExactly("-60 | 0");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "TABLE IF NOT EXISTS t (n INT)",
        "TABLE IF NOT EXISTS t AS SELECT 2 AS n",
        "VIEW IF NOT EXISTS t AS SELECT 2 AS n"
      })
  void loserOfARaceToCreateKeepsTheTable(String creation) throws Exception {
    Sql.run(one, "BEGIN; CREATE TABLE t AS SELECT 1 AS n");
    FutureTask<List<String>> loser = startAndSeeItWait("CREATE " + creation + "; SELECT n FROM t");
    Sql.run(one, "COMMIT");
    assertThat(loser.get()).containsExactly("1");
  }

  @Test
  void firstLoadsUnderANameMayBeginAtOnce() throws Exception {
    int names = 60;
    Sql.run(one, "CREATE TABLE t (n BIGINT)");
    try (Connection third = Sql.open(folder)) {
      for (int name = 0; name < names; name++) {
        String load = "INSERT INTO t SELECT n FROM numbers(5, bookmark => 'b" + name + "')";
        for (FutureTask<List<String>> loader :
            Stream.of(one, other, third).map(on -> start(() -> Sql.run(on, load))).toList()) {
          loader.get();
        }
      }
    }
    assertThat(Sql.run(one, "SELECT count(*) FROM t")).containsExactly(String.valueOf(5 * names));
  }

  @Test
  void interruptCancelsTheStatementAndHarmsNobodyElse() throws Exception {
    try (HeldFeed feed = new HeldFeed()) {
      FutureTask<Boolean> load =
          new FutureTask<>(
              () -> {
                assertThatThrownBy(
                        () ->
                            Sql.run(
                                other,
                                "INSERT INTO s SELECT n + 100, NULL FROM numbers(5000) UNION ALL SELECT NULL, title FROM rss('"
                                    + feed.url()
                                    + "')"))
                    .hasMessageStartingWith("CANCELLED");
                return Thread.currentThread().isInterrupted();
              });
      Thread loader = new Thread(load);
      loader.start();
      feed.awaitRequest();
      loader.interrupt();
      assertThat(load.get()).as("still interrupted").isTrue();
    }
    assertThat(Sql.run(one, "INSERT INTO s VALUES (61, 'a'); SELECT count(*) FROM s"))
        .containsExactly("61");
  }

  @Test
  void interruptedThreadCanStillCommitAndClose() throws Exception {
    Sql.run(other, "BEGIN; INSERT INTO s VALUES (61, 'a')");
    start(
            () -> {
              Thread.currentThread().interrupt();
              assertThatThrownBy(() -> Sql.run(other, "INSERT INTO s VALUES (62, 'b')"))
                  .hasMessageStartingWith("CANCELLED");
              other.commit();
              other.close();
              return true;
            })
        .get();
    assertThat(Sql.run(one, "INSERT INTO s VALUES (63, 'c'); SELECT n FROM s WHERE n > 60"))
        .containsExactly("61", "63");
  }
}
