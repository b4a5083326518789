package dev.penstock.jdbc.remote;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import com.google.common.cache.CacheBuilder;
import dev.penstock.api.PenstockException;
import dev.penstock.jdbc.backend.DriverErrors;
import dev.penstock.jdbc.wire.Wire;
import java.net.ConnectException;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.net.http.WebSocketHandshakeException;
import java.security.cert.CertificateException;
import java.sql.DriverManager;
import java.time.Duration;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentMap;

/** Opens the WebSocket to a server, and says why if it cannot. */
final class Dialer {
  private static final int DEFAULT_SECONDS = 30;

  // Connections share a client, and so its thread, which ends when none refers to it any more.
  private static final ConcurrentMap<String, HttpClient> CLIENTS =
      CacheBuilder.newBuilder().weakValues().<String, HttpClient>build().asMap();

  private Dialer() {}

  static HttpClient clientFor(ServerAddress server) {
    return CLIENTS.computeIfAbsent(
        server
            .certificate()
            .map(file -> file.toAbsolutePath() + " " + file.toFile().lastModified())
            .orElse(""),
        key -> {
          HttpClient.Builder client = HttpClient.newBuilder();
          server.certificate().map(ServerAddress::trusting).ifPresent(client::sslContext);
          return client.build();
        });
  }

  static WebSocket dial(HttpClient client, ServerAddress server, WebSocket.Listener listener) {
    int seconds = DriverManager.getLoginTimeout();
    try {
      return client
          .newWebSocketBuilder()
          .subprotocols(Wire.PROTOCOL)
          .header("Authorization", server.authorization())
          .connectTimeout(Duration.ofSeconds(seconds > 0 ? seconds : DEFAULT_SECONDS))
          .buildAsync(server.uri(), listener)
          .join();
    } catch (CompletionException e) {
      throw explain(server, requireNonNullElse(e.getCause(), e));
    }
  }

  private static PenstockException explain(ServerAddress server, Throwable failure) {
    if (failure instanceof WebSocketHandshakeException refused) {
      return refusal(server, refused.getResponse().statusCode());
    }
    if (Throwables.getCausalChain(failure).stream()
        .anyMatch(CertificateException.class::isInstance)) {
      return DriverErrors.CANNOT_CONNECT.error(
          "the certificate of "
              + server
              + " is not trusted: "
              + Throwables.getRootCause(failure).getMessage()
              + ".",
          "Use a host name that it is for, and if Java does not know its issuer add ;certificate=FILE to the URL.",
          failure);
    }
    if (failure instanceof ConnectException) {
      return DriverErrors.CANNOT_CONNECT.error(
          "nothing answers at " + server + ".",
          "Check the host and the port, and that penstock serve is running.",
          failure);
    }
    return DriverErrors.CANNOT_CONNECT.error(
        "cannot connect to " + server + ": " + failure.getMessage() + ".",
        server.tls()
            ? "Check that the server was started with --keystore."
            : "If the server has TLS, add ;tls=true to the URL.",
        failure);
  }

  private static PenstockException refusal(ServerAddress server, int status) {
    return switch (status) {
      case 401 ->
          DriverErrors.WRONG_PASSWORD.error(
              server + " does not take that user and password.",
              "The user is "
                  + Wire.USER
                  + ". The password is the server's PENSTOCK_PASSWORD, or the one that it showed at its start.");
      case 429 ->
          DriverErrors.WRONG_PASSWORD.error(
              server + " has had too many wrong passwords from this machine.", "Wait a minute.");
      case 426 ->
          DriverErrors.CANNOT_CONNECT.error(
              server + " speaks another version of the protocol.",
              "Use the server's own penstock.jar as the driver.");
      default ->
          DriverErrors.CANNOT_CONNECT.error(
              server + " answered with HTTP status " + status + ".",
              "Check that it is a Penstock server, and that any proxy passes WebSockets on.");
    };
  }
}
