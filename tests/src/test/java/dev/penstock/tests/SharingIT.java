package dev.penstock.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Processes that share a workspace, and are stopped or killed at awkward moments. */
class SharingIT {
  @TempDir Path folder;
  private Path workspace;
  private HeldFeed feed;

  /** Writes 5,000 rows to t, and then waits for the feed's three. */
  private String heldLoad;

  @BeforeEach
  void makeATableWithOneRow() throws Exception {
    workspace = folder.resolve("penstock-data");
    feed = new HeldFeed();
    Path log =
        Files.writeString(
            folder.resolve("a.log"), "#Fields: cs-uri-stem\n" + "/page\n".repeat(5000));
    heldLoad =
        "INSERT INTO t SELECT cs_uri_stem FROM iis_log('"
            + log
            + "') UNION ALL SELECT title FROM rss('"
            + feed.url()
            + "')";
    try (Connection connection = Sql.open(workspace)) {
      Sql.run(connection, "CREATE TABLE t AS SELECT 'first' AS title");
    }
  }

  @AfterEach
  void stopTheFeed() {
    feed.close();
  }

  private List<String> count() throws SQLException {
    try (Connection connection = Sql.open(workspace)) {
      return Sql.run(connection, "SELECT count(*) FROM t");
    }
  }

  @Test
  void commitSurvivesAKillThatFollowsAtOnce() throws Exception {
    try (Launch owner =
        Launch.penstock(
            folder,
            "sql",
            "INSERT INTO t VALUES ('second'); SELECT * FROM rss('" + feed.url() + "')")) {
      owner.awaitMessage("Inserted 1 row");
    }
    assertThat(count()).containsExactly("2");
  }

  @Test
  void killedLoadLeavesNothing() throws Exception {
    try (Launch owner =
        Launch.penstock(
            folder, "sql", heldLoad.replace("INSERT INTO t", "CREATE OR REPLACE TABLE t AS"))) {
      feed.awaitRequest();
      assertThat(owner.process().isAlive()).isTrue();
    }
    assertThat(count()).containsExactly("1");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void signalRollsBack() throws Exception {
    try (Launch owner = Launch.penstock(folder, "sql", heldLoad)) {
      feed.awaitRequest();
      // The JVM treats this signal as it does Ctrl-C, which a background build may have masked.
      owner.process().toHandle().destroy();
      Launch.Result result = owner.finish();
      assertThat(result.err()).contains("CANCELLED");
      assertThat(result.status()).isEqualTo(1);
    }
    assertThat(count()).containsExactly("1");
  }

  @Test
  void guestReadsAndWritesDuringTheOwnersLoad() throws Exception {
    try (Launch owner = Launch.penstock(folder, "sql", heldLoad);
        Connection guest = Sql.open(workspace)) {
      feed.awaitRequest();
      assertThat(Sql.run(guest, "INSERT INTO t VALUES ('guest'); SELECT count(*) FROM t"))
          .containsExactly("2");
      feed.release();
      assertThat(owner.finish().status()).isZero();
      assertThat(Sql.run(guest, "SELECT count(*) FROM t")).containsExactly("5005");
    }
  }

  @Test
  void closingOwnerLetsAGuestsLoadFinish() throws Exception {
    Connection owner = Sql.open(workspace);
    Sql.run(owner, "SHOW TABLES");
    try (Launch guest = Launch.penstock(folder, "sql", heldLoad)) {
      feed.awaitRequest();
      FutureTask<Boolean> closing =
          new FutureTask<>(
              () -> {
                owner.close();
                return true;
              });
      new Thread(closing).start();
      assertThatThrownBy(() -> closing.get(300, TimeUnit.MILLISECONDS))
          .isInstanceOf(TimeoutException.class);
      feed.release();
      assertThat(guest.finish().err()).contains("Inserted 5,003 rows");
      assertThat(closing.get()).isTrue();
    }
    assertThat(count()).containsExactly("5004");
  }

  @Test
  void guestFailsCleanlyAndTakesOverWhenTheOwnerDies() throws Exception {
    try (Connection guest = Sql.open(workspace)) {
      try (Launch owner = Launch.penstock(folder, "sql", heldLoad)) {
        feed.awaitRequest();
        Sql.run(guest, "INSERT INTO t VALUES ('committed'); BEGIN; INSERT INTO t VALUES ('open')");
        assertThat(owner.process().isAlive()).isTrue();
      }
      assertThatThrownBy(() -> Sql.run(guest, "INSERT INTO t VALUES ('late')"))
          .hasMessageStartingWith("OWNER_LOST");
      assertThatThrownBy(() -> Sql.run(guest, "COMMIT")).hasMessageStartingWith("OWNER_LOST");
      assertThat(Sql.run(guest, "SELECT title FROM t")).containsExactly("first", "committed");
    }
  }

  @Test
  void guestReadsTheOldRowsOfATableThatTheOwnerReplaces() throws Exception {
    try (Connection owner = Sql.open(workspace)) {
      Sql.run(owner, "SHOW TABLES");
      String query = "SELECT title FROM rss('" + feed.url() + "') UNION ALL SELECT title FROM t";
      try (Launch guest = Launch.penstock(folder, "sql", query)) {
        feed.awaitRequest();
        Sql.run(owner, "CREATE OR REPLACE TABLE t AS SELECT 'second' AS title");
        feed.release();
        assertThat(guest.finish().out()).contains("first").doesNotContain("second");
      }
    }
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void suspendedOwnerHoldsNobodyForLong() throws Exception {
    try (Launch owner = Launch.penstock(folder, "sql", heldLoad);
        Connection midway = Sql.open(workspace);
        Connection impatient = Sql.open(workspace);
        Statement timed = impatient.createStatement()) {
      feed.awaitRequest();
      Sql.run(midway, "BEGIN; INSERT INTO t VALUES ('open')");
      assertThat(
              new ProcessBuilder("sh", "-c", "kill -STOP " + owner.process().pid())
                  .start()
                  .waitFor())
          .isZero();
      try (Launch newcomer = Launch.penstock(folder, "sql", "SELECT * FROM t")) {
        timed.setQueryTimeout(1);
        assertThatThrownBy(() -> timed.execute("SELECT * FROM t"))
            .isInstanceOf(SQLTimeoutException.class);
        assertThatThrownBy(() -> Sql.run(midway, "INSERT INTO t VALUES ('late')"))
            .hasMessageStartingWith("OWNER_LOST");
        assertThat(newcomer.finish().err()).contains("WORKSPACE_UNUSABLE", "suspended");
      }
    }
    assertThat(count()).containsExactly("1");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void ownerAdmitsOnlyThoseWhoCanReadItsKey() throws Exception {
    try (Connection owner = Sql.open(workspace)) {
      Sql.run(owner, "SHOW TABLES");
      Path addressFile = workspace.resolve("owner");
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(addressFile)))
          .isEqualTo("rw-------");
      String port = Files.readString(addressFile).split("/")[0];
      assertThatThrownBy(
              () ->
                  DriverManager.getConnection(
                      "jdbc:h2:tcp://127.0.0.1:" + port + "/" + workspace.resolve("main"),
                      "penstock",
                      ""))
          .hasMessageContaining("Wrong user name or password");
      // A socket on every interface would answer at this other loopback address too.
      assertThatThrownBy(
              () ->
                  new Socket()
                      .connect(new InetSocketAddress("127.0.0.2", Integer.parseInt(port)), 1000))
          .isInstanceOf(IOException.class);
    }
  }
}
