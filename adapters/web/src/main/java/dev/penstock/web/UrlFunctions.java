package dev.penstock.web;

import dev.penstock.api.SqlFunction;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Takes URLs apart as logs have them, which is often in a form that java.net.URI refuses. */
public final class UrlFunctions {
  private static final Pattern AUTHORITY =
      Pattern.compile("(?:[A-Za-z][A-Za-z0-9+.-]*+:)?//([^/\\\\?#]*+)");

  private UrlFunctions() {}

  @SqlFunction(doc = "Decodes percent escapes, and + as a space.", selfContained = true)
  public static String urlDecode(String text) {
    return PercentEscapes.decode(text, true);
  }

  @SqlFunction(
      doc = "Decodes percent escapes, and + as a space if the second argument is true.",
      selfContained = true)
  public static String urlDecode(String text, boolean plusIsSpace) {
    return PercentEscapes.decode(text, plusIsSpace);
  }

  @SqlFunction(
      doc = "The decoded value of a parameter in a query string or a URL.",
      selfContained = true)
  public static @Nullable String urlParam(String url, String name) {
    String query = queryOf(before(url, '#'));
    for (int start = 0; start < query.length(); ) {
      int separator = query.indexOf('&', start);
      int end = separator < 0 ? query.length() : separator;
      String parameter = query.substring(start, end);
      String key = before(parameter, '=');
      if (urlDecode(key).equals(name)) {
        return urlDecode(parameter.substring(Math.min(key.length() + 1, parameter.length())));
      }
      start = end + 1;
    }
    return null;
  }

  @SqlFunction(
      doc = "The extension of the file that a URL or a path names, in lower case.",
      selfContained = true)
  public static @Nullable String urlExtension(String url) {
    Matcher authority = AUTHORITY.matcher(url);
    // Logs have paths such as //xmlrpc.php, so only a scheme shows that a host follows.
    String rest =
        !url.startsWith("/") && authority.lookingAt() ? url.substring(authority.end()) : url;
    String path = before(before(rest, '#'), '?');
    String file = before(path.substring(path.lastIndexOf('/') + 1), ';');
    int dot = file.lastIndexOf('.');
    return dot < 0 ? null : lowerOrNull(file.substring(dot + 1));
  }

  @SqlFunction(doc = "The host of a URL, in lower case and without its port.", selfContained = true)
  public static @Nullable String urlHost(String url) {
    Matcher authority = AUTHORITY.matcher(url);
    if (!authority.lookingAt()) {
      return null;
    }
    String host = authority.group(1).substring(authority.group(1).lastIndexOf('@') + 1);
    return lowerOrNull(host.startsWith("[") ? before(host.substring(1), ']') : before(host, ':'));
  }

  /** A bare query may hold a question mark in a value, as in {@code next=/a?b=1}. */
  private static String queryOf(String text) {
    String head = before(text, '?');
    boolean isUrl =
        text.startsWith("/")
            || AUTHORITY.matcher(text).lookingAt()
            || (head.length() < text.length() && !head.contains("=") && !head.contains("&"));
    return isUrl ? text.substring(Math.min(head.length() + 1, text.length())) : text;
  }

  private static String before(String text, char mark) {
    int at = text.indexOf(mark);
    return at < 0 ? text : text.substring(0, at);
  }

  private static @Nullable String lowerOrNull(String text) {
    return text.isEmpty() ? null : text.toLowerCase(Locale.ROOT);
  }
}
