package dev.penstock.server.clients;

import java.time.Duration;

/**
 * How much the server takes on.
 *
 * @param queries the statements that may run, or have a result open, at once
 * @param queueing how long one more waits for its turn
 * @param idle how long a result or uncommitted work may be left alone
 */
public record Limits(int connections, int queries, Duration queueing, Duration idle) {
  public static final int DEFAULT_QUERIES = 64;
  public static final int DEFAULT_IDLE_SECONDS = 300;

  /** The most statements that one connection may have open. */
  public static final int STATEMENTS = 1000;

  private static final int CONNECTIONS = 512;
  private static final Duration QUEUEING = Duration.ofSeconds(30);

  /** The limits that the command has options for, with the usual others. */
  public static Limits of(int queries, Duration idle) {
    return new Limits(Math.max(CONNECTIONS, queries), queries, QUEUEING, idle);
  }

  /** The most statements that may wait for their turn. */
  public int queued() {
    return 4 * Math.max(queries, DEFAULT_QUERIES);
  }

  String idleText() {
    return idle.toSeconds() + " s";
  }
}
