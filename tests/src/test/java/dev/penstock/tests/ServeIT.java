package dev.penstock.tests;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.tests.Served.Protocol;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged server under many clients, while another process loads its workspace. */
class ServeIT {
  private static final int CLIENTS = 32;
  private static final int TURNS = 8;
  private static final int LOADS = 20;
  private static final long ROWS_PER_LOAD = 500;

  @TempDir Path folder;

  @Test
  void everyAnswerIsACommittedStateAndNothingIsLeftOver() throws Exception {
    try (Connection owner = Sql.open(folder.resolve("penstock-data"))) {
      Sql.run(
          owner,
          "CREATE TABLE facts (batch INT, n BIGINT); CREATE VIEW endless AS SELECT * FROM generate_series(1, 1000000000000000)");
    }
    try (ServeProcess server = ServeProcess.start(folder, "--max-queries", String.valueOf(TURNS))) {
      Path proc = Path.of("/proc", String.valueOf(server.launch().process().pid()));
      List<String> atRest = holdings(proc);
      assertThat(queryDuringLoad(server))
          .contains((long) LOADS)
          .anyMatch(loads -> loads > 0 && loads < LOADS);
      Served.await(() -> holdings(proc).equals(atRest));
      assertThat(holdings(proc)).isEqualTo(atRest);

      try (Connection last =
          DriverManager.getConnection(
              Served.url(Protocol.OURS, server.address(), server.password()))) {
        // Each of these keeps a turn, so one that had leaked would make the last fail.
        for (int turn = 0; turn < TURNS; turn++) {
          assertThat(last.createStatement().executeQuery("SELECT * FROM endless").next()).isTrue();
        }
        server.launch().process().destroy();
        assertThat(server.launch().finish().err()).doesNotContain("Exception", "WARN");
        assertThat(last.isValid(30)).isFalse();
      }
    }
  }

  /** The numbers of loads that the clients saw. A quarter of them use Avatica's own jar. */
  private Set<Long> queryDuringLoad(ServeProcess server) throws Exception {
    String script =
        IntStream.rangeClosed(1, LOADS)
            .mapToObj(
                batch ->
                    "INSERT INTO facts SELECT "
                        + batch
                        + ", value FROM generate_series(1, "
                        + ROWS_PER_LOAD
                        + ")")
            .collect(joining(";"));
    JarDriver avatica = JarDriver.avatica();
    ExecutorService threads = Executors.newFixedThreadPool(CLIENTS);
    // Avatica keeps its sockets after a close, and the relay ends them.
    try (Relay relay = new Relay(server.port())) {
      List<Connection> connections = new ArrayList<>();
      for (int client = 0; client < CLIENTS; client++) {
        connections.add(
            client % 4 == 0
                ? avatica.connect(Served.url(Protocol.PROTOBUF, relay.address(), server.password()))
                : DriverManager.getConnection(
                    Served.url(Protocol.OURS, server.address(), server.password())));
      }
      Set<Long> seen = new TreeSet<>();
      try (Launch load = Launch.penstock(folder, "sql", script)) {
        for (Future<Set<Long>> client :
            threads.invokeAll(
                connections.stream()
                    .<Callable<Set<Long>>>map(
                        connection -> () -> queryUntilDone(connection, load.process()))
                    .toList())) {
          seen.addAll(client.get());
        }
        assertThat(load.finish().status()).isZero();
      }
      return seen;
    } finally {
      threads.shutdown();
    }
  }

  private static Set<Long> queryUntilDone(Connection connection, Process load) throws Exception {
    TreeSet<Long> seen = new TreeSet<>(Set.of(0L));
    try (connection) {
      for (boolean more = true; more; ) {
        more = !load.waitFor(200, TimeUnit.MILLISECONDS);
        String answer =
            Sql.run(
                    connection,
                    "SELECT count(DISTINCT batch), coalesce(max(batch), 0), count(*), coalesce(sum(n), 0) FROM facts")
                .get(0);
        long loads = Long.parseLong(answer.substring(0, answer.indexOf(' ')));
        long rows = loads * ROWS_PER_LOAD;
        assertThat(answer)
            .isEqualTo(
                loads + " | " + loads + " | " + rows + " | " + rows * (ROWS_PER_LOAD + 1) / 2);
        assertThat(loads).isGreaterThanOrEqualTo(more ? seen.last() : LOADS);
        seen.add(loads);
      }
    }
    return seen;
  }

  /**
   * The process's sockets, its workspace's files and the engine's threads, where the system lists
   * them.
   */
  private List<String> holdings(Path proc) {
    return Stream.concat(
            entries(proc.resolve("fd"), link -> Files.readSymbolicLink(link).toString())
                .filter(
                    name ->
                        name.startsWith("socket:")
                            || name.contains("penstock-data")
                            || name.contains(".spill"))
                .map(name -> name.replaceAll(":\\[\\d+]", "")),
            entries(proc.resolve("task"), task -> Files.readString(task.resolve("comm")))
                .filter(name -> name.startsWith("penstock-")))
        .sorted()
        .toList();
  }

  private interface Reading {
    String of(Path entry) throws IOException;
  }

  private static Stream<String> entries(Path listing, Reading reading) {
    List<String> found = new ArrayList<>();
    for (File entry : requireNonNullElse(listing.toFile().listFiles(), new File[0])) {
      try {
        found.add(reading.of(entry.toPath()));
      } catch (IOException endedMeanwhile) {
        found.add("");
      }
    }
    return found.stream();
  }
}
