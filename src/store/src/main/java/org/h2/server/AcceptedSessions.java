package org.h2.server;

import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.SocketException;

/**
 * Serves H2's protocol on sockets that the caller has accepted.
 *
 * <p>H2's own server listens on every interface unless a JVM-wide property says otherwise, and a
 * driver may not set those. Its session class is package-private, hence this class's package.
 */
public final class AcceptedSessions {
  private final String key;
  private final String database;

  /** A client reaches the database only by giving the key in place of its name. */
  public AcceptedSessions(String key, String database) {
    this.key = key;
    this.database = database;
  }

  /** Serves one client on this thread until it leaves. What it did not commit is rolled back. */
  public void serve(Socket socket, int handshakeMillis) throws SocketException {
    // A stranger who connects and says nothing must not keep the owner from closing.
    socket.setSoTimeout(handshakeMillis);
    TcpServer server =
        new TcpServer() {
          // H2 calls this once the client has given the key. It would record the session in a
          // management database, which only its own start() makes.
          @Override
          synchronized void addConnection(int id, String url, String user) {
            try {
              socket.setSoTimeout(0);
            } catch (SocketException e) {
              throw new UncheckedIOException(e);
            }
          }

          @Override
          synchronized void removeConnection(int id) {}
        };
    server.init("-key", key, database, "-ifExists");
    TcpServerThread session = new TcpServerThread(socket, server, 0);
    session.setThread(Thread.currentThread());
    session.run();
  }
}
