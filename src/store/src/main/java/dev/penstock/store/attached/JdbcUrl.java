package dev.penstock.store.attached;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * A URL with its secrets taken out, so that neither the catalog nor a driver's messages show them.
 *
 * @param properties what was taken out, under the names that drivers know
 */
record JdbcUrl(String text, Map<String, String> properties) {
  private static final String SECRET =
      "(?i:[\\w.-]*(?:password\\d?|passwd|passphrase|keypass|storepass|pwd|secret|token|credentials?"
          + "|(?:api|access|account|private|secret)_?key)|pass)";
  private static final Pattern LOGIN =
      Pattern.compile(
          "(?s)(?<=://)([^:/?;=\\[\\]]*):(?!\\d+(?:[?;,]|/[^?;@]*[?;]))(.*)@(?=[^@]*$)");
  private static final Pattern ORACLE_LOGIN =
      Pattern.compile("(?s)(?<=^jdbc:oracle:\\w{3,4}:)([^/@]+)/\"?(.*?)\"?@(?=[^@]*$)");
  private static final Pattern IN_QUERY = Pattern.compile("(?<=[?&])(" + SECRET + ")=([^&]*)&?");
  // MySQL's (host=a)(password=b) and (host=a,password=b).
  private static final List<Pattern> IN_BRACKETS =
      List.of(
          Pattern.compile("\\((" + SECRET + ")=([^(),]*)\\)"),
          Pattern.compile("(?<=\\()(" + SECRET + ")=([^(),]*),"),
          Pattern.compile(",(" + SECRET + ")=([^(),]*)(?=[,)])"));
  private static final Pattern IN_LIST =
      Pattern.compile("(?s)(?<=[;:(,])\\s*(" + SECRET + ")\\s*=\\s*(\\{(?:[^}]|}})*+}|[^;]*);?");

  static boolean isSecret(String property) {
    return property.matches(SECRET);
  }

  static JdbcUrl split(String url) {
    Map<String, String> taken = new LinkedHashMap<>();
    // Only PostgreSQL's driver takes a query to be percent-encoded.
    UnaryOperator<String> decode =
        url.startsWith("jdbc:postgresql:") ? JdbcUrl::decoded : UnaryOperator.identity();
    String rest = takeNamed(IN_QUERY, url.strip(), decode, taken);
    for (Pattern pattern : IN_BRACKETS) {
      rest = takeNamed(pattern, rest, UnaryOperator.identity(), taken);
    }
    rest = takeNamed(IN_LIST, rest, JdbcUrl::unbraced, taken);
    rest = takeLogin(ORACLE_LOGIN, rest, "@", UnaryOperator.identity(), taken);
    rest = takeLogin(LOGIN, rest, "", text -> decoded(text.replace("+", "%2B")), taken);
    return new JdbcUrl(taken.isEmpty() ? rest : rest.replaceFirst("[?&;]$", ""), taken);
  }

  private static String takeNamed(
      Pattern pattern, String url, UnaryOperator<String> value, Map<String, String> taken) {
    return pattern
        .matcher(url)
        .replaceAll(
            found -> {
              taken.put(propertyName(found.group(1)), value.apply(found.group(2)));
              return "";
            });
  }

  private static String takeLogin(
      Pattern pattern,
      String url,
      String left,
      UnaryOperator<String> value,
      Map<String, String> taken) {
    return pattern
        .matcher(url)
        .replaceFirst(
            found -> {
              taken.put("user", value.apply(found.group(1)));
              taken.put("password", value.apply(found.group(2)));
              return left;
            });
  }

  /** Drivers tell case apart, and SQL's keywords are often typed in capitals. */
  static String propertyName(String typed) {
    if (typed.matches("(?i)password|passwd|pwd|pass")) {
      return "password";
    }
    return typed.matches("(?i)user|username") ? "user" : typed;
  }

  private static String decoded(String text) {
    try {
      return URLDecoder.decode(text, UTF_8);
    } catch (IllegalArgumentException notEncoded) {
      return text;
    }
  }

  private static String unbraced(String text) {
    return (text.startsWith("{") && text.endsWith("}"))
        ? text.substring(1, text.length() - 1).replace("}}", "}")
        : text;
  }

  @Override
  public String toString() {
    return text;
  }
}
