package dev.penstock.rss;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.testing.Sql;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Polling feeds under a bookmark. */
class BookmarkTest {
  @TempDir Path folder;
  private final Map<String, String> feeds = new ConcurrentHashMap<>();
  private FeedServer server;
  private Connection connection;

  @BeforeEach
  void start() throws Exception {
    server = new FeedServer();
    server.handle(
        "/feed",
        exchange ->
            FeedServer.send(
                exchange, 200, feeds.get(exchange.getRequestURI().getQuery()).getBytes(UTF_8)));
    connection = DriverManager.getConnection("jdbc:penstock:mem;threads=2");
    try (Statement statement = connection.createStatement()) {
      statement.execute("CREATE TABLE t (title VARCHAR)");
    }
  }

  @AfterEach
  void stop() throws SQLException {
    server.close();
    connection.close();
  }

  @Test
  void historyAccumulatesByIdWithinEachFeed() throws Exception {
    String both = server.url("/feed?a") + " " + server.url("/feed?b");
    feeds.put("a", feed(item("1", "", "a1"), item("2", "", "a2"), item("2", "", "a2 again")));
    feeds.put("b", feed(item("1", "", "b1")));
    assertThat(load(both)).containsExactly("a1", "a2", "b1");
    feeds.put("a", feed(item("3", "", "a3"), item("2", "", "a2 edited")));
    feeds.put("b", feed(item("2", "", "b2"), item("1", "", "b1")));
    assertThat(load(both)).containsExactly("a3", "b2");
    feeds.put("a", feed(item("1", "", "a1")));
    assertThat(load(both)).isEmpty();
  }

  @Test
  void anItemWithNoIdIsKnownByItsLinkOrElseItsText() throws Exception {
    String url = server.url("/feed?a");
    feeds.put("a", feed(item("", "http://example.org/1", "one"), item("", "", "two")));
    assertThat(load(url)).containsExactly("one", "two");
    feeds.put(
        "a",
        feed(
            item("", "http://example.org/1", "edited"),
            item("", "", "two"),
            item("", "", "three")));
    assertThat(load(url)).containsExactly("three");
  }

  @Test
  void itemsThatShareALinkStayApart() throws Exception {
    String url = server.url("/feed?a");
    feeds.put("a", feed(item("", "http://example.org/", "one")));
    assertThat(load(url)).containsExactly("one");
    feeds.put(
        "a", feed(item("", "http://example.org/", "two"), item("", "http://example.org/", "one")));
    assertThat(load(url)).containsExactly("two");
  }

  @Test
  void aSavedFeedIsKnownUnderAnotherName() throws Exception {
    Path monday = Files.writeString(folder.resolve("monday.xml"), feed(item("1", "", "one")));
    Files.writeString(folder.resolve("other.xml"), feed(item("1", "", "other")));
    assertThat(load(folder.toString())).containsExactly("one", "other");
    Files.move(monday, folder.resolve("old.xml"));
    Files.writeString(
        folder.resolve("tuesday.xml"), feed(item("2", "", "two"), item("1", "", "one")));
    assertThat(load(folder.toString())).containsExactly("two");
  }

  /** The titles that one load adds. */
  private List<String> load(String location) throws SQLException {
    List<String> titles = new ArrayList<>();
    try (Statement statement = connection.createStatement()) {
      statement.execute(
          "INSERT INTO t SELECT title FROM rss(" + Sql.quote(location) + ", bookmark => 'news')");
      try (ResultSet rows = statement.executeQuery("SELECT title FROM t ORDER BY title")) {
        while (rows.next()) {
          titles.add(rows.getString(1));
        }
      }
      statement.execute("TRUNCATE TABLE t KEEP BOOKMARKS");
    }
    return titles;
  }

  private static String feed(String... items) {
    return "<rss version='2.0'><channel><title>News</title>"
        + String.join("", items)
        + "</channel></rss>";
  }

  private static String item(String id, String link, String title) {
    return "<item><title>"
        + title
        + "</title>"
        + (id.isEmpty() ? "" : "<guid isPermaLink='false'>" + id + "</guid>")
        + (link.isEmpty() ? "" : "<link>" + link + "</link>")
        + "</item>";
  }
}
