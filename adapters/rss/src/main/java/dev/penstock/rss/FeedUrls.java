package dev.penstock.rss;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.penstock.api.ErrorCode;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.HexFormat;
import java.util.regex.Pattern;

/** Checks, shows and resolves URLs. No error here repeats one, as it might hold a password. */
final class FeedUrls {
  private static final Pattern HTTP = Pattern.compile("(?i)https?://");
  private static final Pattern URL_LIKE =
      Pattern.compile("(?i)://|(?:^|[/\\\\])(?:https?:|[^/\\\\:]++:[^/\\\\]*@[^/\\\\]++/)");
  private static final Pattern SCHEME = Pattern.compile("[A-Za-z][A-Za-z0-9+.-]*+:");
  private static final Pattern USER = Pattern.compile("://[^/?#]*@");
  private static final Pattern NEEDS_ESCAPE =
      Pattern.compile("[^!-~]|[\"<>\\\\^`{|}]|%(?![0-9A-Fa-f]{2})");
  private static final Pattern QUERY_AND_FRAGMENT = Pattern.compile("(?s)[?#].*");
  private static final Pattern ABOVE_ROOT = Pattern.compile("^([^/]*//[^/]*)(?:/\\.\\.(?=/))++");
  private static final int LAST_PORT = 65_535;

  private FeedUrls() {}

  /** A mistyped URL counts too, since the error for a missing file would repeat its password. */
  static boolean isMeantAsUrl(String text) {
    return URL_LIKE.matcher(text).find();
  }

  /** The URL that the user gave, if it is one that may be fetched. */
  static URI parse(String typed) {
    String text = typed.strip();
    if (USER.matcher(text).find()) {
      throw ErrorCode.BAD_ARGUMENT.error(
          "the URL holds a user name or password, which plans and the catalog would show.",
          "Take it out. Put \"Basic \" and the Base64 of user:password in an environment variable,"
              + " and name that with authorization_env => 'FEED_AUTH'.");
    }
    if (!isHttp(text)) {
      throw ErrorCode.BAD_ARGUMENT.error(
          "the URL does not start with http:// or https://.",
          "Give such a URL, or the path of a file.");
    }
    try {
      return fetchable(text);
    } catch (URISyntaxException e) {
      throw ErrorCode.BAD_ARGUMENT.error(
          "the URL is not valid.",
          "Check its host and port. A password goes in authorization_env, not in the URL.");
    }
  }

  /** For a URL that stands in a statement, and so would be stored with it. */
  static void refuseSecrets(String typed) {
    if (Secrets.isInQuery(typed)) {
      throw ErrorCode.BAD_ARGUMENT.error(
          "the URL's query holds a password, token or key, which the catalog would keep.",
          "Move that name=value to an environment variable,"
              + " and name that with query_env => 'FEED_QUERY'.");
    }
  }

  /** Escapes what a browser would, such as a space, and checks that there is a host to ask. */
  static URI fetchable(String url) throws URISyntaxException {
    URI uri = new URI(escaped(url));
    if (uri.getHost() == null || uri.getPort() > LAST_PORT) {
      throw new URISyntaxException("", "no valid host and port");
    }
    return uri;
  }

  /** The URL with more parameters in its query. */
  static URI withQuery(URI url, String parameters) throws URISyntaxException {
    String query = url.getRawQuery() == null ? "" : url.getRawQuery() + "&";
    return fetchable(withoutQuery(url) + "?" + query + parameters.replace("#", "%23"));
  }

  static String withoutUser(String url) {
    return USER.matcher(url).replaceFirst("://");
  }

  static String withoutQuery(URI url) {
    return QUERY_AND_FRAGMENT.matcher(url.toString()).replaceFirst("");
  }

  static boolean isHttp(String text) {
    return HTTP.matcher(text).lookingAt();
  }

  /** Makes a link absolute. One that cannot be made so stays as written. */
  static String resolve(String base, String link) {
    if (base.isEmpty() || SCHEME.matcher(link).lookingAt()) {
      return link;
    }
    try {
      URI start = new URI(escaped(base));
      // URI follows RFC 2396, which reads these three cases otherwise than browsers do.
      if (link.isEmpty() || link.startsWith("?")) {
        return withoutQuery(start) + link;
      }
      if (start.getRawAuthority() != null && start.getRawPath().isEmpty()) {
        start = start.resolve("/");
      }
      String resolved = start.resolve(new URI(escaped(link))).toString();
      return ABOVE_ROOT.matcher(resolved).replaceFirst("$1");
    } catch (URISyntaxException e) {
      return link;
    }
  }

  private static String escaped(String url) {
    HexFormat percent = HexFormat.of().withPrefix("%").withUpperCase();
    return NEEDS_ESCAPE
        .matcher(url)
        .replaceAll(character -> percent.formatHex(character.group().getBytes(UTF_8)));
  }
}
