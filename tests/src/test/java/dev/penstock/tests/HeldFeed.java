package dev.penstock.tests;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;

/**
 * A feed on loopback that answers only when told to, which holds a statement still at a known
 * point.
 */
final class HeldFeed implements AutoCloseable {
  private final HttpServer server =
      HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
  private final CountDownLatch asked = new CountDownLatch(1);
  private final CompletableFuture<Void> released = new CompletableFuture<>();

  HeldFeed() throws IOException {
    byte[] feed = Files.readAllBytes(Path.of("sql-examples/data/news.xml"));
    server.createContext(
        "/",
        exchange -> {
          asked.countDown();
          released.join();
          exchange.sendResponseHeaders(200, feed.length);
          try (OutputStream body = exchange.getResponseBody()) {
            body.write(feed);
          }
        });
    server.start();
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/news.xml";
  }

  void awaitRequest() throws InterruptedException {
    asked.await();
  }

  void release() {
    released.complete(null);
  }

  @Override
  public void close() {
    release();
    server.stop(0);
  }
}
