package dev.penstock.server;

import java.io.IOException;
import java.net.Socket;
import jdk.net.ExtendedSocketOptions;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.jspecify.annotations.Nullable;

/**
 * Has the system probe a silent socket, and fail it within a minute. Avatica's clients send no
 * pings, so nothing else would show that the machine behind a running query has gone.
 */
final class ProbingConnector extends ServerConnector {
  private static final int SILENT_SECONDS = 30;
  private static final int SECONDS_BETWEEN_PROBES = 10;
  private static final int PROBES = 3;

  ProbingConnector(
      Server jetty, SslContextFactory.@Nullable Server tls, HttpConnectionFactory http) {
    super(jetty, tls, http);
  }

  @Override
  protected void configure(Socket socket) {
    super.configure(socket);
    try {
      socket.setKeepAlive(true);
      socket.setOption(ExtendedSocketOptions.TCP_KEEPIDLE, SILENT_SECONDS);
      socket.setOption(ExtendedSocketOptions.TCP_KEEPINTERVAL, SECONDS_BETWEEN_PROBES);
      socket.setOption(ExtendedSocketOptions.TCP_KEEPCOUNT, PROBES);
    } catch (IOException | UnsupportedOperationException e) {
      // The socket has closed already, or this system keeps to times of its own.
    }
  }
}
