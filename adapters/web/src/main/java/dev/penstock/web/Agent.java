package dev.penstock.web;

import static java.util.stream.Collectors.joining;

import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import ua_parser.Client;
import ua_parser.Parser;

/**
 * What one User-Agent header says.
 *
 * @param texts a value for each of {@link #TEXT_NAMES}, encoded once for all the rows that share it
 */
record Agent(Vector texts, boolean isBot) {
  static final List<String> TEXT_NAMES =
      List.of("browser", "browser_version", "os", "os_version", "device");

  // The library's rules miss scripts, and crawlers that name themselves late in a long header.
  private static final Pattern AUTOMATED =
      Pattern.compile(
          "(?:bot|spider|crawler)/|https?://|headless|lighthouse|healthcheck"
              + "|^(?:curl|wget|python|go-http-client|java|apache-httpclient|libwww-perl|axios|node"
              + "|postmanruntime|guzzlehttp|kube-probe|googlehc|alwayson)|powershell/|zgrab|nmap"
              + "|sqlmap|nikto",
          Pattern.CASE_INSENSITIVE);

  /** Holds the rules apart, so that they load with the first row and not with every start. */
  private static final class Rules {
    static final Parser PARSER = new Parser();
  }

  static Agent parse(String logged) {
    // A log writes spaces as + or %20. Where spaces are left, a + is really one.
    String header = logged.contains(" ") ? logged : logged.replace('+', ' ').replace("%20", " ");
    Client client = Rules.PARSER.parse(header);
    boolean isSpider = "Spider".equals(client.device.family);
    Vector texts = Vector.of(Type.VARCHAR, TEXT_NAMES.size());
    texts.set(0, client.userAgent.family);
    texts.set(1, version(client.userAgent.major, client.userAgent.minor, client.userAgent.patch));
    texts.set(2, client.os.family);
    texts.set(3, version(client.os.major, client.os.minor, client.os.patch));
    texts.set(4, client.device.family);
    return new Agent(texts, isSpider || AUTOMATED.matcher(header).find());
  }

  private static @Nullable String version(@Nullable String... parts) {
    String version =
        Stream.of(parts).takeWhile(part -> part != null && !part.isEmpty()).collect(joining("."));
    return version.isEmpty() ? null : version;
  }
}
