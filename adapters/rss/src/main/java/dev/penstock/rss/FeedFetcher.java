package dev.penstock.rss;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * One download, with its redirects and retries, on a thread of its own. All its waiting is done on
 * futures, so a deadline or a stop ends it at once.
 */
final class FeedFetcher {
  private static final String ACCEPT =
      "application/rss+xml, application/atom+xml, application/feed+json,"
          + " application/xml;q=0.9, text/xml;q=0.9, */*;q=0.5";
  private static final long FIRST_PAUSE_MILLIS = 250;
  private static final long LONGEST_PAUSE_MILLIS = 8_000;
  // Until a thread of the engine waits for it, a download is outside the memory budget.
  private static final int MOST_BYTES_BEFORE_TURN = 4 << 20;

  private final Rss options;
  private final URI given;
  private final long deadline;
  private final CompletableFuture<Optional<Reply>> outcome = new CompletableFuture<>();
  private final AtomicBoolean started = new AtomicBoolean();
  private volatile boolean hasTurn;
  private int retries;

  FeedFetcher(Rss options, URI given) {
    this.options = options;
    this.given = given;
    deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(options.timeoutSeconds());
  }

  /** Starts, unless it has. */
  void start() {
    if (!started.getAndSet(true)) {
      Http.DAEMONS.execute(this::run);
    }
  }

  void takeTurn() {
    hasTurn = true;
  }

  void stop() {
    outcome.cancel(false);
  }

  /** A successful reply, or none if it grew too large before its turn. */
  Optional<Reply> await() {
    try {
      return outcome.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof PenstockException ours ? ours : e;
    }
  }

  private void run() {
    try {
      outcome.complete(Optional.of(followRedirects()));
    } catch (CancellationException outOfRoomOrStopped) {
      outcome.complete(Optional.empty());
    } catch (RuntimeException | Error e) {
      outcome.completeExceptionally(e);
    }
  }

  private Reply followRedirects() {
    URI url = firstUrl();
    Map<String, String> own = RequestHeaders.all(options);
    for (int redirects = 0; redirects <= Redirects.MOST; redirects++) {
      Reply reply = getWithRetries(url, withUsual(own));
      Optional<String> location = reply.headers().firstValue("Location");
      if (reply.isSuccess()) {
        return reply;
      }
      if (!Redirects.isRedirect(reply.status()) || location.isEmpty()) {
        throw reply.refusal(retries == 0 ? "" : " after " + (retries + 1) + " tries");
      }
      URI from = url;
      try {
        url =
            waitFor(
                CompletableFuture.supplyAsync(
                    () -> Redirects.target(from, location.get()), Http.DAEMONS));
      } catch (CompletionException e) {
        throw Http.explain(e, from, options.timeoutSeconds());
      }
      // Any header might be a secret, whatever its name.
      if (!Redirects.keepsCredentials(from, url)) {
        own = Map.of();
      }
    }
    throw FeedErrors.BAD_REDIRECT.error(
        "the server redirects more than " + Redirects.MOST + " times.",
        "Check the URL in a browser: the site may want a login or a cookie.");
  }

  private URI firstUrl() {
    if (options.queryEnv().isEmpty()) {
      return given;
    }
    try {
      return FeedUrls.withQuery(given, Secrets.read(options.queryEnv().get()));
    } catch (URISyntaxException e) {
      throw ErrorCode.BAD_ARGUMENT.error(
          "the variable that query_env names does not hold a query.", "Set it to name=value.");
    }
  }

  private Map<String, String> withUsual(Map<String, String> own) {
    Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    headers.put("User-Agent", options.userAgent().strip());
    headers.put("Accept", ACCEPT);
    headers.put("Accept-Encoding", "gzip");
    headers.putAll(own);
    return headers;
  }

  private Reply getWithRetries(URI url, Map<String, String> headers) {
    while (true) {
      try {
        Reply reply =
            waitFor(Http.get(url, headers, size -> hasTurn || size <= MOST_BYTES_BEFORE_TURN));
        if (!reply.isBusy()) {
          return reply;
        }
        Duration asked = reply.retryAfter();
        if (!asked.isZero() && retries < options.retries() && !hasTimeFor(asked.toMillis())) {
          throw reply.refusal(
              " and asks for a wait of "
                  + asked.toSeconds()
                  + " s, more than timeout_seconds leaves");
        }
        if (!pause(asked.toMillis())) {
          return reply;
        }
      } catch (CompletionException e) {
        if (!Http.brokeOff(e) || !pause(0)) {
          throw Http.explain(e, url, options.timeoutSeconds());
        }
      }
    }
  }

  /** Waits before a retry, longer each time. False if no retry or no time is left. */
  private boolean pause(long leastMillis) {
    long usual = Math.min(FIRST_PAUSE_MILLIS << retries, LONGEST_PAUSE_MILLIS);
    // By chance, so that the feeds of one server do not all come back together.
    long millis = Math.max(leastMillis, usual + ThreadLocalRandom.current().nextLong(usual / 2));
    if (retries == options.retries() || !hasTimeFor(millis)) {
      return false;
    }
    retries++;
    waitFor(
        new CompletableFuture<Boolean>().completeOnTimeout(true, millis, TimeUnit.MILLISECONDS));
    return true;
  }

  private boolean hasTimeFor(long millis) {
    return millis < TimeUnit.NANOSECONDS.toMillis(deadline - System.nanoTime());
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The stage only passes a stop on.
  private <T> T waitFor(CompletableFuture<T> work) {
    outcome.whenComplete((reply, failure) -> work.cancel(false));
    return work.orTimeout(deadline - System.nanoTime(), TimeUnit.NANOSECONDS).join();
  }
}
