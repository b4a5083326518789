package dev.penstock.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandIT {
  private static final Path LOGS = Path.of("sql-examples/data/logs").toAbsolutePath();
  private static final String SUMMARY =
      """
      month_name  requests  errors  average_ms
      ----------  --------  ------  ----------
      Jan               14       4       562.2
      Feb               20       4       818.4
      Mar               26       4       332.2
      """;

  @TempDir Path folder;

  private Launch.Result finish(String... command) throws Exception {
    return Launch.start(folder, List.of(command)).finish();
  }

  @Test
  void jarAloneDoesTheMainJobTwiceWithOneResult() throws Exception {
    Files.copy(Launch.JAR, folder.resolve("alone.jar"));
    Files.writeString(
        folder.resolve("job.sql"),
        Files.readString(Path.of("sql-examples/iis-to-table.sql"))
            .replace("sql-examples/data/logs", LOGS.toString()));
    Launch.Result first = finish(Launch.JAVA, "-jar", "alone.jar", "run", "job.sql");
    assertThat(first.out()).isEqualTo(SUMMARY);
    assertThat(first.err()).contains("made a new workspace in", "Inserted 60 rows into requests.");
    assertThat(first.status()).isZero();
    assertThat(finish(Launch.JAVA, "-jar", "alone.jar", "run", "job.sql").out()).isEqualTo(SUMMARY);
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void launcherWorksThroughALinkFromAnotherFolder() throws Exception {
    Path link =
        Files.createSymbolicLink(folder.resolve("ps"), Path.of("penstock").toAbsolutePath());
    assertThat(
            finish(link.toString(), "sql", "--format", "csv", "-- a comment\nSELECT 1 + 1 AS two")
                .out())
        .isEqualTo("two\n2\n");
    assertThat(folder.resolve("penstock-data")).doesNotExist();
  }

  @Test
  void programLoadsThroughPlainJdbcAndANewProcessSeesTheRows() throws Exception {
    Files.writeString(
        folder.resolve("Load.java"),
        """
        import java.sql.*;
        public class Load {
          public static void main(String[] arguments) throws Exception {
            try (Connection connection = DriverManager.getConnection("jdbc:penstock:penstock-data");
                PreparedStatement hits = connection.prepareStatement(
                    "CREATE TABLE hits AS SELECT * FROM map_month((SELECT month(logged_at) AS m FROM iis_log(?)), 'm')");
                PreparedStatement news = connection.prepareStatement("CREATE TABLE news AS SELECT * FROM rss(?)")) {
              hits.setString(1, arguments[0]);
              news.setString(1, arguments[1]);
              System.out.print(hits.executeUpdate() + " " + news.executeUpdate());
            }
          }
        }
        """);
    try (HeldFeed feed = new HeldFeed()) {
      feed.release();
      assertThat(
              finish(
                  Launch.JAVA,
                  "-cp",
                  Launch.JAR.toString(),
                  "Load.java",
                  LOGS.toString(),
                  feed.url()))
          .isEqualTo(new Launch.Result(0, "60 3", ""));
    }
    assertThat(
            Launch.run(
                    folder,
                    "sql",
                    "--format=csv",
                    "SELECT count(*) AS n FROM hits WHERE month_name = 'Feb'; SELECT min(title) AS t FROM news")
                .out())
        .isEqualTo("n\n20\nt\nCheckout is faster\n");
  }

  @Test
  void eachWrongInputFailsBrieflyAndLeavesTheTableAlone() throws Exception {
    Files.writeString(
        folder.resolve("bad.log"), "#Fields: cs-uri-stem sc-status\n/a 200\n/b 2OO\n");
    int closedPort;
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      closedPort = socket.getLocalPort();
    }
    Map<String, List<String>> messages =
        Map.of(
            "cs_uri_stem FROM iis_log('absent.log')",
            List.of("FILE_NOT_FOUND: line 1, column 39", "absent.log", "Check the path"),
            "cs_uri_stem FROM iis_log('*.lgo')",
            List.of("no file matches *.lgo", "Check the folder"),
            "cs_uri_stme FROM iis_log('bad.log')",
            List.of("UNKNOWN_COLUMN: line 1, column 22", "Did you mean cs_uri_stem?"),
            "cs_uri_stem FROM iis_log('bad.log', encodng => 'utf-8')",
            List.of("UNKNOWN_ARGUMENT", "Did you mean encoding?"),
            "sc_status FROM iis_log('bad.log')",
            List.of(
                "IIS_BAD_VALUE: bad.log line 3, field sc-status: \"2OO\"", "on_error => 'skip'"),
            "title FROM rss('http://127.0.0.1:" + closedPort + "/')",
            List.of("RSS_", "127.0.0.1:" + closedPort));
    Launch.run(folder, "sql", "CREATE TABLE t AS SELECT 'kept' AS v");
    for (Map.Entry<String, List<String>> wrong : messages.entrySet()) {
      Launch.Result result = Launch.run(folder, "sql", "INSERT INTO t SELECT " + wrong.getKey());
      assertThat(result.err()).contains(wrong.getValue()).hasLineCount(2);
      assertThat(result.out()).isEmpty();
      assertThat(result.status()).isEqualTo(1);
    }
    assertThat(Launch.run(folder, "sql", "--format=csv", "TABLE t").out()).isEqualTo("v\nkept\n");
  }

  @Test
  void wrongUsageIsStatusTwo() throws Exception {
    assertThat(Launch.run(folder).status()).isEqualTo(2);
    assertThat(Launch.run(folder, "sql", "--format", "pdf", "VALUES 1").status()).isEqualTo(2);
  }

  @Test
  void syntaxErrorAnywhereStopsAScriptBeforeItStarts() throws Exception {
    Files.writeString(
        folder.resolve("job.sql"),
        "\uFEFFCREATE TABLE t (n INT);\r\nSELECT FROM t;\r\n",
        StandardCharsets.UTF_16LE);
    assertThat(Launch.run(folder, "run", "job.sql").err())
        .startsWith("SYNTAX_ERROR: job.sql line 2, column 8");
    assertThat(folder.resolve("penstock-data")).doesNotExist();
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void secondLauncherWaitsForTheBuildOfTheFirst() throws Exception {
    Path launcher = Files.copy(Path.of("penstock"), folder.resolve("penstock"));
    for (String name : List.of("src", "adapters", "target", "bin")) {
      Files.createDirectory(folder.resolve(name));
    }
    Files.createFile(folder.resolve("pom.xml"));
    // A lock whose process is gone.
    Process ended = new ProcessBuilder("true").start().onExit().join();
    Files.writeString(folder.resolve("target/build.lock"), ended.pid() + "\n");
    Path maven =
        Files.writeString(
            folder.resolve("bin/mvn"),
            """
            #!/bin/sh
            echo built >>builds
            echo half >target/penstock.jar
            until [ -e go ]; do sleep 1; done
            cp '%s' target/penstock.jar
            """
                .formatted(Launch.JAR));
    assertThat(maven.toFile().setExecutable(true)).isTrue();
    List<String> command =
        List.of("sh", "-c", "PATH=$PWD/bin:$PATH exec sh \"$0\" --version", launcher.toString());
    try (Launch first = Launch.start(folder, command)) {
      first.awaitMessage("Building");
      try (Launch second = Launch.start(folder, command)) {
        second.awaitMessage("Waiting for another build");
        Files.createFile(folder.resolve("go"));
        assertThat(first.finish().out()).startsWith("Penstock");
        assertThat(second.finish().out()).startsWith("Penstock");
      }
    }
    assertThat(folder.resolve("builds")).hasContent("built");
  }

  @Test
  void emptyWorkspaceNameIsWrongUsage() throws Exception {
    Launch.Result result = Launch.run(folder, "sql", "--workspace=", "CREATE TABLE t (n INT)");
    assertThat(result.err()).contains("name is empty");
    assertThat(result.status()).isEqualTo(2);
    assertThat(folder.resolve("format")).doesNotExist();
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void closedPipeIsReportedIfStatementsAreLeft() throws Exception {
    String piped = "\"$0\" -jar \"$1\" sql \"$2\" | head -n 1";
    String query = "SELECT repeat('x', 900000) AS wide;";
    assertThat(finish("sh", "-c", piped, Launch.JAVA, Launch.JAR.toString(), query).err())
        .isEmpty();
    assertThat(
            finish("sh", "-c", piped, Launch.JAVA, Launch.JAR.toString(), query + "\nSHOW TABLES")
                .err())
        .contains("the statements from line 2, column 1 on were not run");
  }

  @Test
  void storedPathsDoNotDependOnTheCurrentFolder() throws Exception {
    Files.copy(LOGS.resolve("u_ex260131.log"), folder.resolve("a.log"));
    Launch.run(
        folder,
        "sql",
        "CREATE VIRTUAL TABLE t USING iis_log('*.log'); CREATE VIEW v AS SELECT * FROM iis_log('a.log')");
    Path elsewhere = Files.createDirectory(folder.resolve("elsewhere"));
    assertThat(
            Launch.run(
                    elsewhere,
                    "-w",
                    "../penstock-data",
                    "sql",
                    "--format=csv",
                    "SELECT count(*) AS n FROM t UNION ALL SELECT count(*) FROM v")
                .out())
        .isEqualTo("n\n14\n14\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      quoteCharacter = '^',
      textBlock =
          """
          table    ¦ ^=cmd|x  +44 (0)20  <b>\\x1b[2J  NULL^
          csv      ¦ ^'=cmd|x,+44 (0)20,<b>\u001b[2J,^
          jsonl    ¦ ^{"a":"=cmd|x","b":"+44 (0)20","c":"<b>\\u001B[2J","d":null}^
          markdown ¦ ^| =cmd\\|x | +44 (0)20 | \\<b\\>\\\\x1b\\[2J | NULL |^
          """)
  void textStaysTextInEveryFormat(String format, String lastLine) throws Exception {
    try (Launch launch = Launch.penstock(folder, "sql", "--format", format, "-")) {
      launch
          .process()
          .getOutputStream()
          .write(
              "SELECT '=cmd|x' a, '+44 (0)20' b, '<b>' || chr(27) || '[2J' c, NULL d"
                  .getBytes(UTF_8));
      assertThat(launch.finish().out()).endsWith(lastLine + "\n");
    }
  }
}
