package dev.penstock.rss;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A web server on loopback that remembers what it was asked. */
final class FeedServer implements AutoCloseable {
  record Request(URI url, Headers headers, long nanoTime) {}

  final List<Request> requests = new CopyOnWriteArrayList<>();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final HttpServer server;

  FeedServer() throws IOException {
    this(HttpServer.create());
  }

  FeedServer(HttpServer unbound) throws IOException {
    server = unbound;
    server.bind(new InetSocketAddress("127.0.0.1", 0), 0);
    server.setExecutor(threads);
    server.start();
  }

  /** A URL on a port where nothing listens. */
  static String closedUrl() throws IOException {
    try (FeedServer gone = new FeedServer()) {
      return gone.url("/feed");
    }
  }

  int port() {
    return server.getAddress().getPort();
  }

  String url(String path) {
    return (server instanceof HttpsServer ? "https" : "http") + "://127.0.0.1:" + port() + path;
  }

  String serve(String path, String body) {
    return serve(path, 200, body.getBytes(UTF_8));
  }

  String redirect(String path, String location) {
    return serve(path, 302, new byte[0], "Location", location);
  }

  /** Headers are given as name, value, name, value. */
  String serve(String path, int status, byte[] body, String... headers) {
    return handle(path, exchange -> send(exchange, status, body, headers));
  }

  static void send(HttpExchange exchange, int status, byte[] body, String... headers)
      throws IOException {
    for (int i = 0; i < headers.length; i += 2) {
      exchange.getResponseHeaders().add(headers[i], headers[i + 1]);
    }
    exchange.sendResponseHeaders(status, body.length == 0 ? -1 : body.length);
    // Even an empty write would throw.
    if (body.length > 0) {
      exchange.getResponseBody().write(body);
    }
  }

  String handle(String path, HttpHandler handler) {
    server.createContext(
        path,
        exchange -> {
          requests.add(
              new Request(
                  exchange.getRequestURI(), exchange.getRequestHeaders(), System.nanoTime()));
          // On a connection that it reuses at once, the JDK's client can miss a reply and ask
          // again.
          exchange.getResponseHeaders().set("Connection", "close");
          try (exchange) {
            handler.handle(exchange);
          }
        });
    return url(path);
  }

  /** The value of one header in each request so far. */
  List<String> header(String name) {
    return requests.stream().map(request -> request.headers().getFirst(name)).toList();
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }
}
