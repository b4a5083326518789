package dev.penstock.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.penstock.server.clients.Limits;
import dev.penstock.sql.Grants;
import dev.penstock.sql.Grants.Grant;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the console's pages can get from the server, and what they cannot. */
class ConsoleCallsTest {
  private static final String ENDLESS = "SELECT count(*) FROM generate_series(1, 9000000000000000)";

  @TempDir Path folder;
  private Served served;
  private ConsolePage page;

  private void serve(Limits limits, Grant... allowed) throws Exception {
    served =
        Served.start(
            folder.resolve("w"), Served.settings(new Grants(Set.of(allowed), Set.of()), limits));
    page = new ConsolePage(served);
  }

  private void asOwner(String sql) throws SQLException {
    try (Connection owner = Sql.open(folder.resolve("w"))) {
      Sql.run(owner, sql);
    }
  }

  @AfterEach
  void stop() {
    served.close();
  }

  @Test
  void callsNeedBothKeysAndEndWithSigningOut() throws Exception {
    serve(Served.USUAL);
    String cookie = page.cookie;
    String token = page.token;
    page.cookie = new ConsolePage(served).cookie;
    assertThat(page.post("facts", Map.of()).statusCode()).isEqualTo(401);
    page.cookie = cookie;
    page.token = "";
    assertThat(page.post("facts", Map.of()).statusCode()).isEqualTo(401);
    page.token = token;
    page.start(Map.of("sql", ENDLESS));
    served.awaitUsage(1, 1);
    assertThat(new ConsolePage(served).call("state", Map.of("execution", 1)).has("status"))
        .isFalse();

    page.call("sign-out", Map.of());
    served.awaitUsage(0, 0);
    assertThat(page.post("facts", Map.of()).statusCode()).isEqualTo(401);
  }

  @ParameterizedTest
  @ValueSource(strings = {"/console/api/facts", "/"})
  void refusalThatOutrunsTheRequestSaysThatTheConnectionEnds(String path) throws Exception {
    serve(Served.USUAL);
    URI server = URI.create("http://" + served.server().address());
    try (Socket socket = new Socket(server.getHost(), server.getPort())) {
      String head = "POST " + path + " HTTP/1.1\r\nHost: localhost\r\nContent-Length: 2\r\n\r\n";
      socket.getOutputStream().write(head.getBytes(UTF_8));
      assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
          .startsWith("HTTP/1.1 401")
          .contains("Connection: close");
    }
  }

  @Test
  void grantsAndTheLimitOnStatementsHold() throws Exception {
    serve(new Limits(8, 1, Duration.ofMillis(50), Duration.ofMinutes(5)));
    for (String sql :
        List.of("CREATE TABLE t (n INT)", "SELECT * FROM csv('x.csv')", "SELECT * FROM sys.runs")) {
      assertThat(page.run(sql).at("/error/code").asText()).as(sql).isEqualTo("NOT_ALLOWED");
    }
    assertThat(page.call("query", Map.of("sql", "DROP TABLE t; SELECT 1")).get("code").asText())
        .isEqualTo("NOT_ALLOWED");

    page.start(Map.of("sql", ENDLESS));
    served.awaitUsage(2, 1);
    assertThat(page.call("query", Map.of("sql", "SELECT 1")).get("code").asText())
        .isEqualTo("SERVER_BUSY");
    page.call("leave", Map.of());
    served.awaitUsage(0, 0);
  }

  @Test
  void planMovesNoRowEvenUnderExplainAnalyze() throws Exception {
    serve(Served.USUAL, Grant.WRITE);
    page.run("CREATE TABLE t (n INT)");
    page.start(
        Map.of(
            "sql",
            "DROP TABLE t;\nEXPLAIN ANALYZE INSERT INTO t VALUES (1);\nSELECT 1",
            "planAt",
            Map.of("line", 2, "column", 9)));
    JsonNode flow = page.await().at("/timeline/flow");
    assertThat(flow.at("/diagram/boxes").findValuesAsText("name")).endsWith("insert into");
    assertThat(flow.get("counts")).isEmpty();
    assertThat(page.run("SELECT * FROM t").at("/result/rows").asLong(-1)).isZero();
  }

  @Test
  void samplesAreTheFirstRowsOfTheStatementsOwnFlow() throws Exception {
    serve(Served.USUAL);
    JsonNode flow =
        page.run(
                "SELECT count(*) FROM generate_series(1, (SELECT 3000000)) WHERE value % 20000 = 0")
            .at("/timeline/flow");
    assertThat(flow.get("counts").findValuesAsText("rows"))
        .containsExactly("3000000", "150", "1", "1");
    assertThat(page.sample(1, 0).get("rows"))
        .map(row -> row.get(0).asLong())
        .containsExactlyElementsOf(LongStream.rangeClosed(1, 100).boxed().toList());
    page.run("SELECT max(value) FROM generate_series(1, 3000000) WHERE value % 20000 = 0");
    assertThat(page.sample(1, 1).get("rows"))
        .map(row -> row.get(0).asLong())
        .containsExactlyElementsOf(
            LongStream.rangeClosed(1, 100).map(n -> n * 20_000).boxed().toList());
  }

  @Test
  void insidesOfAnothersViewOrVirtualTableStayHidden() throws Exception {
    Path file =
        Files.writeString(folder.resolve("hush.csv"), "n,hushed\n1,hush1\n2,hush2\nhush3,x\n");
    asOwner(
        "CREATE VIRTUAL TABLE f USING csv('"
            + file
            + "', types => 'n INT', on_error => 'skip');"
            + "CREATE VIEW v AS SELECT n FROM f WHERE hushed <> 'hush2'");
    serve(Served.USUAL, Grant.values());

    JsonNode state = page.run("SELECT * FROM v");
    assertThat(state.at("/timeline/flow/diagram/boxes")).isNotEmpty();
    assertThat(state.toString()).doesNotContain("hush", "skipped\"");
    assertThat(page.sample(1, 0).get("code").asText()).isEqualTo("NOT_ALLOWED");
    assertThat(page.call("sample", Map.of("step", 1, "from", 0)).get("code").asText())
        .isEqualTo("NOT_ALLOWED");
    page.run("EXPLAIN (FORMAT MERMAID) SELECT * FROM v");
    assertThat(page.call("rows", Map.of("count", 99)).toString())
        .contains("filter")
        .doesNotContain("hush");

    assertThat(page.run("SELECT n FROM f").toString()).doesNotContain("hush", "skipped\"");
    assertThat(page.sample(1, 0).get("rows")).hasToString("[[\"1\"],[\"2\"]]");
    assertThat(page.call("sample", Map.of("step", 1, "from", 0)).get("code").asText())
        .isEqualTo("NOT_ALLOWED");
  }

  @Test
  void badRowsNeedTheirGrantAndSecretsStayMasked() throws Exception {
    serve(Served.USUAL, Grant.WRITE);
    JsonNode state =
        page.run(
            """
            DECLARE @key VARCHAR SECRET = 'hush-hush';
            SELECT length(t) FROM (SELECT @key || value AS t FROM generate_series(1, 2) ORDER BY 1)
            """);
    assertThat(state.toString()).contains("***").doesNotContain("hush");
    assertThat(page.sample(2, 1).toString()).contains("***1").doesNotContain("hush");
    assertThat(page.call("sample", Map.of("step", 2, "from", 0)).get("code").asText())
        .isEqualTo("NOT_ALLOWED");
  }

  @Test
  void downloadsNeedNoGrantGuardFormulasAndRunNothingAgain() throws Exception {
    serve(Served.USUAL, Grant.WRITE);
    page.run("CREATE TABLE t (v VARCHAR)");
    page.run(
        "INSERT INTO t VALUES ('=1+1'); SELECT v, 'é' AS v FROM t; INSERT INTO t VALUES ('later')");
    HttpResponse<byte[]> csv = page.post("download", Map.of("format", "csv"));
    assertThat(new String(csv.body(), UTF_8)).isEqualTo("\uFEFFv,v\n'=1+1,é\n");
    assertThat(csv.headers().firstValue("X-Penstock-Warnings").orElseThrow())
        .startsWith("FORMULAS_GUARDED");
    Path book =
        Files.write(
            folder.resolve("r.xlsx"), page.post("download", Map.of("format", "xlsx")).body());
    try (Connection reader = DriverManager.getConnection("jdbc:penstock:mem")) {
      assertThat(Sql.run(reader, "SELECT v FROM excel('" + book + "')")).containsExactly("=1+1");
    }
    assertThat(page.post("download", Map.of("format", "../x")).statusCode()).isEqualTo(400);
    assertThat(page.run("SELECT * FROM t").at("/result/rows").asLong()).isEqualTo(2);
  }

  @Test
  void largeResultWaitsToBeWantedAndIsNeverDownloadedInPart() throws Exception {
    serve(Served.USUAL);
    String large = "SELECT value FROM generate_series(1, 150000)";
    assertThat(page.run(large).at("/result/rows").asLong()).isEqualTo(100_000);
    assertThat(page.post("download", Map.of("format", "csv")).statusCode()).isEqualTo(400);
    page.call("cancel", Map.of());
    assertThat(page.await().get("status").asText()).isEqualTo("CANCELLED");
    assertThat(page.post("download", Map.of("format", "csv")).statusCode()).isEqualTo(400);

    assertThat(page.run(large).get("status").asText()).isEqualTo("PAUSED");
    page.call("read-all", Map.of());
    assertThat(page.await().at("/result/rows").asLong()).isEqualTo(150_000);
    assertThat(page.call("rows", Map.of("from", 149_998, "count", 5)).get("rows"))
        .hasToString("[[\"149999\"],[\"150000\"]]");
    assertThat(new String(page.post("download", Map.of("format", "csv")).body(), UTF_8))
        .hasLineCount(150_001);
    served.awaitUsage(2, 0);
  }

  @Test
  void restOfATransactionThatWasLeftIdleIsNotRun() throws Exception {
    serve(Limits.of(4, Duration.ofMillis(300)), Grant.WRITE);
    assertThat(
            page.run("CREATE TABLE t (n INT); BEGIN; INSERT INTO t VALUES (1)")
                .get("inTransaction")
                .asBoolean())
        .isTrue();
    served.awaitUsage(0, 0);
    page.start(Map.of("sql", "INSERT INTO t VALUES (2); COMMIT", "inTransaction", true));
    JsonNode refused = page.await();
    assertThat(refused.at("/error/code").asText()).isEqualTo("LEFT_IDLE");
    assertThat(refused.get("inTransaction").asBoolean()).isFalse();
    assertThat(page.run("SELECT * FROM t").at("/result/rows").asLong(-1)).isZero();
  }
}
