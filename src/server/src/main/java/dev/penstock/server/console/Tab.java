package dev.penstock.server.console;

import dev.penstock.server.clients.Clients;
import dev.penstock.server.clients.ServerErrors;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** One open page: a connection for its editor, one for all else, and what it last ran. */
final class Tab {
  final Seat browsing;

  private final Clients clients;
  private final Seat editor;
  private volatile long lastHeard;
  private @Nullable Execution latest;
  private long executions;

  Tab(Clients clients) {
    this.clients = clients;
    this.browsing = new Seat(clients);
    this.editor = new Seat(clients);
  }

  void heardFrom() {
    lastHeard = System.nanoTime();
  }

  boolean isSilentFor(Duration time) {
    return System.nanoTime() - lastHeard > time.toNanos();
  }

  /** Starts a script in place of the last, and gives its number. */
  synchronized long start(Execution.Order order) {
    if (latest != null) {
      if (latest.isRunning()) {
        throw ServerErrors.BAD_REQUEST.error(
            "a statement is still running here.", "Cancel it first.");
      }
      latest.close();
    }
    latest = new Execution(editor.client(), order);
    clients.soon(latest::run);
    return ++executions;
  }

  synchronized Execution execution(long number) {
    if (latest == null || number != executions) {
      throw ServerErrors.LEFT_IDLE.error(
          "the server no longer has this result.", "Run the statement again.");
    }
    return latest;
  }

  /** Stops what runs, and undoes what is not committed. */
  synchronized void close() {
    editor.close();
    browsing.close();
    if (latest != null) {
      latest.close();
    }
  }
}
