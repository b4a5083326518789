package dev.penstock.rss;

import static dev.penstock.rss.Calls.error;
import static dev.penstock.rss.Calls.rss;
import static dev.penstock.rss.Calls.select;
import static dev.penstock.rss.Feeds.titled;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.testing.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Phaser;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SeveralFeedsTest {
  @AutoClose private final FeedServer server = new FeedServer();
  private final String first = server.serve("/a", titled("A"));
  private final String second = server.serve("/b", titled("B"));
  @TempDir Path folder;

  SeveralFeedsTest() throws IOException {}

  @ParameterizedTest
  @ValueSource(strings = {"%s %s", "%s, %s", "\n  %s \r\n\n\t%s\n"})
  void aListIsReadInOrderAlsoFromTheCatalog(String form) throws Exception {
    String list = form.formatted(second, first);
    assertThat(select("title, feed_url", list)).containsExactly("B|" + second, "A|" + first);
    assertThat(Sql.run("CREATE VIRTUAL TABLE n USING " + rss(list), "SELECT title FROM n").rows())
        .containsExactly("B", "A");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void feedsAreFetchedAtOnceWhateverTheThreads(int threads) throws Exception {
    Phaser fourAtOnce = new Phaser(4);
    String url =
        server.handle(
            "/held",
            exchange -> {
              fourAtOnce.arriveAndAwaitAdvance();
              FeedServer.send(
                  exchange, 200, titled(exchange.getRequestURI().getQuery()).getBytes(UTF_8));
            });
    List<String> titles = List.of("d", "a", "c", "b");
    String list = titles.stream().map(title -> url + "?" + title).collect(joining(" "));
    assertThat(Sql.with("threads=" + threads, "SELECT title FROM " + rss(list)).rows())
        .isEqualTo(titles);
  }

  @Test
  void aLongListIsFetchedOnceEach() throws Exception {
    assertThat(select("count(*)", (first + " ").repeat(30))).containsExactly("30");
    assertThat(server.requests).hasSize(30);
  }

  @Test
  void aFeedTooLargeToWaitIsFetchedInItsTurn() throws Exception {
    CompletableFuture<Void> sent = new CompletableFuture<>();
    byte[] large = (titled("Large") + " ".repeat(6 << 20)).getBytes(UTF_8);
    String slow =
        server.handle(
            "/slow",
            exchange -> {
              sent.join();
              FeedServer.send(exchange, 200, titled("Slow").getBytes(UTF_8));
            });
    String url =
        server.handle(
            "/large",
            exchange -> {
              try {
                // The first answer has no end, so only giving it up lets the statement go on.
                exchange.sendResponseHeaders(200, 0);
                do {
                  exchange.getResponseBody().write(large);
                } while (!sent.isDone());
              } finally {
                sent.complete(null);
              }
            });
    assertThat(Sql.with("threads=1", "SELECT title FROM " + rss(slow + " " + url)).rows())
        .containsExactly("Slow", "Large");
  }

  @Test
  void aDeadFeedFailsTheStatementOrIsSkippedWithAWarning() throws Exception {
    String list = first + " " + server.url("/gone") + " " + second;
    assertThat(error(list)).contains("RSS_HTTP_STATUS", "/gone", "on_error => 'skip'");
    Sql skipped = Sql.run("SELECT title FROM " + rss(list, "on_error => 'skip'"));
    assertThat(skipped.rows()).containsExactly("A", "B");
    assertThat(skipped.warnings()).singleElement().asString().contains("/gone", "404");
  }

  @Test
  void aWrongEntryIsNamedByItsPlace() {
    assertThat(error(first + "\nnews.xml")).contains("URL 2 of 2", "does not start with http");
    assertThat(server.requests).isEmpty();
  }

  @Test
  void opmlNamesEachFeedOnceAndKeepsItsTokensToItself() throws Exception {
    Path list =
        opml(
            "<outline text='R & D'><outline xmlUrl='%s?token=s3cr3t&x=1'/><outline xmlurl='%s'/></outline><outline xmlUrl='%2$s'/>"
                .formatted(second, first));
    assertThat(Sql.rows("SELECT title, feed_url FROM " + Sql.quote(list)))
        .containsExactly("B|" + second + "?token=***&x=1", "A|" + first);
    assertThat(server.requests).anyMatch(request -> request.url().toString().contains("s3cr3t"));
  }

  @Test
  void opmlLeadsOnlyToTheWeb() throws Exception {
    Path feed = Feeds.save(folder, titled("Local"));
    assertThat(error(opml("<outline xmlUrl='" + feed.toUri() + "'/>")))
        .contains("feeds.opml line 2", "does not start with http");
    assertThat(error(opml("<outline text='empty'/>"))).contains("feeds.opml", "names no feed");
    assertThat(error(Files.move(opml(""), folder.resolve("list.xml")))).contains("OPML", ".opml");
  }

  private Path opml(String outlines) throws IOException {
    return Files.writeString(
        folder.resolve("feeds.opml"), "<opml version='2.0'><body>\n" + outlines + "</body></opml>");
  }

  @Test
  void planShowsEachUrlAndNoQuery() throws Exception {
    String list = "\n  " + first + "?q=north wind\n  " + second + "?q=south";
    assertThat(String.join("\n", Sql.rows("EXPLAIN SELECT title FROM " + rss(list))))
        .contains(first + "?...", second + "?...")
        .doesNotContain("north", "wind", "south");
  }
}
