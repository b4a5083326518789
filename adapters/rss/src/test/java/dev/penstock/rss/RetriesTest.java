package dev.penstock.rss;

import static dev.penstock.rss.Calls.error;
import static dev.penstock.rss.Calls.rss;
import static dev.penstock.rss.Calls.select;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpHandler;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.sql.Connection;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class RetriesTest {
  private static final byte[] ONE = Feeds.titled("One").getBytes(UTF_8);

  @AutoClose private final FeedServer server = new FeedServer();

  RetriesTest() throws IOException {}

  /** A feed that is served once the first request has been mistreated. */
  private String afterOne(HttpHandler first) {
    return server.handle(
        "/feed",
        exchange -> {
          if (server.requests.size() == 1) {
            first.handle(exchange);
          } else {
            FeedServer.send(exchange, 200, ONE);
          }
        });
  }

  @ParameterizedTest
  @ValueSource(ints = {429, 502, 503, 504})
  void aBusyServerIsAskedAgain(int status) throws Exception {
    String url =
        afterOne(exchange -> FeedServer.send(exchange, status, ONE, "Retry-After", "soon"));
    assertThat(select("title", url)).containsExactly("One");
    assertThat(server.requests).hasSize(2);
  }

  @Test
  void soIsOneThatHangsUp() throws Exception {
    String url =
        afterOne(
            exchange -> {
              exchange.sendResponseHeaders(200, ONE.length);
              exchange.getResponseBody().write(ONE, 0, 20);
              exchange.getResponseBody().flush();
              exchange.getResponseBody().close();
            });
    assertThat(select("title", url)).containsExactly("One");
  }

  @Test
  void andOneThatResetsTheConnection() throws Exception {
    try (ServerSocket listener = new ServerSocket(0, 5, InetAddress.getByName("127.0.0.1"))) {
      String url = "http://127.0.0.1:" + listener.getLocalPort() + "/";
      FutureTask<List<String>> query = new FutureTask<>(() -> select("title", url));
      new Thread(query).start();
      // The JDK's client tries a second time by itself.
      for (int reset = 0; reset < 2; reset++) {
        try (Socket socket = listener.accept()) {
          socket.getInputStream().read();
          socket.setSoLinger(true, 0);
        }
      }
      try (Socket socket = listener.accept()) {
        String head = "HTTP/1.1 200 OK\r\nContent-Length: " + ONE.length + "\r\n\r\n";
        socket.getOutputStream().write((head + Feeds.titled("One")).getBytes(UTF_8));
        assertThat(query.get()).containsExactly("One");
      }
    }
  }

  @Test
  void retriesAreCountedAndOnlyForSomeStatuses() {
    assertThat(error(server.serve("/busy", 503, ONE), "retries => 1"))
        .contains("503 after 2 tries");
    assertThat(error(server.serve("/broken", 500, ONE))).contains("status 500.");
    assertThat(error(server.url("/busy"), "retries => 0")).contains("status 503.");
    assertThat(error(server.url("/busy"), "retries => -1")).contains("retries is -1");
    assertThat(server.requests).hasSize(4);
  }

  @Test
  void noRequestComesBeforeTheTimeThatTheServerNames() throws Exception {
    long[] refusedAt = {0};
    String url =
        afterOne(
            exchange -> {
              refusedAt[0] = System.nanoTime();
              FeedServer.send(exchange, 429, ONE, "Retry-After", "1");
            });
    assertThat(select("title", url)).containsExactly("One");
    assertThat(server.requests.get(1).nanoTime() - refusedAt[0]).isGreaterThan(1_000_000_000L);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "61",
        "99999999999999999999",
        "Tue, 01 Jan 2199 00:00:00 GMT",
        "Tue Jan  1 00:00:00 2199"
      })
  void aWaitPastTheTimeOutIsNotBegun(String wait) {
    assertThat(error(server.serve("/feed", 429, ONE, "Retry-After", wait)))
        .contains("RSS_HTTP_STATUS", "asks for a wait of", "timeout_seconds");
    assertThat(server.requests).hasSize(1);
  }

  @Test
  void cancellingEndsTheWait() throws Exception {
    CountDownLatch refused = new CountDownLatch(1);
    String url =
        afterOne(
            exchange -> {
              FeedServer.send(exchange, 503, ONE, "Retry-After", "3000");
              refused.countDown();
            });
    try (Connection connection = Calls.connect();
        Statement statement = connection.createStatement()) {
      String load = "CREATE TABLE t AS SELECT title FROM " + rss(url, "timeout_seconds => 3600");
      FutureTask<?> running = new FutureTask<>(() -> statement.execute(load));
      new Thread(running).start();
      refused.await();
      statement.cancel();
      assertThatThrownBy(running::get).hasMessageContaining("cancel");
    }
  }
}
