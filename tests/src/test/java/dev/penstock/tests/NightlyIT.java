package dev.penstock.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/**
 * The nightly example: undisturbed, failing, and killed with kill -9 and resumed. {@code
 * -Dpenstock.kills=200} kills it at every event, and at that many random moments.
 */
@DisabledOnOs(OS.WINDOWS)
class NightlyIT {
  private static final Path EXAMPLES = Path.of("sql-examples").toAbsolutePath();
  private static final String PACKAGE = EXAMPLES.resolve("nightly/nightly.sql").toString();
  private static final String DEV = EXAMPLES.resolve("nightly/dev.properties").toString();
  private static final int KILLS = Integer.getInteger("penstock.kills", 3);

  /**
   * The end of each task that runs and of each iteration, where its last step is done and not yet
   * noted.
   */
  private static final String BOUNDARIES =
      KILLS > 3
          ? "(?!run end).*"
          : "task end .*Succeeded\\.|output .*Moved .*|statement .*Wrote .*urls-.*";

  @TempDir static Path folders;
  private static Inbox inbox;
  private static List<String> undisturbed;
  private static String mail;

  @BeforeAll
  static void runUndisturbed() throws Exception {
    inbox = new Inbox();
    Path folder = newFolder();
    Launch.Result result = start(folder, "--log", "run.jsonl").finish();
    assertThat(result.status()).as(result.err()).isZero();
    assertThat(result.out()).contains("2026-02-01        20       4   87.75");
    assertThat(result.err())
        .contains("load_orders  succeeded", "alert        skipped", "The run succeeded");
    assertThat(Files.readString(folder.resolve("run.jsonl")))
        .contains("\"task\":\"announce\",\"event\":\"task end\",\"code\":\"succeeded\"");
    assertThat(inbox.messages).hasSize(1);
    mail = inbox.messages.get(0);
    undisturbed = contents(folder);
  }

  @AfterAll
  static void closeInbox() {
    inbox.close();
  }

  private static Path newFolder() throws IOException {
    Path folder = Files.createTempDirectory(folders, "night");
    Files.createSymbolicLink(folder.resolve("sql-examples"), EXAMPLES);
    Files.writeString(
        folder.resolve("test.properties"),
        "work = work\npublisher = cksum\nsmtp_host = 127.0.0.1\nsmtp_port = " + inbox.port());
    inbox.messages.clear();
    return folder;
  }

  private static Launch start(Path folder, String... more) throws IOException {
    return Launch.penstock(
        folder,
        Stream.concat(
                Stream.of("run", PACKAGE, "--config", DEV, "--config", "test.properties"),
                Stream.of(more))
            .toArray(String[]::new));
  }

  private static List<String> query(Path folder, String sql) throws SQLException {
    try (Connection connection = Sql.open(folder.resolve("penstock-data"))) {
      return Sql.run(connection, sql);
    }
  }

  /** Every row and every file that the package has made. */
  private static List<String> contents(Path folder) throws Exception {
    List<String> all = new ArrayList<>();
    try (Connection connection = Sql.open(folder.resolve("penstock-data"));
        Stream<Path> files = Files.walk(folder.resolve("work"))) {
      for (String table :
          List.of(
              "hits",
              "news",
              "orders",
              "monthly",
              "nights",
              "problems",
              "(SELECT source, raw, load_committed FROM bad_rows)")) {
        Sql.run(connection, "SELECT * FROM " + table).forEach(row -> all.add(table + ": " + row));
      }
      // A kill leaves what was being written aside, under a hidden name.
      for (Path file :
          files.filter(Files::isRegularFile).filter(each -> !each.toFile().isHidden()).toList()) {
        all.add(folder.relativize(file) + ": " + Files.readString(file));
      }
    }
    return all.stream().sorted().toList();
  }

  @Test
  void undisturbedRunLoadsArchivesAndMails() {
    assertThat(undisturbed)
        .contains("nights: 3 | 60 | 6")
        .anyMatch(line -> line.startsWith("work/archive/orders-2026-03.csv"))
        .anyMatch(line -> line.startsWith("work/urls-2026-02.csv"))
        .noneMatch(line -> line.startsWith("work/drop"));
    assertThat(mail)
        .contains(
            "Subject: The warehouse is loaded", "New files of orders: 3", "filename=summary.csv");
  }

  @Test
  void failedRunAlertsAndIsResumed() throws Exception {
    Path folder = newFolder();
    Launch.Result failed = start(folder, "--set", "logs=nowhere").finish();
    assertThat(failed.status()).isEqualTo(1);
    assertThat(failed.err()).contains("--resume goes on from here");
    assertThat(inbox.messages)
        .singleElement()
        .asString()
        .contains("The nightly load failed", "load_hits: ");
    assertThat(start(folder, "--resume", "--set", "logs=sql-examples/data/logs").finish().status())
        .isZero();
    assertThat(contents(folder))
        .filteredOn(line -> !line.startsWith("problems"))
        .isEqualTo(undisturbed);
  }

  @Test
  void killedAtEveryBoundaryItEndsAsIfUndisturbed() throws Exception {
    Path folder = newFolder();
    Path passed = Files.createFile(folder.resolve(PausingRun.PASSED));
    int kills = 0;
    while (killAtNextBoundary(folder)) {
      kills++;
    }
    assertThat(contents(folder)).isEqualTo(undisturbed);
    assertThat(Files.readAllLines(passed))
        .hasSize(kills)
        .filteredOn(line -> line.matches("task end .*Succeeded.*|output .*Moved .*|.*urls-.*"))
        .hasSizeGreaterThanOrEqualTo(7 + 3 + 2);
    assertThat(
            query(
                folder,
                "SELECT status, count(DISTINCT run_id) FROM sys.runs GROUP BY 1 ORDER BY 1"))
        .containsExactly("interrupted | 1", "succeeded | 1");
    assertThat(query(folder, "SELECT DISTINCT status FROM sys.tasks"))
        .contains("interrupted")
        .doesNotContain("running", "failed");
    assertThat(inbox.messages)
        .isNotEmpty()
        .allMatch(message -> message.contains("New files of orders: 3"));
    System.out.println("Killed at " + kills + " boundaries.");
  }

  private static boolean killAtNextBoundary(Path folder) throws Exception {
    try (Launch run =
        Launch.start(
            folder,
            QuickStart.program(PausingRun.class, BOUNDARIES, PACKAGE, DEV, "test.properties"))) {
      while (run.process().isAlive()) {
        if (Files.readString(run.errFile()).contains(PausingRun.PAUSED)) {
          return true;
        }
        Thread.sleep(5);
      }
      assertThat(run.process().exitValue()).as(Files.readString(run.errFile())).isZero();
      return false;
    }
  }

  @Test
  void killedAtRandomMomentsItEndsAsIfUndisturbed() throws Exception {
    Random random = new Random(8);
    int nights = 0;
    for (int kills = 0; kills < KILLS; nights++) {
      Path folder = newFolder();
      boolean ended = false;
      while (!ended) {
        try (Launch run = start(folder, "--resume")) {
          // Counted in lines, so that the moments lie all over the run on a machine of any speed.
          int lines = kills < KILLS ? 1 + random.nextInt(25) : Integer.MAX_VALUE;
          while (run.process().isAlive() && Files.readAllLines(run.errFile()).size() < lines) {
            Thread.sleep(2);
          }
          if (run.process().waitFor(random.nextInt(60), TimeUnit.MILLISECONDS)) {
            assertThat(run.process().exitValue()).as(Files.readString(run.errFile())).isZero();
          } else {
            kills++;
          }
        }
        ended = !query(folder, "SELECT 1 FROM sys.runs WHERE status = 'succeeded'").isEmpty();
      }
      assertThat(contents(folder)).isEqualTo(undisturbed);
    }
    System.out.println("Killed at " + KILLS + " random moments, in " + nights + " runs.");
  }
}
