package dev.penstock.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShellIT {
  private static final String CTRL_C = "\u0003";
  private static final String LINE_START = "\u0001";
  private static final String RIGHT = "\u0006";
  private static final String UP = "\u001bOA";

  @TempDir Path folder;

  @Test
  void queriesAreEditedShownAndRememberedWithNoWorkspace() throws Exception {
    Path history = folder.resolve(".penstock/history");
    try (PseudoTerminal shell = new PseudoTerminal(folder)) {
      statementsEndAtASemicolon(shell);
      resultsFitTheScreen(shell);
      filesAndCallsAreCompleted(shell);
      for (String input :
          List.of(
              "ATTACH 'x' AS dw (PIN 'hunter2');",
              "ATACH dw (PASSWORD 'hunter2');",
              "DECLARE @p VARCHAR = 'hunter2';",
              "SET @p = 'hunter2';",
              "VALUES 'https://me:it''s hunter2@example.com/';",
              "VALUES 'https://example.com/feed?k=hunter2';",
              "VALUES 'jdbc:oracle:thin:me/hunter2@db';",
              "SELECT * FROM rss('a.xml', headers => 'X-Id: hunter2');")) {
        shell.enter(input);
      }
      assertThat(shell.enter(UP)).contains("X-Id: hunter2");
      shell.enter("SELECT 6 *\r7 AS answer;");
      assertThat(shell.leave()).isZero();
    }
    assertThat(Files.readString(history)).contains("7 AS answer").doesNotContain("hunter2");
    assertThat(Files.getPosixFilePermissions(history))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    assertThat(folder.resolve("penstock-data")).doesNotExist();
    try (PseudoTerminal shell = new PseudoTerminal(folder)) {
      assertThat(shell.enter(UP)).contains("\n    42\n");
    }
  }

  private static void statementsEndAtASemicolon(PseudoTerminal shell) throws Exception {
    assertThat(shell.enter(".help")).contains("Ctrl-C", ".rows");
    assertThat(shell.enter("SELECT 'it''s;\r!!\\' AS \"a;\" -- ;\r/* ;\r*/ ; -- done"))
        .contains("\na;\n", "\nit's;\\n!!\\\n")
        .containsPattern("1 row\\. \\([\\d.]+ m?s\\)");
    assertThat(shell.enter("SELEC $$ a;\rb; $$\r;"))
        .containsOnlyOnce("SYNTAX_ERROR")
        .contains("$$> ");
    assertThat(shell.enter("SELECT § ;")).contains("U+00A7");
    assertThat(shell.enter("SELECT nope; VALUES 1;"))
        .contains("from line 1, column 14 on were not run");
    assertThat(shell.enter("SELECT 1\tAS\tpasted;")).contains("\npasted\n");
    assertThat(shell.enter(".nope")).contains("no such command");
  }

  private static void resultsFitTheScreen(PseudoTerminal shell) throws Exception {
    String wide = "SELECT 5 AS number, chr(27) || '[31m' || repeat('w', 200) AS t;";
    String row = "     5  \\x1b[31m" + "w".repeat(63) + "…";
    assertThat(row).hasSize(PseudoTerminal.WIDTH);
    assertThat(shell.enter(wide)).contains("\n" + row + "\n", "Text is cut");
    assertThat(shell.everything()).doesNotContain("\u001b[31m");
    String times = "current_timestamp, ".repeat(5);
    assertThat(shell.enter("SELECT " + times + "1;"))
        .containsPattern("\\d more columns do not fit");
    assertThat(shell.enter("SELECT * FROM generate_series(1, 1000000000000);"))
        .contains("\n  100\nStopped after 100 rows");
    assertThat(shell.enter("SELECT * FROM generate_series(1, 100);")).contains("\n100 rows.");
    shell.enter(".format record");
    assertThat(shell.enter(wide)).contains("number  5\n", "w".repeat(200));
    shell.enter(".format table");
  }

  private void filesAndCallsAreCompleted(PseudoTerminal shell) throws Exception {
    Files.writeString(folder.resolve("orders.csv"), "id;unit price\n1;250\n");
    shell.complete("SELECT count(*) AS listed FROM sys.bookm", "arks");
    assertThat(shell.enter(";")).contains("listed");
    shell.complete("sel", "ect ");
    shell.complete("upp", "er(");
    shell.complete("'a') FROM cs", "v(");
    shell.complete("'ord", "ers.csv");
    shell.complete("', sepa", "rator =>");
    assertThat(shell.enter("';');")).contains("\nA\n");
    shell.complete("SELECT unit FROM 'orders.csv';" + backTo("SELECT unit"), "price");
    assertThat(shell.enter("")).contains(" 250\n");
    AtomicInteger requests = new AtomicInteger();
    HttpServer feed = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    feed.createContext(
        "/",
        exchange -> {
          requests.incrementAndGet();
          exchange.close();
        });
    feed.start();
    try {
      String call = "rss('http://127.0.0.1:" + feed.getAddress().getPort() + "/')";
      shell.complete(
          "DESC SELECT encl FROM " + call + ";" + backTo("DESC SELECT encl"), "osure_url");
      assertThat(shell.enter("")).containsPattern("\nenclosure_url +VARCHAR");
      assertThat(requests).hasValue(0);
    } finally {
      feed.stop(0);
    }
  }

  private static String backTo(String start) {
    return LINE_START + RIGHT.repeat(start.length());
  }

  @Test
  void ctrlCKeepsTheTransactionAndCtrlDRollsItBack() throws Exception {
    try (PseudoTerminal shell = new PseudoTerminal(folder)) {
      shell.enter("CREATE TABLE visits (visitor BIGINT); ATTACH 'jdbc:h2:./dw' AS depot;");
      shell.enter("CREATE TABLE depot.stock AS SELECT 77 AS quantity;");
      shell.complete("SELECT s.q FROM dep", "ot.");
      shell.complete("st", "ock");
      shell.complete(" s;" + backTo("SELECT s.q"), "uantity");
      assertThat(shell.enter("")).contains(" 77\n");
      shell.complete("BEGIN; INSERT INTO vis", "its");
      assertThat(shell.enter(" SELECT * FROM generate_series(1, 5000);")).endsWith("penstock*> ");
      assertThat(shell.enter("SELECT * FROM visits;")).contains("Stopped after 100 rows");

      shell.type("DELETE FROM\rvisits");
      shell.await(Pattern.compile("> visits"));
      shell.type(CTRL_C);
      shell.awaitPrompt();
      shell.type(
          "INSERT INTO visits SELECT max(value) FROM generate_series(1, 1000000000000000);\r");
      shell.await(Pattern.compile("[\\d,]+ rows"));
      shell.type(CTRL_C);
      assertThat(shell.awaitPrompt()).contains("CANCELLED").endsWith("penstock*> ");

      shell.complete("SELECT count(v.) AS n FROM visits v;" + backTo("SELECT count(v."), "visitor");
      assertThat(shell.enter("")).contains("\n5000\n");
      assertThat(shell.leave()).isZero();
      assertThat(shell.everything()).contains("The open transaction was rolled back.");
    }
    try (Launch piped = Launch.penstock(folder, "sql", "--format", "csv")) {
      piped.process().getOutputStream().write("SELECT count(*) AS n FROM visits".getBytes(UTF_8));
      Launch.Result result = piped.finish();
      assertThat(result.out()).isEqualTo("n\n0\n");
      assertThat(result.status()).isZero();
    }
  }

  @Test
  void aStatementOnTheCommandLineLoadsNoLineEditor() throws Exception {
    List<String> command =
        List.of(
            Launch.JAVA,
            "-XX:TieredStopAtLevel=1",
            "-verbose:class",
            "-jar",
            Launch.JAR.toString(),
            "sql",
            "VALUES 1");
    assertThat(Launch.start(folder, command).finish().out())
        .contains("cli.TablePrinter")
        .doesNotContain(".jline.");
  }
}
