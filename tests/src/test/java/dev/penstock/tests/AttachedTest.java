package dev.penstock.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Reads and writes real databases, in a JVM whose zone has summer time. */
@Timeout(60)
class AttachedTest {
  private static final Path SCRIPTS = Path.of("tests/src/test/sql/attached");

  @TempDir Path folder;

  private void script(Server server, String name, String settings) throws Exception {
    try (Connection connection = DriverManager.getConnection("jdbc:penstock:mem" + settings)) {
      server.attachTo(connection, folder);
      SqlScript.run(SCRIPTS.resolve(name + ".sql"), connection, settings);
    }
  }

  @ParameterizedTest
  @EnumSource
  void loadsChangesAndJoinsTables(Server server) throws Exception {
    script(server, "tables", ";buffer_rows=3;threads=2");
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "SQLITE")
  void everyTypeSurvivesBothWays(Server server) throws Exception {
    script(server, "types", "");
  }

  @ParameterizedTest
  @EnumSource
  void keepsBadRowsAndBookmarks(Server server) throws Exception {
    script(server, "loads", ";buffer_rows=16;threads=2");
  }

  @ParameterizedTest
  @EnumSource
  void readsAndWritesItsOwnTypes(Server server) throws Exception {
    script(server, server.name().toLowerCase(Locale.ROOT), "");
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRES", "MARIADB"})
  void streamsAResultThatHasNoEnd(Server server) throws Exception {
    String endless =
        server == Server.POSTGRES
            ? "SELECT generate_series(1, 1000000000000) AS seq"
            : "SELECT seq FROM seq_1_to_1000000000000";
    try (Connection connection = Sql.inMemory()) {
      server.attachTo(connection, folder);
      assertThat(
              Sql.run(
                  connection,
                  "SELECT max(seq) FROM (SELECT * FROM query('dw', '"
                      + endless
                      + "') LIMIT 10000)"))
          .containsExactly("10000");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRES", "MARIADB"})
  void timeOutEndsAWaitAndKeepsTheTransaction(Server server) throws Exception {
    try (Connection connection = Sql.inMemory();
        Connection other = DriverManager.getConnection(server.attachTo(connection, folder));
        Statement statement = connection.createStatement()) {
      Sql.run(
          connection, "CREATE TABLE dw.t (id INT PRIMARY KEY); BEGIN; INSERT INTO dw.t VALUES (1)");
      other.setAutoCommit(false);
      Sql.run(other, "INSERT INTO t VALUES (2)");
      statement.setQueryTimeout(1);
      assertThatThrownBy(() -> statement.execute("INSERT INTO dw.t VALUES (3), (2)"))
          .isInstanceOf(SQLTimeoutException.class);
      other.rollback();
      Sql.run(connection, "COMMIT");
      assertThat(Sql.run(other, "SELECT id FROM t")).containsExactly("1");
    }
  }

  @Test
  void twoNamesForOneDatabaseDoNotWaitForEachOtherForEver() throws Exception {
    try (Connection connection = Sql.inMemory()) {
      Sql.run(connection, "ATTACH '" + Server.POSTGRES.attachTo(connection, folder) + "' AS again");
      Sql.run(
          connection, "CREATE TABLE dw.t (id INT PRIMARY KEY); BEGIN; INSERT INTO dw.t VALUES (1)");
      Sql.run(connection, "INSERT INTO again.t VALUES (2)");
      assertThatThrownBy(() -> Sql.run(connection, "INSERT INTO again.t VALUES (1)"))
          .hasMessageContainingAll("WAITS_FOR_ITSELF", "same database as dw");
      assertThat(Sql.run(connection, "COMMIT; SELECT id FROM again.t ORDER BY 1"))
          .containsExactly("1", "2");
    }
  }

  /** The server gives each fetch a statement time of its own. */
  @ParameterizedTest
  @CsvSource({"100000, 200, wide, 45", "100000, 200, at, 45", "1, 20000, wide, 4096"})
  void fetchesFewerRowsAtOnceWhereTheyAreWide(int width, int rows, String used, int most)
      throws Exception {
    String query =
        "SELECT statement_timestamp() AS at, repeat(''x'', %d) AS wide FROM generate_series(1, %d)"
            .formatted(width, rows);
    try (Connection connection = Sql.inMemory()) {
      Server.POSTGRES.attachTo(connection, folder);
      List<String> largest =
          Sql.run(
              connection,
              "SELECT count(*), max(%s) IS NULL FROM query('dw', '%s') GROUP BY at ORDER BY 1 DESC LIMIT 1"
                  .formatted(used, query));
      assertThat(Integer.parseInt(largest.get(0).split(" ")[0])).isBetween(most / 2, most);
    }
  }

  @Test
  void rowsThatATriggerHoldsBackAreNotCounted() throws Exception {
    try (Connection connection = Sql.inMemory();
        Connection other = DriverManager.getConnection(Server.SQLITE.attachTo(connection, folder));
        Statement statement = connection.createStatement()) {
      Sql.run(connection, "CREATE TABLE dw.t (n INT)");
      other
          .createStatement()
          .execute(
              "CREATE TRIGGER odd BEFORE INSERT ON t WHEN new.n % 2 = 0 BEGIN SELECT raise(IGNORE); END");
      assertThat(statement.executeUpdate("INSERT INTO dw.t SELECT n FROM numbers(5)")).isEqualTo(3);
    }
  }

  @Test
  void loadsPostgresWithCopyAndLeavesNoConnection() throws Exception {
    try (Connection connection = Sql.inMemory();
        Connection other =
            DriverManager.getConnection(Server.POSTGRES.attachTo(connection, folder))) {
      Sql.run(other, "CREATE TABLE t (n int, sent_by text DEFAULT left(current_query(), 4))");
      Sql.run(connection, "INSERT INTO dw.t (n) SELECT n FROM numbers(5000)");
      connection.setAutoCommit(false);
      assertThat(Sql.run(connection, "SELECT sent_by, count(*) FROM dw.t GROUP BY 1"))
          .containsExactly("COPY | 5000");
      Sql.run(
          other,
          "CREATE FUNCTION odd() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN CASE WHEN new.n % 2 = 1 THEN new END; END'");
      Sql.run(
          other,
          "CREATE TABLE odds (n int); CREATE TRIGGER odd BEFORE INSERT ON odds FOR EACH ROW EXECUTE FUNCTION odd()");
      assertThat(
              connection
                  .createStatement()
                  .executeUpdate("INSERT INTO dw.odds SELECT n FROM numbers(5)"))
          .isEqualTo(3);
      connection.commit();
      connection.prepareStatement("SELECT * FROM dw.t").getMetaData();
      String ours =
          "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND application_name = 'Penstock'";
      while (!Sql.run(other, ours).isEmpty()) {
        Thread.sleep(10);
      }
    }
  }

  @Test
  void connectionThatIsCutLosesItsTransactionAndSaysSo() throws Exception {
    try (Connection connection = Sql.inMemory();
        Connection other =
            DriverManager.getConnection(Server.POSTGRES.attachTo(connection, folder))) {
      Sql.run(connection, "CREATE TABLE dw.t (n INT); CREATE TABLE own (n INT)");
      Sql.run(connection, "BEGIN; INSERT INTO own VALUES (1); INSERT INTO dw.t VALUES (1)");
      Sql.run(
          other,
          "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()");
      assertThatThrownBy(() -> Sql.run(connection, "COMMIT"))
          .hasMessageContaining("CONNECTION_LOST");
      assertThat(Sql.run(connection, "SELECT n FROM own UNION ALL SELECT n FROM dw.t")).isEmpty();
    }
  }

  @Test
  void commitThatLandsInOnlyOneDatabaseSaysWhich() throws Exception {
    try (Connection connection = Sql.inMemory()) {
      Server.POSTGRES.attachTo(connection, folder);
      Sql.run(
          connection,
          "ATTACH '"
              + Server.H2.freshDatabase(folder)
              + "' AS first; CREATE TABLE first.t (n INT)");
      Sql.run(
          connection,
          "CALL execute_sql('dw', 'CREATE TABLE t (n int UNIQUE DEFERRABLE INITIALLY DEFERRED)')");
      Sql.run(
          connection, "BEGIN; INSERT INTO first.t VALUES (1); INSERT INTO dw.t VALUES (2), (2)");
      assertThatThrownBy(() -> Sql.run(connection, "COMMIT"))
          .hasMessageContainingAll(
              "PARTLY_COMMITTED", "the work in first was committed", "duplicate key");
      assertThat(Sql.run(connection, "SELECT n FROM first.t UNION ALL SELECT n FROM dw.t"))
          .containsExactly("1");
    }
  }

  @Test
  void databaseThatIsDownBreaksOnlyItsOwnStatements() throws Exception {
    try (Connection connection = Sql.open(folder)) {
      Path file = folder.resolve("gone");
      DriverManager.getConnection("jdbc:h2:file:" + file).close();
      Sql.run(connection, "ATTACH 'jdbc:h2:file:" + file + ";IFEXISTS=TRUE' AS dw");
      Sql.run(connection, "CREATE TABLE dw.t (n INT); CREATE VIEW v AS SELECT * FROM dw.t");
      Files.delete(folder.resolve("gone.mv.db"));
    }
    try (Connection connection = Sql.open(folder)) {
      assertThat(Sql.run(connection, "CREATE TABLE own AS SELECT 1 AS n; SELECT * FROM own"))
          .containsExactly("1");
      assertThat(
              Sql.values(connection.getMetaData().getColumns(null, "main", "%", "%"), "TABLE_NAME"))
          .containsExactly("own", "v");
      assertThatThrownBy(() -> Sql.run(connection, "SELECT * FROM v"))
          .hasMessageContaining("cannot connect to dw");
      assertThat(Sql.run(connection, "DETACH dw; SHOW DATABASES")).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ATTACH 'jdbc:postgresql://127.0.0.1:PORT/db?user=a&password=hunter2' AS dw",
        "ATTACH 'jdbc:postgresql://a:hunter2@127.0.0.1:PORT/db' AS dw",
        "ATTACH 'jdbc:postgresql://a:1/hunter2@x@127.0.0.1:PORT/db/too/many' AS dw",
        "ATTACH 'jdbc:sqlserver://127.0.0.1:PORT;loginTimeout=1;user=a;Password={x;hunter2};x' AS dw",
        "ATTACH 'jdbc:oracle:thin:a/hunter2@127.0.0.1:PORT/db' AS dw",
        "ATTACH 'postgresql://a:hunter2@127.0.0.1:PORT/db' AS dw",
        "ATTACH 'jdbc:postgresql://127.0.0.1:PORT/db?password=hunter2'",
        "ATACH 'jdbc:postgresql://127.0.0.1:PORT/db?password=hunter2' AS dw",
        "ATTACH 'jdbc:h2:mem:' AS dw (USER 'a', PASSWORD 'hunter2'",
        "ATTACH 'jdbc:h2:mem:' AS dw (PASSWORD x hunter2)",
        "ATTACH 'jdbc:h2:mem:' AS dw (PASSWORD hunter2 || 'x')",
        "ATTACH 'jdbc:h2:mem:' AS dw (PASSWORD ENV 'hunter2')",
        "SELECT * FROM 'jdbc:sqlserver://h;password=hunter2'",
        "SELECT * FROM csv('jdbc:sqlserver://h;password=hunter2')",
        "SELECT * FROM rss('jdbc:sqlserver://h;password=hunter2')",
        "COPY (SELECT 1) TO 'jdbc:sqlserver://h;password=hunter2'",
        "DECLARE @url VARCHAR(20) = 'jdbc:sqlserver://h;password=hunter2'",
        "SELECT * FROM query('jdbc:postgresql://h/db?password=hunter2', 'SELECT 1')"
      })
  void noErrorShowsAPassword(String sql) throws Exception {
    try (Connection connection = Sql.inMemory();
        Socket closedPort = new Socket()) {
      closedPort.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      Throwable error =
          catchThrowable(
              () -> Sql.run(connection, sql.replace("PORT", "" + closedPort.getLocalPort())));
      StringWriter trace = new StringWriter();
      error.printStackTrace(new PrintWriter(trace));
      assertThat(trace.toString()).doesNotContain("hunter2", "COMPONENT_FAILED");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {";USER=a;PASSWORD=hunter2' AS dw", "' AS dw (USER 'a', PASSWORD 'hunter2')"})
  void typedPasswordServesOneConnectionAndIsNeverStored(String ending) throws Exception {
    Path workspace = folder.resolve("workspace");
    String attach = "ATTACH '" + Server.H2.freshDatabase(folder) + ending;
    try (Connection connection = Sql.open(workspace);
        Statement statement = connection.createStatement()) {
      statement.execute(attach);
      assertThat(statement.getWarnings().getMessage()).contains("PENSTOCK_DW_PASSWORD");
      Sql.run(connection, "CREATE TABLE dw.t AS SELECT 7 AS n");
      assertThat(Sql.run(connection, "SHOW DATABASES").toString())
          .contains("password ENV")
          .doesNotContain("hunter2");
    }
    assertThat(Files.readString(workspace.resolve("main.mv.db"), StandardCharsets.ISO_8859_1))
        .contains("PENSTOCK_DW_PASSWORD")
        .doesNotContain("hunter2");
    try (Connection connection = Sql.open(workspace)) {
      assertThatThrownBy(() -> Sql.run(connection, "SELECT * FROM dw.t"))
          .hasMessageContaining("PENSTOCK_DW_PASSWORD");
      assertThat(Sql.run(connection, attach + "; SELECT * FROM dw.t")).containsExactly("7");
    }
  }

  @Test
  void driverThatAllowsOneOpenResultWorks() throws Exception {
    try (Connection connection = Sql.inMemory()) {
      Sql.run(
          connection,
          "ATTACH 'jdbc:duckdb:"
              + folder.resolve("duck.db")
              + "' AS dw; CREATE TABLE dw.t AS SELECT n FROM numbers(3)");
      assertThat(
              Sql.run(
                  connection, "INSERT INTO dw.t SELECT n + 3 FROM dw.t; SELECT sum(n) FROM dw.t"))
          .containsExactly("21");
      SqlScript.run(SCRIPTS.resolve("types.sql"), connection, "");
    }
  }

  @Test
  void passwordInBracketsOfAUrlIsTakenOutToo() throws Exception {
    String url =
        Server.MARIADB
            .freshDatabase(folder)
            .replaceFirst(
                "//(.*):(\\d+)(/.*)&password=(.*)", "//address=(host=$1)(password=$4)(port=$2)$3");
    try (Connection connection = Sql.inMemory()) {
      assertThat(Sql.run(connection, "ATTACH '" + url + "' AS dw; SHOW DATABASES").get(0))
          .contains("(host=127.0.0.1)(port=", "password ENV");
    }
  }

  @Test
  void readOnlyConnectionReadsButDoesNotWrite() throws Exception {
    try (Connection connection = Sql.inMemory()) {
      Server.H2.attachTo(connection, folder);
      Sql.run(connection, "CREATE TABLE dw.t AS SELECT 7 AS n");
      connection.setReadOnly(true);
      for (String sql :
          List.of(
              "DELETE FROM dw.t",
              "INSERT INTO dw.t VALUES (1)",
              "TRUNCATE dw.t",
              "DROP TABLE dw.t",
              "CREATE TABLE dw.u (n INT)",
              "CALL execute_sql('dw', 'DROP ALL OBJECTS')",
              "DETACH dw",
              "COPY dw.t TO '" + folder.resolve("t.csv") + "'")) {
        assertThatThrownBy(() -> Sql.run(connection, sql))
            .as(sql)
            .hasMessageContaining("READ_ONLY");
      }
      assertThat(Sql.run(connection, "SELECT * FROM dw.t")).containsExactly("7");
    }
  }
}
