package org.h2.server;

import static java.util.Objects.requireNonNull;

import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.net.Socket;
import java.net.SocketException;
import java.util.function.Consumer;
import org.h2.engine.SessionLocal;
import org.jspecify.annotations.Nullable;

/**
 * Serves H2's protocol on sockets that the caller has accepted.
 *
 * <p>H2's own server listens on every interface unless a JVM-wide property says otherwise, and a
 * driver may not set those. Its session class is package-private, hence this class's package.
 */
public final class AcceptedSessions {
  private final String key;
  private final String database;
  private final Consumer<SessionLocal> onAdmission;

  /** A client reaches the database only by giving the key in place of its name. */
  public AcceptedSessions(String key, String database, Consumer<SessionLocal> onAdmission) {
    this.key = key;
    this.database = database;
    this.onAdmission = onAdmission;
  }

  /** Serves one client on this thread until it leaves. What it did not commit is rolled back. */
  public void serve(Socket socket, int handshakeMillis) throws SocketException {
    // A stranger who connects and says nothing must not keep the owner from closing.
    socket.setSoTimeout(handshakeMillis);
    OneClient server = new OneClient(socket);
    server.init("-key", key, database, "-ifExists");
    server.client.setThread(Thread.currentThread());
    server.client.run();
  }

  private final class OneClient extends TcpServer {
    private final Socket socket;
    private final Client client;

    OneClient(Socket socket) {
      this.socket = socket;
      this.client = new Client(socket, this);
    }

    // H2 calls this once the client has given the key. It would record the session in a
    // management database, which only its own start() makes.
    @Override
    synchronized void addConnection(int id, String url, String user) {
      onAdmission.accept(requireNonNull(client.session()));
      try {
        socket.setSoTimeout(0);
      } catch (SocketException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    synchronized void removeConnection(int id) {}
  }

  private static final class Client extends TcpServerThread {
    Client(Socket socket, TcpServer server) {
      super(socket, server, 0);
    }

    @Nullable SessionLocal session() {
      try {
        Field session = TcpServerThread.class.getDeclaredField("session");
        session.setAccessible(true);
        return (SessionLocal) session.get(this);
      } catch (ReflectiveOperationException e) {
        throw new LinkageError("This is not the H2 that Penstock was built with.", e);
      }
    }

    /** H2 rolls back a client that has vanished without taking its session's lock. */
    @Override
    void close() {
      SessionLocal session = session();
      if (session == null) {
        super.close();
        return;
      }
      session.lock();
      try {
        super.close();
      } finally {
        session.unlock();
      }
    }
  }
}
