package dev.penstock.tests;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.InetAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.subethamail.smtp.server.SMTPServer;

/** An SMTP server on loopback. */
final class Inbox implements AutoCloseable {
  final List<String> messages = new CopyOnWriteArrayList<>();

  private final SMTPServer server =
      SMTPServer.port(0)
          .bindAddress(InetAddress.getLoopbackAddress())
          .messageHandler((context, from, to, data) -> messages.add(new String(data, UTF_8)))
          .build();

  Inbox() {
    server.start();
  }

  int port() {
    return server.getPortAllocated();
  }

  @Override
  public void close() {
    server.stop();
  }
}
