package dev.penstock.store;

import static java.util.Objects.requireNonNull;

import dev.penstock.engine.run.Activity;
import java.io.IOException;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.h2.engine.SessionRemote;
import org.h2.jdbc.JdbcConnection;
import org.h2.value.Transfer;

/**
 * A guest's connection to the owner, which is cut if the owner is suspended. A time limit on each
 * answer would also cut a long commit, so the owner is instead asked for a new connection now and
 * then, which it grants at once however busy it is.
 */
final class OwnerLine {
  /** How many calls in a row the owner may leave unanswered. */
  static final int MOST_SILENCES = 7;

  private static final int ANSWER_MILLIS = 2000;

  private final String url;
  private final Connection connection;
  private final Socket socket;
  private final Supplier<Activity> user;

  private OwnerLine(String url, Connection connection, Socket socket, Supplier<Activity> user) {
    this.connection = connection;
    this.url = url;
    this.socket = socket;
    this.user = user;
  }

  /**
   * Empty if no owner is at that address any more.
   *
   * @throws SocketTimeoutException if one is there and says nothing
   */
  static Optional<Connection> open(String url, Supplier<Activity> user)
      throws IOException, SQLException {
    Optional<Connection> connection = call(url);
    if (connection.isPresent()) {
      Socket socket = socketOf(connection.get());
      socket.setSoTimeout(0);
      new OwnerLine(url, connection.get(), socket, user).checkLater();
    }
    return connection;
  }

  private static Optional<Connection> call(String url) throws SocketTimeoutException {
    try {
      return Optional.of(OpenDatabase.connectTo(url + ";NETWORK_TIMEOUT=" + ANSWER_MILLIS));
    } catch (SQLException e) {
      if (e.getCause() instanceof SocketTimeoutException silence) {
        throw silence;
      }
      return Optional.empty();
    }
  }

  /** H2 implements neither setNetworkTimeout nor abort. */
  private static Socket socketOf(Connection connection) throws SQLException {
    Object transfers =
        H2Field.of(SessionRemote.class, "transferList")
            .get(connection.unwrap(JdbcConnection.class).getSession());
    return ((Transfer) ((List<?>) requireNonNull(transfers)).get(0)).getSocket();
  }

  private void checkLater() {
    CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS, Runnable::run)
        .execute(
            () -> {
              if (isClosed()) {
                // H2 leaves its socket open if the line breaks while it is closing.
                cut();
              } else {
                GuestServer.startDaemon("penstock-owner-check", this::check);
              }
            });
  }

  private boolean isClosed() {
    try {
      return socket.isClosed() || connection.isClosed();
    } catch (SQLException e) {
      return true;
    }
  }

  private void check() {
    for (int silences = 1; isSilent(); silences++) {
      if (silences == MOST_SILENCES || user.get().isStopped()) {
        cut();
        return;
      }
    }
    checkLater();
  }

  private boolean isSilent() {
    try (Connection unused = call(url).orElse(null)) {
      return false;
    } catch (SocketTimeoutException | SQLException e) {
      return true;
    }
  }

  private void cut() {
    try {
      socket.close();
    } catch (IOException e) {
      // Whoever waits on it has been woken all the same.
    }
  }
}
