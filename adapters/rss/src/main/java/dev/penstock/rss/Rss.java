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
import java.util.regex.Pattern;

/** Reads news feeds, one row for each item. */
@Plugin(name = "rss", doc = "Reads the items of RSS, Atom and JSON feeds.")
public record Rss(
    @Property(doc = "an http or https URL, a file, a folder or a glob") Location url,
    @Property(doc = "the encoding, in place of the one that the feed or its server declares")
        Optional<Charset> encoding,
    @Property(doc = "the longest that a download may take, with its redirects", orElse = "60")
        int timeoutSeconds,
    @Property(doc = "the environment variable that holds the Authorization header")
        Optional<String> authorizationEnv,
    @Property(doc = "the environment variable that holds secret parameters for the URL's query")
        Optional<String> queryEnv)
    implements Source {
  private static final Pattern VARIABLE_NAME = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");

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
    return FeedUrls.isMeantAsUrl(url.text());
  }

  private void checkArguments() {
    if (isRemote()) {
      FeedUrls.parse(url.text());
    }
    if (timeoutSeconds < 1) {
      throw ErrorCode.BAD_ARGUMENT.error(
          "timeout_seconds is " + timeoutSeconds + ".", "Give 1 or more.");
    }
    authorizationEnv.ifPresent(name -> checkVariableName("authorization_env", name));
    queryEnv.ifPresent(name -> checkVariableName("query_env", name));
  }

  private static void checkVariableName(String property, String name) {
    if (!VARIABLE_NAME.matcher(name).matches()) {
      // The value is not shown: it may be the secret itself.
      throw ErrorCode.BAD_ARGUMENT.error(
          property + " is not the name of an environment variable.",
          "Put the secret in a variable and give that variable's name, such as 'FEED_SECRET'.");
    }
  }
}
