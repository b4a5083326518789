package dev.penstock.tests;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A network between a client and a server on loopback, which can break or fall silent. */
final class Relay implements AutoCloseable {
  private final ServerSocket listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
  private final List<Socket> sockets = new CopyOnWriteArrayList<>();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private volatile boolean silent;

  Relay(int port) throws IOException {
    threads.submit(
        () -> {
          while (true) {
            Socket client = listener.accept();
            Socket server = new Socket(InetAddress.getLoopbackAddress(), port);
            sockets.addAll(List.of(client, server));
            threads.submit(() -> pass(client, server));
            threads.submit(() -> pass(server, client));
          }
        });
  }

  private Void pass(Socket from, Socket to) throws IOException {
    byte[] bytes = new byte[8192];
    InputStream in = from.getInputStream();
    for (int count = in.read(bytes); count >= 0 && !silent; count = in.read(bytes)) {
      to.getOutputStream().write(bytes, 0, count);
    }
    return null;
  }

  String address() {
    return "127.0.0.1:" + listener.getLocalPort();
  }

  void fallSilent() {
    silent = true;
  }

  @Override
  public void close() throws IOException {
    listener.close();
    for (Socket socket : sockets) {
      socket.close();
    }
    threads.shutdown();
  }
}
