package dev.penstock.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Breaks a load at each of its reads, writes and commits in turn. It lands whole or not at all. */
class FaultSweepIT {
  private static final int ROWS = 4;

  @TempDir Path folder;

  /**
   * Each round offers four more numbers. The table refuses the second and the source the last.
   *
   * @param texts parts of messages that must be among those cut
   */
  private void sweep(Connection connection, Saboteur line, String in, int width, String... texts)
      throws Exception {
    Sql.run(connection, "CREATE TABLE " + in + "t (n BIGINT PRIMARY KEY, pad VARCHAR)");
    String load =
        "INSERT INTO "
            + in
            + "t SELECT n - 1 + mod(n, 2), repeat('x', "
            + width
            + ")"
            + " FROM numbers(%d, bad_every => 4, bookmark => 'b') LOG ERRORS INTO "
            + in
            + "bad";
    String state =
        "SELECT (SELECT count(*) FROM "
            + in
            + "t), (SELECT count(*) FROM "
            + in
            + "bad WHERE load_committed), min(n) FROM numbers(%d, bookmark => 'b')";
    Sql.run(connection, load.formatted(ROWS));
    int landed = 1;
    Set<String> failures = new TreeSet<>();
    // The network joins and parts messages anew in each run, so counting may pass over some.
    Deque<String> named = new ArrayDeque<>(List.of(texts));
    boolean counting = true;
    for (int message = 1; counting || !named.isEmpty(); message++) {
      String failure = null;
      String place = counting ? "message " + message : named.pop();
      if (counting) {
        line.cutAt(message);
      } else {
        line.cutAt(place);
      }
      try {
        Sql.run(connection, load.formatted((landed + 1) * ROWS));
      } catch (SQLException e) {
        failure = e.getMessage().split(":", 2)[0];
        failures.add(failure);
        assertThat(failure).as("cut at %s: %s", place, e).isNotEqualTo("DATABASE_FAILED");
      }
      boolean wasCut = line.hasCut();
      line.awaitIdle();
      List<String> found = Sql.run(connection, state.formatted((landed + 2) * ROWS));
      if (failure == null || (failure.equals("OUTCOME_UNKNOWN") && !found.equals(after(landed)))) {
        landed++;
      }
      assertThat(found).as("cut at %s, with %s", place, failure).isEqualTo(after(landed));
      line.awaitIdle();
      assertThat(wasCut || counting).as("a cut at %s", place).isTrue();
      if (!wasCut) {
        System.out.println("Cut " + (message - 1) + " messages, with " + failures);
        counting = false;
      }
    }
    assertThat(failures).contains("OUTCOME_UNKNOWN").doesNotContain("COMPONENT_FAILED");
    assertThat(Sql.openSpillFiles()).isEmpty();
  }

  private static List<String> after(int loads) {
    return List.of(loads * 2 + " | " + loads * 2 + " | " + (loads * ROWS + 1));
  }

  @Test
  void everyMessageToAndFromPostgres() throws Exception {
    URI url = URI.create(Server.POSTGRES.freshDatabase(folder).substring("jdbc:".length()));
    try (Saboteur line = new Saboteur(url.getPort());
        Connection connection = Sql.inMemory()) {
      Sql.run(
          connection,
          "ATTACH 'jdbc:postgresql://127.0.0.1:"
              + line.port()
              + url.getPath()
              + "?"
              + url.getQuery()
              + "' AS dw");
      // So wide that one COPY is sent in several writes.
      sweep(
          connection,
          line,
          "dw.",
          33_000,
          "FROM STDIN",
          "\txxxx",
          "duplicate key",
          "ROLLBACK TO SAVEPOINT",
          "COMMIT\0");
    }
  }

  /** As a guest, whose every call to the workspace's database crosses a socket. */
  @Test
  void everyMessageToAndFromTheWorkspace() throws Exception {
    Path address = folder.resolve("penstock-data/owner");
    try (HeldFeed feed = new HeldFeed();
        Launch owner =
            Launch.penstock(
                folder,
                "sql",
                "CREATE TABLE own (n INT); SELECT * FROM rss('"
                    + feed.url()
                    + "', timeout_seconds => 600)")) {
      feed.awaitRequest();
      String[] portAndKey = Files.readString(address).split("/", 2);
      try (Saboteur line = new Saboteur(Integer.parseInt(portAndKey[0]));
          Connection connection = Sql.open(address.getParent())) {
        Files.writeString(address, line.port() + "/" + portAndKey[1]);
        sweep(connection, line, "main.", 1);
      }
      assertThat(owner.process().isAlive()).isTrue();
    }
  }

  @Test
  void everyReadOfTheSource() throws Exception {
    Path file = folder.resolve("out.csv");
    try (Connection connection =
        DriverManager.getConnection("jdbc:penstock:" + folder.resolve("w") + ";buffer_rows=3")) {
      Sql.run(connection, "CREATE TABLE t AS SELECT 0 AS n; COPY t TO '" + file + "'");
      for (int row = 1; row <= 30; row++) {
        String rows = "SELECT n FROM numbers(30, bad_every => 9, fails_at => " + row;
        for (String load :
            List.of(
                "INSERT INTO t " + rows + ", bookmark => 'b')",
                "CREATE OR REPLACE TABLE t AS " + rows + ")",
                "COPY (" + rows + ")) TO '" + file + "'")) {
          assertThatThrownBy(() -> Sql.run(connection, load + " LOG ERRORS INTO bad"))
              .hasMessageContaining("the disk failed");
        }
        assertThat(
                Sql.run(
                    connection,
                    "SELECT n FROM t UNION ALL SELECT n FROM '"
                        + file
                        + "' UNION ALL SELECT line FROM bad WHERE load_committed"))
            .containsExactly("0", "0");
      }
      assertThat(Sql.run(connection, "SELECT * FROM sys.bookmarks")).isEmpty();
      assertThat(folder.toFile().list()).containsExactlyInAnyOrder("w", "out.csv");
      assertThat(Sql.openFiles())
          .noneMatch(name -> name.contains(".spill") || name.contains(".penstock-"));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"main.", "dw.POSTGRES", "dw.MARIADB"})
  void loadsAtOnceUnderOneNameNeverTakeTheSameRows(String place) throws Exception {
    String in = place.substring(0, place.indexOf('.') + 1);
    String attach =
        in.equals("dw.")
            ? "ATTACH '" + Server.valueOf(place.substring(3)).freshDatabase(folder) + "' AS dw;"
            : "";
    Path workspace = folder.resolve("w");
    try (Connection connection = Sql.open(workspace)) {
      String load = "INSERT INTO " + in + "t SELECT n FROM numbers(%d, bookmark => 'b')";
      Sql.run(connection, attach + "CREATE TABLE " + in + "t (n BIGINT)");
      Callable<Void> loader =
          () -> {
            try (Connection own = Sql.open(workspace)) {
              Sql.run(own, attach);
              for (int last = 100; last <= 1000; last += 100) {
                Sql.run(own, load.formatted(last));
              }
            }
            return null;
          };
      ExecutorService threads = Executors.newCachedThreadPool();
      for (Future<Void> done : threads.invokeAll(Collections.nCopies(3, loader))) {
        done.get();
      }
      threads.shutdown();
      assertThat(Sql.run(connection, "SELECT count(*), count(DISTINCT n) FROM " + in + "t"))
          .containsExactly("1000 | 1000");
    }
  }
}
