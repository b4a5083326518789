package dev.penstock.rss;

import static dev.penstock.rss.Calls.error;
import static dev.penstock.rss.Calls.rss;
import static dev.penstock.rss.Calls.select;
import static dev.penstock.rss.Feeds.titled;
import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.testing.Sql;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The build sets FEED_AUTH, FEED_HEADERS and FEED_QUERY. Each holds the secret. */
class SecretsTest {
  private static final String SECRET = "s3cr3t";
  private static final String AUTHORIZED = "authorization_env => 'FEED_AUTH'";

  @AutoClose private final FeedServer server = new FeedServer();

  SecretsTest() throws IOException {}

  @ParameterizedTest
  @CsvSource({
    "http://ann:s3cr3t@%s/feed, authorization_env",
    "' http://ann:s3cr3t@%s/feed', authorization_env",
    "ann:s3cr3t@%s/feed, does not start with http://",
    "http:/ann:s3cr3t@%s/feed, does not start with http://",
    "ftp://ann:s3cr3t@%s/feed, authorization_env",
    "http://ann:a/s3cr3t@%s/feed, authorization_env",
    "http://ann:a#s3cr3t@%s/feed, authorization_env",
    "http://%s/feed?user=ann&Password=s3cr3t, query_env",
    "http://%s/feed?page=2&private_token=s3cr3t, query_env",
    "http://%s/feed?key=s3cr3t, query_env",
    "http://%s/feed?X-Amz-Signature=s3cr3t, query_env",
    "http://%1$s/feed http://%1$s/feed?apiKey=s3cr3t, query_env",
  })
  void aPasswordInTheUrlIsRefusedAndNotRepeated(String pattern, String wayOut) throws Exception {
    server.serve("/feed", titled("One"));
    String url = pattern.formatted("127.0.0.1:" + server.port());
    assertRefused(rss(url), wayOut);
  }

  private void assertRefused(String call, String wayOut) {
    for (String start :
        List.of(
            "SELECT * FROM ",
            "EXPLAIN SELECT * FROM ",
            "CREATE VIRTUAL TABLE n USING ",
            "CREATE VIEW n AS SELECT * FROM ")) {
      assertThat(Sql.error(start + call)).contains("BAD_ARGUMENT", wayOut).doesNotContain(SECRET);
    }
    assertThat(server.requests).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "headers | authorization: s3cr3t | headers_env",
        "headers | Cookie: a=s3cr3t | headers_env",
        "headers | X-Team: Bearer s3cr3t | headers_env",
        "headers | {\"From\": \"a\", \"X-API-Key\": \"s3cr3t\"} | headers_env",
        "headers | s3cr3t | Name: value",
        "headers | {\"From\": s3cr3t} | Name: value",
        "headers | Host: s3cr3t | Leave that header out",
        "headers | 'From: a\nX-Other: s3cr3t' | line break",
        "headers | {\"From\": \"a\\r\\nX-Other: s3cr3t\"} | line break",
        "user_agent | 'a\r\nX-Other: s3cr3t' | line break",
        "headers_env | X-Api-Key: s3cr3t | not the name of an environment variable"
      })
  void aSecretOrSmuggledHeaderIsRefusedAndNotRepeated(String option, String value, String wayOut) {
    assertRefused(
        rss(server.serve("/feed", titled("One")), option + " => " + Sql.quote(value)), wayOut);
  }

  @Test
  void addedHeadersStayWithTheirServer() throws Exception {
    try (FeedServer other = new FeedServer()) {
      String url = server.redirect("/feed", other.serve("/away", titled("One")));
      String call =
          rss(
              url,
              "headers => 'X-Team: a: b'",
              "headers_env => 'FEED_HEADERS'",
              "user_agent => 'Ann/1'");
      assertThat(Sql.rows("EXPLAIN SELECT title FROM " + call).toString())
          .contains("FEED_HEADERS")
          .doesNotContain(SECRET);
      assertThat(Sql.rows("SELECT title FROM " + call)).containsExactly("One");
      List<String> names = List.of("User-Agent", "X-Team", "X-Api-Key", "Cookie");
      assertThat(names.stream().map(name -> server.header(name).get(0)))
          .containsExactly("Ann/1", "a: b", SECRET, "id=" + SECRET);
      assertThat(names.stream().map(name -> other.header(name).get(0)))
          .containsExactly("Ann/1", null, null, null);
    }
  }

  @Test
  void aSecretIsForOneServerOfAList() throws Exception {
    String url = server.serve("/feed", titled("One"));
    assertRefused(rss(url + " " + FeedServer.closedUrl(), AUTHORIZED), "several servers");
    assertThat(select("title", url + " " + url, AUTHORIZED)).hasSize(2);
  }

  @Test
  void theAuthorizationHeaderStaysWithItsServer() throws Exception {
    try (FeedServer other = new FeedServer()) {
      server.serve("/feed", titled("One"));
      other.redirect("/away", server.url("/feed"));
      server.redirect("/second", other.url("/away"));
      String url = server.redirect("/first", "/second");
      assertThat(select("title", url, AUTHORIZED)).containsExactly("One");
      assertThat(server.header("Authorization"))
          .containsExactly("Bearer " + SECRET, "Bearer " + SECRET, null);
      assertThat(other.header("Authorization")).singleElement().isNull();
    }
  }

  @Test
  void theSecretQueryIsSentButNeverShown() throws Exception {
    String url = server.serve("/feed", Feeds.withItems("<link>#one</link>"));
    String option = "query_env => 'FEED_QUERY'";
    assertThat(select("link, feed_url", url + "?page=2", option))
        .containsExactly(url + "#one|" + url + "?page=2");
    assertThat(server.requests.get(0).url()).hasQuery("page=2&password=" + SECRET);
    assertThat(error(server.url("/missing"), option)).contains("404").doesNotContain(SECRET);
  }

  @Test
  void ordinaryParametersAreNoSecrets() throws Exception {
    String url = server.serve("/feed", titled("One")) + "?author=a&keyword=b&monkey=c&pageToken=d";
    assertThat(select("feed_url", url)).containsExactly(url);
  }

  @Test
  void theVariableMustBeNamedAndSet() {
    String url = server.serve("/feed", titled("One"));
    assertThat(error(url, "authorization_env => 'Bearer " + SECRET + "'"))
        .contains("not the name of an environment variable")
        .doesNotContain(SECRET);
    assertThat(error(url, "authorization_env => 'FEED_UNSET'")).contains("FEED_UNSET is not set");
    assertThat(server.requests).isEmpty();
  }
}
