package dev.penstock.rss;

import dev.penstock.api.Binder;
import dev.penstock.api.ErrorCode;
import dev.penstock.api.Location;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Plugin;
import dev.penstock.api.Property;
import dev.penstock.api.Source;
import dev.penstock.api.SplitReader;
import dev.penstock.api.Status;
import java.nio.charset.Charset;
import java.util.Optional;

/** Reads news feeds, one row for each item. */
@Plugin(
    name = "rss",
    local = true,
    doc = "Reads the items of RSS, Atom and JSON feeds.",
    extensions = {".rss", ".atom", ".opml"},
    bookmarks = true)
public record Rss(
    @Property(doc = "http or https URLs with white space between them, or a file, folder or glob")
        Location url,
    @Property(doc = "the encoding, in place of the one that the feed or its server declares")
        Optional<Charset> encoding,
    @Property(
            doc = "the longest that a download may take, with redirects and retries",
            orElse = "60")
        int timeoutSeconds,
    @Property(doc = "the environment variable that holds the Authorization header", env = true)
        Optional<String> authorizationEnv,
    @Property(
            doc = "the environment variable that holds secret parameters for the URL's query",
            env = true)
        Optional<String> queryEnv,
    @Property(doc = "a header as 'Name: value', or several as a JSON object")
        Optional<String> headers,
    @Property(
            doc = "the environment variable that holds secret headers, in the same form",
            env = true)
        Optional<String> headersEnv,
    @Property(doc = "the User-Agent header", orElse = "Penstock (feed reader)") String userAgent,
    @Property(doc = "how often to ask again when a server is busy or hangs up", orElse = "3")
        int retries)
    implements Source {
  private static final int MOST_RETRIES = 20;

  @Override
  public SplitReader bind(Binder binder) {
    try {
      checkArguments();
    } catch (PenstockException e) {
      binder.report(Status.BROKEN, e);
    }
    return new FeedReader(this, new FeedColumns(binder));
  }

  boolean isRemote() {
    return url.isUrl() ? !url.namesFiles() : FeedUrls.isMeantAsUrl(url.text());
  }

  boolean hasSecrets() {
    return authorizationEnv.isPresent() || queryEnv.isPresent() || headersEnv.isPresent();
  }

  /** What fails here never reaches a plan or the catalog. */
  private void checkArguments() {
    if (isRemote()) {
      FeedList.of(this);
    }
    if (timeoutSeconds < 1) {
      throw ErrorCode.BAD_ARGUMENT.error(
          "timeout_seconds is " + timeoutSeconds + ".", "Give 1 or more.");
    }
    if (retries < 0 || retries > MOST_RETRIES) {
      throw ErrorCode.BAD_ARGUMENT.error(
          "retries is " + retries + ".", "Give a number from 0 to " + MOST_RETRIES + ".");
    }
    authorizationEnv.ifPresent(name -> Secrets.checkVariableName("authorization_env", name));
    queryEnv.ifPresent(name -> Secrets.checkVariableName("query_env", name));
    headersEnv.ifPresent(name -> Secrets.checkVariableName("headers_env", name));
    RequestHeaders.typed(this);
  }
}
