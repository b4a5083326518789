package dev.penstock.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Two loaders and a BI tool share a workspace, while a seeded choice of them is killed or closed
 * and started again. {@code -Dpenstock.departures=100} makes a long run of it.
 */
class ComingsAndGoingsIT {
  private static final int DEPARTURES = Integer.getInteger("penstock.departures", 5);
  private static final List<String> ROLES = List.of("browse", "load", "load");

  @TempDir Path folder;
  private final List<Launch> started = new ArrayList<>();

  @Test
  @Timeout(1800)
  void committedLoadsStayWholeAndNoOthersShow() throws Exception {
    Path workspace = folder.resolve("shared");
    try (Connection connection = Sql.open(workspace)) {
      Sql.run(
          connection,
          """
          CREATE TABLE facts (load_id BIGINT, n INT, total INT, PRIMARY KEY (load_id, n));
          CREATE TABLE loads (load_id BIGINT PRIMARY KEY, total INT, kept BOOLEAN);
          CREATE TABLE summary AS SELECT value FROM generate_series(1, 50)
          """);
    }
    try {
      comeAndGo(workspace);
    } finally {
      started.forEach(Launch::close);
    }
    List<String> said = new ArrayList<>();
    for (Launch tenant : started) {
      assertThat(Files.readString(tenant.errFile())).isEmpty();
      said.addAll(Files.readAllLines(tenant.outFile()));
    }
    List<String> committed = said.stream().filter(line -> line.startsWith("committed")).toList();
    assertThat(committed).isNotEmpty();
    try (Connection connection = Sql.open(workspace)) {
      assertThat(Sql.run(connection, "SELECT 'committed ' || load_id FROM loads"))
          .containsAll(committed);
      assertThat(Sql.run(connection, "SELECT load_id FROM loads WHERE NOT kept")).isEmpty();
      assertThat(Sql.run(connection, "SELECT load_id, count(*) FROM facts GROUP BY 1 ORDER BY 1"))
          .isEqualTo(Sql.run(connection, "SELECT load_id, total FROM loads ORDER BY 1"));
    }
    System.out.printf(
        "%d departures; %d loads committed, %d browses, %d statements lost their owner%n",
        DEPARTURES,
        committed.size(),
        said.stream().filter("browsed"::equals).count(),
        said.stream().filter(line -> line.startsWith("interrupted")).count());
  }

  private void comeAndGo(Path workspace) throws Exception {
    Random random = new Random(Long.getLong("penstock.seed", 1));
    List<Launch> present = new ArrayList<>();
    // The BI tool comes first, and so is the first owner.
    for (String role : ROLES) {
      present.add(start(workspace, role));
      awaitWork(present.get(present.size() - 1));
    }
    for (int departure = 0; departure < DEPARTURES; departure++) {
      Thread.sleep(random.nextInt(500));
      // Taking them in turn at first makes sure that an owner is among those killed.
      int leaver = departure < ROLES.size() ? departure : random.nextInt(ROLES.size());
      if (departure == 0 || random.nextInt(3) > 0) {
        present.get(leaver).close();
      } else {
        assertThat(present.get(leaver).finish().status()).isZero();
      }
      present.set(leaver, start(workspace, ROLES.get(leaver)));
      // Otherwise the next may leave while the workspace is still being taken over.
      if (random.nextInt(4) > 0) {
        awaitWork(present.get(leaver));
      }
    }
  }

  private Launch start(Path workspace, String role) throws Exception {
    String number = Integer.toString(started.size());
    Launch tenant =
        Launch.start(folder, QuickStart.program(Tenant.class, workspace.toString(), role, number));
    started.add(tenant);
    return tenant;
  }

  private static void awaitWork(Launch tenant) throws Exception {
    while (Files.size(tenant.outFile()) == 0) {
      assertThat(Files.readString(tenant.errFile())).isEmpty();
      Thread.sleep(10);
    }
  }
}
