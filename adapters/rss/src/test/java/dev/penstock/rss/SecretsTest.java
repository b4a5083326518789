package dev.penstock.rss;

import static dev.penstock.rss.Feeds.titled;
import static dev.penstock.rss.Sql.error;
import static dev.penstock.rss.Sql.rss;
import static dev.penstock.rss.Sql.select;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.sql.Connection;
import java.sql.Statement;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The build sets FEED_AUTH and FEED_QUERY. Both hold the secret. */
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
  })
  void aPasswordInTheUrlIsRefusedAndNotRepeated(String pattern, String wayOut) throws Exception {
    server.serve("/feed", titled("One"));
    String url = pattern.formatted("127.0.0.1:" + server.port());
    assertThat(error(url)).contains("BAD_ARGUMENT", wayOut).doesNotContain(SECRET);
    try (Connection connection = Sql.connect();
        Statement statement = connection.createStatement()) {
      assertThatThrownBy(() -> statement.execute("CREATE VIRTUAL TABLE news USING " + rss(url)))
          .hasMessageContaining(wayOut)
          .hasMessageNotContaining(SECRET);
    }
    assertThat(server.requests).isEmpty();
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
  void aTokenInTheQueryIsHidden() throws Exception {
    String query = "?private_token=" + SECRET + "&page=2";
    String url = server.serve("/feed", titled("One"));
    assertThat(select("feed_url", url + query)).containsExactly(url + "?private_token=***&page=2");
    assertThat(server.requests.get(0).url().getQuery()).contains(SECRET);
    assertThat(error(server.url("/missing") + query)).contains("404").doesNotContain(SECRET);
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
