package dev.penstock.server.clients;

import java.io.IOException;
import java.util.concurrent.Future;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.util.BufferUtil;
import org.jspecify.annotations.Nullable;

/**
 * Stops a job when the client that waits for it goes away. Jetty does not read a socket while it
 * works on a request, and so would not notice.
 */
public final class Departure implements AutoCloseable {
  private static final long LOOK_MILLIS = 100;

  private final EndPoint socket;
  private final Clients clients;
  private @Nullable Future<?> looking;

  public Departure(Request request, Clients clients) {
    this.socket = request.getConnectionMetaData().getConnection().getEndPoint();
    this.clients = clients;
  }

  public synchronized Job stops(Job job) {
    close();
    looking = clients.every(LOOK_MILLIS, () -> look(job));
    return job;
  }

  private synchronized void look(Job job) {
    if (looking != null && hasGone()) {
      job.cancel();
      socket.close();
      close();
    }
  }

  /** No client sends a request before it has the last reply, so any byte is as bad as the end. */
  private boolean hasGone() {
    try {
      return socket.fill(BufferUtil.allocate(1)) != 0;
    } catch (IOException e) {
      return true;
    }
  }

  @Override
  public synchronized void close() {
    if (looking != null) {
      looking.cancel(false);
      looking = null;
    }
  }
}
