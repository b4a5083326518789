package dev.penstock.rss;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Task;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodySubscriber;
import java.net.http.HttpResponse.BodySubscribers;
import java.net.http.HttpResponse.ResponseInfo;
import java.nio.channels.UnresolvedAddressException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** One download. All its waiting is done on futures, so a deadline or a cancel ends it at once. */
final class FeedFetcher {
  private static final Executor DAEMONS = Executors.newCachedThreadPool(FeedFetcher::daemon);
  private static final SystemProxy PROXY = new SystemProxy(System.getenv());

  /** Shared, since Java 17 cannot close a client. Over plain http, HTTP/2 upsets some servers. */
  private static final HttpClient CLIENT =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .followRedirects(HttpClient.Redirect.NEVER)
          .proxy(PROXY)
          .executor(DAEMONS)
          .build();

  private static final String ACCEPT =
      "application/rss+xml, application/atom+xml, application/feed+json,"
          + " application/xml;q=0.9, text/xml;q=0.9, */*;q=0.5";
  private static final Pattern CHARSET =
      Pattern.compile("(?i);\\s*charset\\s*=\\s*[\"']?([^\"';,\\s]+)");
  private static final Pattern PLAIN_OR_GZIP =
      Pattern.compile("(?i)|identity|none|(x-)?gzip|utf-8");
  private static final Pattern PRINTABLE = Pattern.compile("[ -~]+");

  private final Rss options;
  private final Task task;
  private final long deadline;

  private record Reply(int status, HttpHeaders headers, List<InputStream> body) {
    boolean isSuccess() {
      return status / 100 == 2;
    }
  }

  FeedFetcher(Rss options, Task task) {
    this.options = options;
    this.task = task;
    deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(options.timeoutSeconds());
  }

  FeedBytes fetch() throws IOException {

    URI url = firstUrl();
    String authorization = options.authorizationEnv().map(FeedFetcher::secret).orElse(null);
    for (int redirects = 0; redirects <= Redirects.MOST; redirects++) {
      Reply reply = get(url, authorization);
      Optional<String> location = reply.headers().firstValue("Location");
      if (!Redirects.isRedirect(reply.status()) || location.isEmpty()) {
        return document(reply, url);
      }
      URI from = url;
      url =
          await(
              CompletableFuture.supplyAsync(() -> Redirects.target(from, location.get()), DAEMONS),
              from);
      if (!Redirects.keepsCredentials(from, url)) {
        authorization = null;
      }
    }
    throw FeedErrors.BAD_REDIRECT.error(
        "the server redirects more than " + Redirects.MOST + " times.",
        "Check the URL in a browser: the site may want a login or a cookie.");
  }

  private URI firstUrl() {
    URI url = FeedUrls.parse(options.url().text());
    if (options.queryEnv().isEmpty()) {
      return url;
    }
    try {
      return FeedUrls.withQuery(url, secret(options.queryEnv().get()));
    } catch (URISyntaxException e) {
      throw ErrorCode.BAD_ARGUMENT.error(
          "the variable that query_env names does not hold a query.", "Set it to name=value.");
    }
  }

  private static String secret(String variable) {
    String value = System.getenv().getOrDefault(variable, "").strip();
    if (!PRINTABLE.matcher(value).matches()) {
      throw ErrorCode.BAD_ARGUMENT.error(
          "the environment variable "
              + variable
              + (value.isEmpty() ? " is not set." : " is not one line of ASCII."),
          "Set it for the process that runs the statement.");
    }
    return value;
  }

  private Reply get(URI url, @Nullable String authorization) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(url)
            .header("User-Agent", "Penstock (feed reader)")
            .header("Accept", ACCEPT)
            .header("Accept-Encoding", "gzip");
    if (authorization != null) {
      request.header("Authorization", authorization);
    }
    CompletableFuture<Reply> reply = new CompletableFuture<>();
    CompletableFuture<?> exchange =
        CLIENT
            .sendAsync(request.build(), head -> collect(head, reply))
            .exceptionally(
                failure -> {
                  reply.completeExceptionally(failure);
                  return null;
                });
    try {
      return await(reply, url);
    } finally {
      // Closes the connection, unless the answer was read to its end.
      exchange.cancel(true);
    }
  }

  /** Completes the reply as early as it can: the body of a refusal is not waited for. */
  private static BodySubscriber<Void> collect(ResponseInfo head, CompletableFuture<Reply> result) {
    Reply reply = new Reply(head.statusCode(), head.headers(), new ArrayList<>());
    if (!reply.isSuccess()) {
      result.complete(reply);
    } else if (head.headers().firstValueAsLong("Content-Length").orElse(0) > FeedBytes.LIMIT) {
      result.completeExceptionally(FeedBytes.tooLarge());
    }
    long[] size = {0};
    return BodySubscribers.ofByteArrayConsumer(
        chunk -> {
          size[0] += chunk.map(bytes -> bytes.length).orElse(0);
          if (size[0] > FeedBytes.LIMIT) {
            result.completeExceptionally(FeedBytes.tooLarge());
          } else if (chunk.isEmpty()) {
            result.complete(reply);
          } else if (!result.isDone()) {
            reply.body().add(new ByteArrayInputStream(chunk.get()));
          }
        });
  }

  private <T> T await(CompletableFuture<T> work, URI url) {
    task.onCancel(() -> work.cancel(false));
    task.checkCancelled();
    try {
      return work.orTimeout(deadline - System.nanoTime(), TimeUnit.NANOSECONDS).join();
    } catch (CancellationException e) {
      task.checkCancelled();
      throw e;
    } catch (CompletionException e) {
      throw explain(e, url);
    }
  }

  private PenstockException explain(Throwable failure, URI url) {
    String server = url.getHost() + (url.getPort() < 0 ? "" : ":" + url.getPort());
    Throwable last = failure;
    boolean neverConnected = false;
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      last = cause;
      neverConnected |= cause instanceof ConnectException;
      if (cause instanceof PenstockException ours) {
        return ours;
      }
      if (cause instanceof TimeoutException) {
        return FeedErrors.TIMEOUT.error(
            server + " did not send the whole feed within " + options.timeoutSeconds() + " s.",
            "Try again later, or allow more time with timeout_seconds => ....");
      }
      if (cause instanceof SSLException) {
        return FeedErrors.UNREACHABLE.error(
            "no secure connection to " + server + ": " + cause.getMessage() + ".",
            "Check that the server speaks https, and that Java trusts its certificate.",
            failure);
      }
    }
    if (!neverConnected) {
      return FeedErrors.UNREACHABLE.error(
          "the answer from " + server + " broke off or is not HTTP.",
          "Check the URL and any proxy, or try again later.",
          failure);
    }
    if (PROXY.select(url).get(0).address() instanceof InetSocketAddress proxy) {
      server = "the proxy " + proxy.getHostString() + ":" + proxy.getPort();
    }
    return FeedErrors.UNREACHABLE.error(
        "cannot connect to "
            + server
            + (last instanceof UnresolvedAddressException ? ": there is no such host." : "."),
        "Check the URL, that the server is up, and whether this network needs a proxy.",
        failure);
  }

  private FeedBytes document(Reply reply, URI url) throws IOException {
    if (!reply.isSuccess()) {
      throw FeedErrors.HTTP_STATUS.error(
          url.getHost() + " answered with HTTP status " + reply.status() + ".",
          wayOut(reply.status()));
    }
    String packing = reply.headers().firstValue("Content-Encoding").orElse("");
    if (!PLAIN_OR_GZIP.matcher(packing).matches()) {
      throw ErrorCode.NOT_SUPPORTED.error(
          "the server packed the feed as " + PenstockException.quote(packing) + ", not as gzip.",
          "Download and unpack it with another tool, and read the file.");
    }
    Matcher charset = CHARSET.matcher(reply.headers().firstValue("Content-Type").orElse(""));
    return new FeedBytes(
        FeedBytes.unpack(new SequenceInputStream(Collections.enumeration(reply.body())), task),
        charset.find() ? charset.group(1) : null,
        FeedUrls.withoutQuery(url));
  }

  private static String wayOut(int status) {
    return switch (status) {
      case 401, 403 ->
          "If the feed needs a login, put the right Authorization header in an environment"
              + " variable and name that with authorization_env => 'FEED_AUTH'.";
      case 407 -> "The proxy wants a login, which rss cannot give. Download the feed to a file.";
      case 408, 429 -> "Try again later.";
      default -> status >= 500 ? "Try again later." : "Check the URL: the feed may have moved.";
    };
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "rss-download");
    thread.setDaemon(true);
    return thread;
  }
}
