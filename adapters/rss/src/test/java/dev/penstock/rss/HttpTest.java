package dev.penstock.rss;

import static dev.penstock.rss.Calls.error;
import static dev.penstock.rss.Calls.rss;
import static dev.penstock.rss.Calls.select;
import static dev.penstock.rss.Feeds.titled;
import static dev.penstock.rss.Feeds.withItems;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.testing.Sql;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class HttpTest {
  private static final byte[] ONE = titled("One").getBytes(UTF_8);

  @AutoClose private final FeedServer server = new FeedServer();
  private final CountDownLatch trickling = new CountDownLatch(1);
  private final CountDownLatch hungUp = new CountDownLatch(1);

  HttpTest() throws IOException {}

  @Test
  void loadsATableAndFetchesOnlyToRun() throws Exception {
    String url = server.serve("/feed", withItems("<title>A</title><pubDate>2024-03-05</pubDate>"));
    String define = "CREATE VIRTUAL TABLE news USING " + rss(url);
    Sql.run(define, "EXPLAIN SELECT * FROM news");
    assertThat(server.requests).isEmpty();
    String load = "CREATE TABLE kept AS SELECT title, published, feed_url FROM news";
    assertThat(Sql.run(define, load, "SELECT * FROM kept").rows())
        .containsExactly("A|2024-03-05 00:00:00|" + url);
    assertThat(server.header("User-Agent")).singleElement().asString().startsWith("Penstock");
  }

  @Test
  void asksForGzipAndUnpacksIt() throws Exception {
    String url = server.serve("/feed", 200, Feeds.gzip(ONE), "Content-Encoding", "gzip");
    assertThat(select("title", url)).containsExactly("One");
    assertThat(server.header("Accept-Encoding")).containsExactly("gzip");
    assertThat(error(server.serve("/br", 200, ONE, "Content-Encoding", "br"))).contains("\"br\"");
  }

  @Test
  void escapesTheUrlAsABrowserWould() throws Exception {
    assertThat(select("title", server.serve("/feed", 200, ONE) + "?q=café au|lait%20100%"))
        .containsExactly("One");
    assertThat(server.requests.get(0).url().getQuery()).isEqualTo("q=café au|lait 100%");
  }

  @Test
  void resolvesLinksAgainstTheEndOfTheRedirects() throws Exception {
    server.serve("/new/feed", withItems("<link>one</link>", "<link>../../two?a=1</link>"));
    String url = server.redirect("/old", "new/feed");
    assertThat(select("link, feed_url", url))
        .containsExactly(server.url("/new/one|") + url, server.url("/two?a=1|") + url);
  }

  @Test
  void boundsRedirectsAndNeverFollowsOneToAFile(@TempDir Path folder) throws Exception {
    assertThat(error(server.redirect("/loop", "/loop"))).contains("more than 10 times");
    assertThat(server.requests).hasSize(11);
    String file = Feeds.save(folder, ONE).toUri().toString();
    assertThat(error(server.redirect("/file", file)))
        .contains("RSS_BAD_REDIRECT", "other than an http or https URL");
  }

  @ParameterizedTest
  @CsvSource({"404, Check the URL", "401, authorization_env", "503, later", "302, Check the URL"})
  void aStatusOtherThanSuccessIsAnError(int status, String wayOut) {
    String url = server.serve("/feed", status, ONE);
    assertThat(error(url, "retries => 0"))
        .contains("RSS_HTTP_STATUS: " + url, "status " + status, wayOut);
  }

  @Test
  void anEmptyAnswerIsAnError() {
    assertThat(error(server.serve("/feed", 204, new byte[0]))).contains("an empty document");
  }

  @Test
  void anUnreachableFeedIsAShortError() throws Exception {
    String url = FeedServer.closedUrl();
    assertThat(error(url))
        .startsWith("RSS_UNREACHABLE: " + url + ": cannot connect to 127.0.0.1:")
        .contains("Check the URL")
        .hasLineCount(2);
  }

  @Test
  void aBodyThatBreaksOffIsAnError() {
    String url =
        server.handle(
            "/feed",
            exchange -> {
              exchange.sendResponseHeaders(200, ONE.length + 1);
              exchange.getResponseBody().write(ONE);
              exchange.getResponseBody().flush();
              exchange.getResponseBody().close();
            });
    assertThat(error(url, "retries => 0")).contains("RSS_UNREACHABLE", "broke off");
  }

  @Test
  void aSilentServerTimesOut() {
    String url = server.handle("/feed", exchange -> LockSupport.parkNanos(100_000_000_000L));
    assertThat(error(url, "timeout_seconds => 1")).contains("RSS_TIMEOUT", "timeout_seconds");
    assertThat(error(url, "timeout_seconds => 0")).contains("BAD_ARGUMENT", "timeout_seconds");
  }

  @Test
  void aTricklingBodyTimesOutAndIsHungUpOn() throws Exception {
    assertThat(error(trickle(), "timeout_seconds => 2")).contains("RSS_TIMEOUT", "within 2 s");
    hungUp.await();
  }

  @Test
  void cancellingEndsTheDownload() throws Exception {
    String query = "SELECT title FROM " + rss(trickle(), "timeout_seconds => 3600");
    try (Connection connection = Calls.connect();
        Statement statement = connection.createStatement()) {
      FutureTask<?> running = new FutureTask<>(() -> statement.executeQuery(query).next());
      new Thread(running).start();
      trickling.await();
      statement.cancel();
      assertThatThrownBy(running::get)
          .cause()
          .isInstanceOf(SQLException.class)
          .hasMessageContaining("cancel");
      hungUp.await();
    }
  }

  @Test
  void boundsTheSizeAsPromisedAsSentAndAsUnpacked() throws Exception {
    byte[] tooMuch = new byte[(64 << 20) + 1];
    String promised =
        server.handle(
            "/promised",
            exchange -> {
              exchange.sendResponseHeaders(200, 1L << 40);
              exchange.getResponseBody().flush();
              LockSupport.parkNanos(100_000_000_000L);
            });
    String sent =
        server.handle(
            "/sent",
            exchange -> {
              exchange.sendResponseHeaders(200, 0);
              exchange.getResponseBody().write(tooMuch);
            });
    String unpacked = server.serve("/unpacked", 200, Feeds.gzip(tooMuch));
    for (String url : new String[] {promised, sent, unpacked}) {
      assertThat(error(url)).contains("RSS_TOO_LARGE", "larger than 64 MB");
    }
  }

  @Test
  void goesThroughTheProxyOfTheJvm() throws Exception {
    server.serve("/feed", 200, ONE);
    String url = FeedServer.closedUrl();
    System.setProperty("http.proxyHost", "127.0.0.1");
    System.setProperty("http.proxyPort", Integer.toString(server.port()));
    System.setProperty("http.nonProxyHosts", "");
    try {
      assertThat(select("title", url)).containsExactly("One");
    } finally {
      System.clearProperty("http.proxyHost");
      System.clearProperty("http.proxyPort");
      System.clearProperty("http.nonProxyHosts");
    }
    assertThat(server.requests.get(0).url()).hasToString(url);
  }

  @Test
  void leavesNoThreadThatKeepsTheJvmAlive() throws Exception {
    select("title", server.serve("/feed", 200, ONE));
    assertThat(Thread.getAllStackTraces().keySet())
        .filteredOn(thread -> thread.getName().matches("rss-download|HttpClient-.*"))
        .isNotEmpty()
        .allMatch(Thread::isDaemon);
  }

  /** A feed that never ends. */
  private String trickle() {
    return server.handle(
        "/slow",
        exchange -> {
          exchange.sendResponseHeaders(200, 0);
          try {
            while (!Thread.currentThread().isInterrupted()) {
              exchange.getResponseBody().write(' ');
              exchange.getResponseBody().flush();
              trickling.countDown();
              LockSupport.parkNanos(20_000_000);
            }
          } catch (IOException closedByClient) {
            hungUp.countDown();
          }
        });
  }
}
