package dev.penstock.rss;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Task;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.math.BigInteger;
import java.net.URI;
import java.net.http.HttpHeaders;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A server's answer. Only a success has its body. */
record Reply(URI url, int status, HttpHeaders headers, List<InputStream> body) {
  private static final Pattern CHARSET =
      Pattern.compile("(?i);\\s*charset\\s*=\\s*[\"']?([^\"';,\\s]+)");
  private static final Pattern PLAIN_OR_GZIP =
      Pattern.compile("(?i)|identity|none|(x-)?gzip|utf-8");
  private static final Pattern SECONDS = Pattern.compile("\\d+");
  private static final BigInteger LONGEST_WAIT = BigInteger.valueOf(Integer.MAX_VALUE);

  boolean isSuccess() {
    return status / 100 == 2;
  }

  /** Whether the same request may well succeed a little later. */
  boolean isBusy() {
    return status == 429 || status == 502 || status == 503 || status == 504;
  }

  /** The wait that the server asks for; zero if it names none that can be read. */
  Duration retryAfter() {
    String value = headers.firstValue("Retry-After").orElse("").strip();
    if (SECONDS.matcher(value).matches()) {
      return Duration.ofSeconds(new BigInteger(value).min(LONGEST_WAIT).longValue());
    }
    // The server's own clock is the one that its date was worked out by.
    Instant now = headers.firstValue("Date").flatMap(Reply::instant).orElseGet(Instant::now);
    return instant(value)
        .filter(now::isBefore)
        .map(then -> Duration.between(now, then))
        .orElse(Duration.ZERO);
  }

  /** The error for a status other than success. The remark, if any, continues its sentence. */
  PenstockException refusal(String remark) {
    return FeedErrors.HTTP_STATUS.error(
        url.getHost() + " answered with HTTP status " + status + remark + ".", wayOut());
  }

  FeedBytes document(Task task) throws IOException {
    String packing = headers.firstValue("Content-Encoding").orElse("");
    if (!PLAIN_OR_GZIP.matcher(packing).matches()) {
      throw ErrorCode.NOT_SUPPORTED.error(
          "the server packed the feed as " + PenstockException.quote(packing) + ", not as gzip.",
          "Download and unpack it with another tool, and read the file.");
    }
    Matcher charset = CHARSET.matcher(headers.firstValue("Content-Type").orElse(""));
    return new FeedBytes(
        FeedBytes.unpack(new SequenceInputStream(Collections.enumeration(body)), task),
        charset.find() ? charset.group(1) : null,
        FeedUrls.withoutQuery(url));
  }

  private String wayOut() {
    return switch (status) {
      case 401, 403 ->
          "If the feed needs a login, put the right Authorization header in an environment"
              + " variable and name that with authorization_env => 'FEED_AUTH'.";
      case 407 -> "The proxy wants a login, which rss cannot give. Download the feed to a file.";
      case 408, 429 -> "Try again later.";
      default -> status >= 500 ? "Try again later." : "Check the URL: the feed may have moved.";
    };
  }

  private static Optional<Instant> instant(String date) {
    try {
      return Optional.of(FeedDates.toUtc(date).toInstant(ZoneOffset.UTC));
    } catch (PenstockException notADate) {
      return Optional.empty();
    }
  }
}
