package dev.penstock.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Loads logs that grow and rotate, in processes that are killed at seeded random moments. {@code
 * -Dpenstock.kills=200} makes a long run of it.
 */
class KillIT {
  private static final int KILLS = Integer.getInteger("penstock.kills", 4);
  private static final int BAD_EVERY = 97;
  private static final String HEADER =
      "#Software: Microsoft Internet Information Services 10.0\r\n#Fields: cs-uri-stem time-taken\r\n";

  @TempDir Path folder;

  /** A server's log. Every line has a number of its own. */
  private static final class WebServer implements Runnable {
    final Path current;
    final Random random = new Random(1);
    volatile boolean stopped;
    long lines;
    int rotations;

    WebServer(Path logs) throws IOException {
      current = Files.writeString(Files.createDirectory(logs).resolve("current.log"), HEADER);
    }

    @Override
    public void run() {
      try {
        while (!stopped) {
          append();
          if (random.nextInt(60) == 0) {
            rotate();
          }
        }
      } catch (IOException | InterruptedException e) {
        throw new IllegalStateException(e);
      }
    }

    private void append() throws IOException, InterruptedException {
      StringBuilder text = new StringBuilder();
      for (int count = 1 + random.nextInt(60); count > 0; count--) {
        lines++;
        text.append("/")
            .append(lines)
            .append(lines % BAD_EVERY == 0 ? " slow" : " " + lines)
            .append("\r\n");
      }
      int cut = random.nextInt(text.length());
      for (String part : List.of(text.substring(0, cut), text.substring(cut))) {
        Files.writeString(current, part, StandardOpenOption.APPEND);
        Thread.sleep(random.nextInt(30));
      }
    }

    private void rotate() throws IOException {
      Path old = Files.move(current, current.resolveSibling("old" + rotations++ + ".log"));
      Files.writeString(current, HEADER);
      if (random.nextBoolean()) {
        try (OutputStream packed =
            new GZIPOutputStream(Files.newOutputStream(Path.of(old + ".gz")))) {
          Files.copy(old, packed);
        }
        Files.delete(old);
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"H2", "POSTGRES"})
  void everyLineArrivesExactlyOnce(Server database) throws Exception {
    String in = database == Server.H2 ? "main." : "dw.";
    String url = database.freshDatabase(folder);
    String attach = "ATTACH '" + url + "' AS dw;";
    String load =
        "INSERT INTO %shits SELECT cs_uri_stem, time_taken FROM iis_log('%s', bookmark => 'hits') LOG ERRORS INTO %sbad;"
            .formatted(in, folder.resolve("logs"), in);
    Path workspace = folder.resolve("penstock-data");
    try (Connection connection = Sql.open(workspace)) {
      Sql.run(connection, attach + "CREATE TABLE " + in + "hits (url VARCHAR, n BIGINT)");
    }
    WebServer server = new WebServer(folder.resolve("logs"));
    CompletableFuture<Void> serving =
        CompletableFuture.runAsync(server, work -> new Thread(work).start());
    int killedAfterALoad;
    try {
      killedAfterALoad =
          killLoaders(Files.writeString(folder.resolve("load.sql"), attach + load.repeat(300)));
    } finally {
      server.stopped = true;
      serving.join();
    }
    try (Connection connection = Sql.open(workspace)) {
      Sql.run(connection, attach + load);
      long bad = server.lines / BAD_EVERY;
      long good = server.lines - bad;
      assertThat(
              Sql.run(
                  connection,
                  "SELECT count(*), count(DISTINCT n), count_if(url = '/' || n) FROM "
                      + in
                      + "hits"))
          .containsExactly(good + " | " + good + " | " + good);
      assertThat(
              Sql.run(
                  connection,
                  "SELECT count(*), count(DISTINCT raw) FROM " + in + "bad WHERE load_committed"))
          .containsExactly(bad + " | " + bad);
    }
    System.out.printf(
        "%s: %d kills, %d of them after a load had committed; %d lines, %d rotations%n",
        database, KILLS, killedAfterALoad, server.lines, server.rotations);
  }

  /** A loader that fails by itself, as when a file is moved from under it, does not count. */
  private int killLoaders(Path script) throws Exception {
    Random random = new Random(2);
    int afterALoad = 0;
    for (int kills = 0, starts = 0; kills < KILLS; starts++) {
      try (Launch loader = Launch.penstock(folder, "run", script.toString())) {
        String awaited = random.nextInt(4) == 0 ? "Attached" : "Inserted";
        while (loader.process().isAlive()
            && !Files.readString(loader.errFile()).contains(awaited)) {
          Thread.sleep(2);
        }
        Thread.sleep(random.nextInt(awaited.equals("Attached") ? 1500 : 400));
        String said = Files.readString(loader.errFile());
        assertThat(starts).as(said).isLessThan(2 * KILLS + 5);
        if (loader.process().isAlive()) {
          kills++;
          afterALoad += said.contains("Inserted") ? 1 : 0;
        }
      }
    }
    return afterALoad;
  }
}
