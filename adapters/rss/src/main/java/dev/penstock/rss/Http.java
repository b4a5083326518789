package dev.penstock.rss;

import dev.penstock.api.PenstockException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.ProtocolException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodySubscriber;
import java.net.http.HttpResponse.BodySubscribers;
import java.net.http.HttpResponse.ResponseInfo;
import java.nio.channels.UnresolvedAddressException;
import java.security.GeneralSecurityException;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeoutException;
import java.util.function.LongPredicate;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** Sends single requests, and says why one failed. */
final class Http {
  static final Executor DAEMONS = Executors.newCachedThreadPool(Http::daemon);

  private static final SystemProxy PROXY = new SystemProxy(System.getenv());
  private static @Nullable HttpClient client;

  private Http() {}

  /**
   * Starts a GET. Any outcome but a whole body, a cancel included, closes the connection.
   *
   * @param hasRoom asked as the body grows; a no cancels the result
   */
  @SuppressWarnings("FutureReturnValueIgnored") // That stage only hangs up.
  static CompletableFuture<Reply> get(URI url, Map<String, String> headers, LongPredicate hasRoom) {
    HttpRequest.Builder request = HttpRequest.newBuilder(url);
    headers.forEach(request::header);
    CompletableFuture<Reply> reply = new CompletableFuture<>();
    CompletableFuture<?> exchange =
        client()
            .sendAsync(request.build(), head -> collect(url, head, hasRoom, reply))
            .exceptionally(
                failure -> {
                  reply.completeExceptionally(failure);
                  return null;
                });
    reply.whenCompleteAsync(
        (answer, failure) -> {
          if (answer == null || !answer.isSuccess()) {
            exchange.cancel(true);
          }
        },
        DAEMONS);
    return reply;
  }

  /** Completes the reply as early as it can: the body of a refusal is not waited for. */
  private static BodySubscriber<Void> collect(
      URI url, ResponseInfo head, LongPredicate hasRoom, CompletableFuture<Reply> result) {
    Reply reply = new Reply(url, head.statusCode(), head.headers(), new ArrayList<>());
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
          } else if (!hasRoom.test(size[0])) {
            result.cancel(false);
          } else if (!result.isDone()) {
            reply.body().add(new ByteArrayInputStream(chunk.get()));
          }
        });
  }

  /** Whether a connection was made and then lost, which a second try may not meet. */
  static boolean brokeOff(Throwable failure) {
    List<Throwable> causes = causes(failure);
    return causes.stream().anyMatch(IOException.class::isInstance)
        && causes.stream()
            .noneMatch(c -> c instanceof ConnectException || c instanceof ProtocolException)
        && !(causes.get(causes.size() - 1) instanceof SSLException)
        && causes.stream().noneMatch(GeneralSecurityException.class::isInstance);
  }

  static PenstockException explain(Throwable failure, URI url, int timeoutSeconds) {
    String server = url.getHost() + (url.getPort() < 0 ? "" : ":" + url.getPort());
    List<Throwable> causes = causes(failure);
    for (Throwable cause : causes) {
      if (cause instanceof PenstockException ours) {
        return ours;
      }
      if (cause instanceof TimeoutException) {
        return FeedErrors.TIMEOUT.error(
            server + " did not send the whole feed within " + timeoutSeconds + " s.",
            "Try again later, or allow more time with timeout_seconds => ....");
      }
      if (cause instanceof SSLException) {
        return FeedErrors.UNREACHABLE.error(
            "no secure connection to " + server + ": " + cause.getMessage() + ".",
            "Check that the server speaks https, and that Java trusts its certificate.",
            failure);
      }
    }
    if (causes.stream().noneMatch(ConnectException.class::isInstance)) {
      return FeedErrors.UNREACHABLE.error(
          "the answer from " + server + " broke off or is not HTTP.",
          "Check the URL and any proxy, or try again later.",
          failure);
    }
    if (PROXY.select(url).get(0).address() instanceof InetSocketAddress proxy) {
      server = "the proxy " + proxy.getHostString() + ":" + proxy.getPort();
    }
    boolean unknown = causes.stream().anyMatch(UnresolvedAddressException.class::isInstance);
    return FeedErrors.UNREACHABLE.error(
        "cannot connect to " + server + (unknown ? ": there is no such host." : "."),
        "Check the URL, that the server is up, and whether this network needs a proxy.",
        failure);
  }

  private static List<Throwable> causes(Throwable failure) {
    List<Throwable> causes = new ArrayList<>();
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      causes.add(cause);
    }
    return causes;
  }

  /**
   * Shared, since Java 17 cannot close a client, until the program that hosts the driver changes
   * whom the JVM trusts. Over plain http, HTTP/2 upsets some servers.
   */
  private static synchronized HttpClient client() {
    try {
      if (client == null || !client.sslContext().equals(SSLContext.getDefault())) {
        client =
            HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .followRedirects(HttpClient.Redirect.NEVER)
                .proxy(PROXY)
                .executor(DAEMONS)
                .build();
      }
      return client;
    } catch (NoSuchAlgorithmException e) {
      throw FeedErrors.UNREACHABLE.error(
          "Java cannot set up secure connections.", "Check the javax.net.ssl properties.", e);
    }
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "rss-download");
    thread.setDaemon(true);
    return thread;
  }
}
