package dev.penstock.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.h2.engine.Constants;
import org.h2.engine.SessionLocal;
import org.h2.engine.SessionRemote;
import org.h2.jdbc.JdbcConnection;
import org.h2.mvstore.MVStore;
import org.h2.security.SHA256;
import org.h2.value.Transfer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkspaceTest {
  @TempDir Path folder;

  @Test
  void isMadeByTheFirstWriteAndNotByAQuery() throws SQLException {
    Path workspace = folder.resolve("new");
    try (Connection connection = Sql.open(workspace);
        Statement statement = connection.createStatement()) {
      assertThat(Sql.run(connection, "SHOW TABLES")).isEmpty();
      assertThatThrownBy(() -> statement.execute("SELECT * FROM t"))
          .hasMessageContaining(workspace + " does not exist");
      assertThatThrownBy(() -> statement.execute("CREATE TABLE t AS SELECT nope"))
          .hasMessageContaining("no column nope");
      statement.execute("EXPLAIN CREATE TABLE t AS SELECT 1 AS n");
      assertThat(workspace).doesNotExist();
      statement.execute("CREATE TABLE t (n INT)");
      assertThat(statement.getWarnings().getMessage())
          .contains("made a new workspace in " + workspace);
    }
  }

  @Test
  void catalogOutlivesTheConnection() throws SQLException {
    try (Connection connection = Sql.open(folder)) {
      Sql.run(
          connection,
          """
          CREATE TABLE t (id INT IDENTITY PRIMARY KEY, note VARCHAR(5) DEFAULT 'none' NOT NULL);
          INSERT INTO t (note) VALUES ('one');
          CREATE VIRTUAL TABLE hits USING iis_log('sql-examples/data/logs');
          CREATE VIEW totals (requests) AS SELECT count(*) FROM hits
          """);
    }
    try (Connection connection = Sql.open(folder)) {
      assertThat(Sql.run(connection, "INSERT INTO t VALUES (DEFAULT, DEFAULT); SELECT * FROM t"))
          .containsExactly("1 | one", "2 | none");
      assertThat(Sql.run(connection, "SELECT requests FROM totals")).containsExactly("60");
    }
  }

  @Test
  void newerFormatIsRefusedUntouched() throws Exception {
    Files.writeString(folder.resolve("format"), "penstock workspace 2\n");
    assertThatThrownBy(() -> Sql.open(folder))
        .hasMessageContaining("WORKSPACE_TOO_NEW")
        .hasMessageContaining("format 2");
    try (Stream<Path> files = Files.list(folder)) {
      assertThat(files).containsExactly(folder.resolve("format"));
    }
  }

  @Test
  void guestThatVanishesBeforeItsFirstStatementGoesQuietly() throws Exception {
    try (Connection owner = Sql.open(folder)) {
      Sql.run(owner, "CREATE TABLE t (n INT)");
      String[] portAndKey = Files.readString(folder.resolve("owner")).split("/");
      List<Throwable> uncaught = new CopyOnWriteArrayList<>();
      List<Thread> serving;
      try (Socket guest = new Socket("127.0.0.1", Integer.parseInt(portAndKey[0]))) {
        // Only the first half of H2's handshake, as from a process that is killed as it connects.
        Transfer line = new Transfer(null, guest);
        line.init();
        line.writeInt(Constants.TCP_PROTOCOL_VERSION_MAX_SUPPORTED)
            .writeInt(Constants.TCP_PROTOCOL_VERSION_MAX_SUPPORTED)
            .writeString(portAndKey[1])
            .writeString("jdbc:h2:" + portAndKey[1])
            .writeString("PENSTOCK")
            .writeBytes(SHA256.getKeyPasswordHash("PENSTOCK", new char[0]))
            .writeBytes(null)
            .writeInt(0)
            .flush();
        assertThat(line.readInt()).isEqualTo(SessionRemote.STATUS_OK);
        serving =
            Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().equals("penstock-guest"))
                .toList();
        assertThat(serving).hasSize(1);
        serving.get(0).setUncaughtExceptionHandler((thread, problem) -> uncaught.add(problem));
      }
      serving.get(0).join();
      assertThat(uncaught).isEmpty();
    }
  }

  @Test
  void otherConnectionsSeeOnlyCommittedWork() throws SQLException {
    try (Connection writer = Sql.open(folder);
        Connection reader = Sql.open(folder)) {
      Sql.run(
          writer,
          "CREATE TABLE t AS SELECT 1 AS n; BEGIN; CREATE OR REPLACE TABLE t AS SELECT 2 AS n");
      assertThat(Sql.run(reader, "SELECT n FROM t")).containsExactly("1");
      Sql.run(writer, "COMMIT");
      assertThat(Sql.run(reader, "SELECT n FROM t")).containsExactly("2");
    }
  }

  @Test
  void resultBeingReadSurvivesTheReplacementOfItsTable() throws SQLException {
    try (Connection writer = Sql.open(folder);
        Connection reader = Sql.open(folder)) {
      Sql.run(
          writer,
          "CREATE TABLE t AS SELECT n, repeat('x', 200) AS filler FROM numbers(100000, 100000)");
      ResultSet result = reader.createStatement().executeQuery("SELECT * FROM t");
      Sql.run(writer, "CREATE OR REPLACE TABLE t AS SELECT 1 AS n");
      assertThat(Sql.rows(result)).hasSize(100000);
    }
  }

  @Test
  void rowsForATableThatWasReplacedAreNotReportedAsCommitted() throws SQLException {
    try (Connection loader = Sql.open(folder);
        Connection replacer = Sql.open(folder)) {
      Sql.run(loader, "CREATE TABLE t (n INT); BEGIN; INSERT INTO t VALUES (1)");
      Sql.run(replacer, "CREATE OR REPLACE TABLE t AS SELECT 2 AS n");
      assertThatThrownBy(() -> Sql.run(loader, "COMMIT")).hasMessageStartingWith("TABLE_CHANGED");
      assertThat(Sql.run(loader, "SELECT n FROM t")).containsExactly("2");
    }
  }

  @Test
  void fileThatIsMostlyUnusedShrinksWhenClosed() throws Exception {
    Path file = folder.resolve("main.mv.db");
    long whileOpen;
    try (Connection connection = Sql.open(folder)) {
      Sql.run(
          connection,
          """
          CREATE TABLE kept (id INT IDENTITY, label VARCHAR UNIQUE);
          CREATE TABLE t AS SELECT n, repeat(label, 200) AS filler FROM numbers(30000, 30000);
          INSERT INTO kept SELECT label FROM numbers(100);
          DELETE FROM t WHERE n % 50 > 0
          """);
      whileOpen = Files.size(file);
    }
    assertThat(Files.size(file)).isLessThan(whileOpen / 20);
    try (Connection connection = Sql.open(folder)) {
      assertThat(
              Sql.run(
                  connection,
                  "INSERT INTO kept VALUES ('new'); SELECT count(*) FROM t UNION ALL SELECT max(id) FROM kept"))
          .containsExactly("600", "101");
    }
  }

  @Test
  void databaseThatRanOutOfMemoryIsOpenedAnew() throws SQLException {
    try (Connection connection = Sql.open(folder)) {
      Sql.run(connection, "CREATE TABLE t AS SELECT 1 AS n; BEGIN; INSERT INTO t VALUES (2)");
      JdbcConnection h2 =
          new JdbcConnection("jdbc:h2:file:" + folder.resolve("main"), null, "penstock", "", false);
      MVStore file = ((SessionLocal) h2.getSession()).getDatabase().getStore().getMvStore();
      assertThatThrownBy(() -> file.panic(new OutOfMemoryError()))
          .hasCauseInstanceOf(OutOfMemoryError.class);
      assertThatThrownBy(() -> Sql.run(connection, "INSERT INTO t VALUES (3)"))
          .hasMessageStartingWith("OUT_OF_MEMORY");
      assertThat(Sql.run(connection, "ROLLBACK; INSERT INTO t VALUES (4); SELECT n FROM t"))
          .containsExactly("1", "4");
    }
  }

  @Test
  void virtualTableTakesUpNewColumnsAndNamesLostOnes() throws Exception {
    Path log =
        Files.writeString(
            folder.resolve("a.log"), "#Fields: date time Tenant\n2026-01-01 00:00:00 north\n");
    try (Connection connection = Sql.inMemory()) {
      Sql.run(connection, "CREATE VIRTUAL TABLE hits USING iis_log('" + log + "')");
      Files.writeString(log, "#Fields: date time Region\n2026-01-01 00:00:00 west\n");
      assertThat(Sql.run(connection, "SELECT region FROM hits")).containsExactly("west");
      assertThatThrownBy(() -> Sql.run(connection, "SELECT tenant FROM hits"))
          .hasMessageStartingWith("NEEDS_NEW_METADATA: column tenant of hits is gone");
    }
  }
}
