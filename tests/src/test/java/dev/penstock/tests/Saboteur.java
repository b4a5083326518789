package dev.penstock.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;

/**
 * Passes connections on to a port of this machine, and cuts them all at the nth message either way.
 */
final class Saboteur implements AutoCloseable {
  private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final Set<Socket> open = ConcurrentHashMap.newKeySet();
  private final AtomicLong untilCut = new AtomicLong(Long.MAX_VALUE);
  private final AtomicReference<String> fatalText = new AtomicReference<>();

  Saboteur(int port) throws IOException {
    aside(
        () -> {
          while (!listener.isClosed()) {
            Socket client = listener.accept();
            Socket server = new Socket(InetAddress.getLoopbackAddress(), port);
            open.addAll(List.of(client, server));
            aside(() -> relay(client, server));
            aside(() -> relay(server, client));
          }
          return null;
        });
  }

  private static void aside(Callable<?> work) {
    Thread thread = new Thread(new FutureTask<>(work));
    thread.setDaemon(true);
    thread.start();
  }

  private Void relay(Socket from, Socket to) throws IOException {
    byte[] bytes = new byte[1 << 16];
    try (from;
        to) {
      to.setTcpNoDelay(true);
      for (int count = from.getInputStream().read(bytes);
          count > 0;
          count = from.getInputStream().read(bytes)) {
        String text = fatalText.get();
        if (text != null
            && new String(bytes, 0, count, StandardCharsets.ISO_8859_1).contains(text)) {
          fatalText.set(null);
          untilCut.set(1);
        }
        if (untilCut.decrementAndGet() == 0) {
          for (Socket socket : open) {
            socket.close();
          }
        }
        to.getOutputStream().write(bytes, 0, count);
      }
    } finally {
      open.removeAll(List.of(from, to));
    }
    return null;
  }

  int port() {
    return listener.getLocalPort();
  }

  void cutAt(int message) {
    untilCut.set(message);
  }

  /** Stops counting, and says whether the cut was reached. */
  boolean hasCut() {
    return untilCut.getAndSet(Long.MAX_VALUE) <= 0;
  }

  /** Cuts at the first message that holds this text. */
  void cutAt(String text) {
    fatalText.set(text);
  }

  /** Waits until the client has closed every connection. */
  void awaitIdle() throws InterruptedException {
    // One look decides: a guest's check on its owner may connect for a moment at any time.
    List<Socket> left = List.copyOf(open);
    for (int tries = 0; tries < 5000 && !left.isEmpty(); tries++) {
      Thread.sleep(1);
      left = List.copyOf(open);
    }
    assertThat(left).as("connections left open").isEmpty();
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }
}
