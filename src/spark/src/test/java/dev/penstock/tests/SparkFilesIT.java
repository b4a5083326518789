package dev.penstock.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.api.Location;
import dev.penstock.server.PenstockServer;
import dev.penstock.sql.Grants;
import dev.penstock.sql.session.Session;
import dev.penstock.sql.session.SessionOptions;
import dev.penstock.store.Workspace;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.permission.FsPermission;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files on a real HDFS. In the SQL here, ~ stands for its address. */
class SparkFilesIT {
  private static final String HEADER = "#Fields: date time cs-uri-stem sc-status sc-bytes\n";
  private static final String ROWS =
      "SELECT value AS n, 'é' || value AS label FROM generate_series(1, 9000)";

  @TempDir static Path top;
  private static Path twin;
  private static Hdfs hdfs;
  private Connection spark;

  /** The same files are on a disk and in /data. */
  @BeforeAll
  static void start() throws Exception {
    hdfs = new Hdfs(top.resolve("hdfs"));
    twin = top.resolve("data");
    Path logs = Files.createDirectories(twin.resolve("logs/50% [old] é")).getParent();
    Files.writeString(logs.resolve("a.log"), HEADER + lines(1, 5000));
    Files.writeString(logs.resolve("50% [old] é/b.log"), HEADER + lines(5001, 5100));
    Files.writeString(logs.resolve(".hidden.log"), "not a log");
    for (String member : List.of(HEADER + lines(6001, 6100), lines(6101, 6200))) {
      try (OutputStream out =
          new GZIPOutputStream(
              Files.newOutputStream(
                  logs.resolve("c.log.gz"),
                  StandardOpenOption.CREATE,
                  StandardOpenOption.APPEND))) {
        out.write(member.getBytes(UTF_8));
      }
    }
    zip(logs.resolve("d.zip"), 7001);
    Files.writeString(
        twin.resolve("bad.log"), HEADER + lines(1, 3000) + "2026-03-01 10:00:00 / 2OO 1\n");
    Files.writeString(
        twin.resolve("feed.xml"),
        "<rss version='2.0'><channel><title>News</title><item><title>One</title></item></channel></rss>");
    Files.createDirectories(twin.resolve("table/year=2026"));
    try (Connection local = Sql.inMemory()) {
      for (String name :
          List.of("t.csv", "t.jsonl", "t.xml", "t.xlsx", "table/year=2026/t.parquet")) {
        Sql.run(local, "COPY (" + ROWS + ") TO '" + twin.resolve(name) + "'");
      }
    }
    hdfs.put(twin, "/data");
  }

  private static void zip(Path file, int first) throws IOException {
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
      for (int entry = 0; entry < 2; entry++) {
        zip.putNextEntry(new ZipEntry("in/" + entry + ".log"));
        zip.write((HEADER + lines(first + entry, first + entry)).getBytes(UTF_8));
      }
    }
  }

  private static String lines(int first, int last) {
    return IntStream.rangeClosed(first, last)
        .mapToObj(n -> "2026-03-01 10:00:00 /page/" + n % 7 + " 200 " + n + "\n")
        .collect(Collectors.joining());
  }

  private static org.apache.hadoop.fs.Path at(String place) {
    return new org.apache.hadoop.fs.Path(place);
  }

  @AfterAll
  static void stop() throws IOException {
    hdfs.close();
  }

  @BeforeEach
  void open() throws SQLException {
    spark = OnSpark.open(Map.of("partitions", "3", "taskBytes", "4k"), "");
  }

  @AfterEach
  void close() throws SQLException {
    spark.close();
  }

  private List<String> run(String sql) throws SQLException {
    return Sql.run(spark, sql.replace("~", hdfs.address));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT log_file, log_line, sc_bytes FROM iis_log('~/data/logs/', split_bytes => 30000)",
        "SELECT log_file, count(*) FROM iis_log('~/data/**/[B-C].LOG*') GROUP BY 1 ORDER BY 1",
        "SELECT count(*) FROM iis_log('~/data/logs/*/b.log')",
        "SELECT max(log_file) FROM '~/data/logs/../logs/50% [old] é/b.log'",
        "SELECT * FROM '~/data/t.csv'",
        "SELECT * FROM '~/data/t.jsonl'",
        "SELECT * FROM '~/data/t.xml'",
        "SELECT * FROM '~/data/t.xlsx'",
        "SELECT * FROM parquet('~/data/table') WHERE year = 2026 AND n > 10",
        "SELECT path, name, size FROM files('~/data/logs')",
        "SELECT count(*) FROM files('~/data/*.none')",
        "SELECT title, feed_url FROM rss('~/data/feed.xml')"
      })
  void readersGiveWhatTheyDoFromADisk(String query) throws SQLException {
    try (Connection local = Sql.inMemory()) {
      assertThat(run(query))
          .isNotEmpty()
          .isEqualTo(
              Sql.run(local, query.replace("~", top.toString())).stream()
                  .map(row -> row.replace(top.toString(), hdfs.address))
                  .toList());
    }
  }

  @Test
  void virtualTableAndFileUrlWork() throws SQLException {
    run("CREATE VIRTUAL TABLE hits USING iis_log('~/data/logs')");
    assertThat(run("SELECT count(*) FROM hits")).containsExactly("5302");
    assertThat(run("SELECT count(*) FROM iis_log('file://" + twin + "/logs')"))
        .containsExactly("5302");
  }

  @Test
  void replacedArchiveIsFetchedAgain() throws Exception {
    for (int first : List.of(10, 20)) {
      zip(top.resolve("again.zip"), first);
      hdfs.put(top.resolve("again.zip"), "/again.zip");
      assertThat(run("SELECT min(sc_bytes) FROM iis_log('~/again.zip')"))
          .containsExactly("" + first);
    }
  }

  @Test
  void bookmarkFollowsAnAppendAndARename() throws Exception {
    run("CREATE TABLE hits (n BIGINT, line BIGINT)");
    String load =
        "INSERT INTO hits SELECT sc_bytes, log_line FROM iis_log('~/live', bookmark => 'hits')";
    String count = "SELECT count(*), count(DISTINCT n), max(line) FROM hits";
    hdfs.files.mkdirs(at("/live"));
    run(load);
    try (OutputStream out = hdfs.files.create(at("/live/now.log"))) {
      out.write((HEADER + lines(1, 3000)).getBytes(UTF_8));
    }
    run(load);
    assertThat(run(count)).containsExactly("3000 | 3000 | 3001");

    try (FSDataOutputStream out = hdfs.files.append(at("/live/now.log"))) {
      out.write(lines(3001, 3005).getBytes(UTF_8));
      out.hflush();
      out.write((lines(3006, 3010) + "2026-03-01 10:00:00 / 200 30").getBytes(UTF_8));
      out.hflush();
      hdfs.files.setTimes(at("/live/now.log"), 1_000_000, -1);
      run(load);
      assertThat(run(count))
          .as("a file that is still open is read to its last whole line, however old it looks")
          .containsExactly("3010 | 3010 | 3011");
      out.write("11\n".getBytes(UTF_8));
    }
    hdfs.files.rename(at("/live/now.log"), at("/live/earlier.log"));
    try (OutputStream out = hdfs.files.create(at("/live/now.log"))) {
      out.write((HEADER + lines(4001, 4004)).getBytes(UTF_8));
    }
    run(load);
    run(load);
    assertThat(run(count)).containsExactly("3015 | 3015 | 3012");
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv.gz", "parquet"})
  void exportIsAFolderOfPartsThatAppearsWhole(String ending) throws Exception {
    String target = "/" + ending + "/out." + ending;
    run("COPY (VALUES 0) TO '~" + target + "'");
    run("COPY (SELECT n FROM numbers(30)) TO '~" + target + "'");
    run("COPY (SELECT n FROM numbers(3000)) TO '~" + target + "'");
    assertThatThrownBy(
            () -> run("COPY (SELECT 1 / (n - 2999) AS n FROM numbers(3000)) TO '~" + target + "'"))
        .hasMessageContaining("DIVISION_BY_ZERO");

    assertThat(hdfs.namesIn("/" + ending)).containsExactly("out." + ending);
    assertThat(hdfs.namesIn(target)).hasSize(4).startsWith("_SUCCESS", "part-000000." + ending);
    assertThat(run("SELECT n FROM '~" + target + "'"))
        .isEqualTo(run("SELECT n FROM numbers(3000)"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "xlsx"})
  void singleFileReplacesTheOldOneAndKeepsItsPermissions(String ending) throws Exception {
    spark.close();
    spark = OnSpark.open(Map.of("singleFile", "true"), "");
    String target = "/" + ending + "/out." + ending;
    run("COPY (VALUES 0) TO '~" + target + "'");
    hdfs.files.setPermission(at(target), new FsPermission("600"));
    run("COPY (" + ROWS + ") TO '~" + target + "'");
    assertThatThrownBy(
            () -> run("COPY (SELECT 1 / (n - 29) AS n FROM numbers(30)) TO '~" + target + "'"))
        .hasMessageContaining("DIVISION_BY_ZERO");

    assertThat(hdfs.namesIn("/" + ending)).containsExactly("out." + ending);
    assertThat(hdfs.files.getFileStatus(at(target)).getPermission()).hasToString("rw-------");
    assertThat(run("SELECT * FROM '~" + target + "'")).isEqualTo(run(ROWS));
  }

  private void assertFails(String sql, String message) {
    assertThatThrownBy(() -> run(sql))
        .hasMessageContaining(message.replace("~", hdfs.address))
        .hasMessageNotContainingAny("s3cr3t", "\tat ", "Relative");
  }

  @Test
  void mistakesAreNamed() throws Exception {
    assertFails("SELECT * FROM '~/data/no.csv'", "there is no file or folder ~/data/no.csv.");
    assertFails("SELECT * FROM iis_log('~/data/*.none')", "no file matches ~/data/*.none.");
    assertFails("SELECT * FROM files('~/none/*')", "there is no folder ~/none/.");
    assertFails("SELECT * FROM iis_log('~/data/table')", "has no file that ends in .log");
    assertFails("SELECT sum(sc_status) FROM '~/data/bad.log'", "~/data/bad.log line 3002");
    assertFails("SELECT * FROM 'nosuch:///a.csv'", "Hadoop has no file system for nosuch://");
    assertFails("SELECT * FROM 'nosuch://ann:s3cr3t@/a.csv'", "holds a password");
    assertFails("SELECT * FROM 'nosuch://ann:s3cr3t/x@/a.csv'", "holds a password");
    assertFails(
        "SELECT * FROM '" + hdfs.address.replace("hdfs", "http") + "/a.csv'",
        "a URL cannot be read here");

    hdfs.put(twin.resolve("t.csv"), "/locked/t.csv");
    hdfs.files.setPermission(at("/locked/t.csv"), new FsPermission("000"));
    hdfs.files.setPermission(at("/locked"), new FsPermission("500"));
    assertFails("SELECT * FROM csv('~/locked')", "cannot read ~/locked/t.csv: permission denied");
    assertFails("COPY (VALUES 1) TO '~/locked/u.csv'", "~/locked/u.csv: permission denied");
    assertFails("COPY (" + ROWS + ") TO '~/locked/u.csv'", "~/locked/u.csv: permission denied");
  }

  @Test
  void systemThatDoesNotAnswerIsNotTakenForAnEmptyOne() throws Exception {
    try (ServerSocket rude = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      Thread hangingUp =
          new Thread(
              () -> {
                try {
                  while (true) {
                    rude.accept().close();
                  }
                } catch (IOException closed) {
                  // The test is over.
                }
              });
      hangingUp.start();
      String folder = "hdfs://127.0.0.1:" + rude.getLocalPort() + "/logs";
      run("CREATE TABLE hits (n BIGINT)");
      assertFails(
          "INSERT INTO hits SELECT sc_bytes FROM iis_log('" + folder + "/*.log', bookmark => 'b')",
          "cannot reach " + folder + ":");
    }
  }

  @Test
  void usersOfAServerNeedTheSameGrantsAsForADisk() throws Exception {
    String read = "SELECT count(*) FROM '" + hdfs.address + "/data/t.csv'";
    for (Set<Grants.Grant> allowed : List.of(Set.<Grants.Grant>of(), Set.of(Grants.Grant.FILES))) {
      try (Served served =
              new Served(
                  PenstockServer.start(
                      Served.settings(new Grants(allowed, Set.of()), Served.USUAL),
                      grants ->
                          new Session(
                              Workspace.at(top.resolve("workspace")),
                              SessionOptions.parse(Map.of("spark", "local[2,2]")),
                              grants)));
          Connection user = served.connect(Served.Protocol.OURS)) {
        if (allowed.isEmpty()) {
          assertThatThrownBy(() -> Sql.run(user, read)).hasMessageContaining("--allow files");
        } else {
          assertThat(Sql.run(user, read)).containsExactly("9000");
        }
        assertThatThrownBy(
                () -> Sql.run(user, "COPY (VALUES 1) TO '" + hdfs.address + "/data/t.csv'"))
            .hasMessageContaining("--allow export");
      }
    }
  }

  @Test
  void pathsBehaveAsThoseOfADisk() {
    List<String> names = List.of("", "a", "a/b", "a/./b/../c", "a//b/", "../a", "a/é");
    for (String name : names) {
      Path remote = Location.path(hdfs.address + "/" + name);
      Path local = Path.of("/" + name);
      assertThat(remote).hasToString(hdfs.address + local).isEqualTo(Location.path("" + remote));
      assertThat(remote.normalize()).hasToString(hdfs.address + local.normalize());
      assertThat("" + remote.getFileName()).isEqualTo("" + local.getFileName());
      assertThat(("" + remote.getParent()).replace(hdfs.address, ""))
          .isEqualTo("" + local.getParent());
      for (String other : names) {
        Path otherRemote = Location.path(hdfs.address + "/" + other).normalize();
        Path otherLocal = Path.of("/" + other).normalize();
        assertThat(remote.startsWith(otherRemote)).isEqualTo(local.startsWith(otherLocal));
        assertThat(Integer.signum(remote.compareTo(otherRemote)))
            .isEqualTo(Integer.signum(local.compareTo(otherLocal)));
        assertThat(remote.normalize().relativize(otherRemote))
            .hasToString("" + local.normalize().relativize(otherLocal));
      }
    }
  }
}
