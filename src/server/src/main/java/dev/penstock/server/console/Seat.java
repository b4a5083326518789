package dev.penstock.server.console;

import dev.penstock.jdbc.backend.DriverErrors;
import dev.penstock.server.clients.Client;
import dev.penstock.server.clients.Clients;
import dev.penstock.server.clients.Job;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A connection that is opened when it is first needed, and again if the server has dropped it. */
final class Seat implements Client.Owner {
  private static final AtomicLong JOBS = new AtomicLong();

  private final Clients clients;
  private @Nullable Client client;
  private boolean closed;

  Seat(Clients clients) {
    this.clients = clients;
  }

  synchronized Client client() {
    if (closed) {
      throw DriverErrors.CONNECTION_CLOSED.error("this page has been closed.", "Load it again.");
    }
    if (client == null) {
      client = clients.open(this);
    }
    return client;
  }

  /** Does work as a job of the connection, which then ends. */
  static <T> T asJob(Client client, Function<Job, T> work) {
    long number = JOBS.incrementAndGet();
    try {
      return work.apply(client.newJob(number));
    } finally {
      client.end(number);
    }
  }

  @Override
  public boolean hasSocket() {
    return false;
  }

  @Override
  public synchronized void dropped(boolean endsTransaction) {
    client = null;
  }

  synchronized void close() {
    closed = true;
    if (client != null) {
      client.close();
    }
  }
}
