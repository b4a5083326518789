package dev.penstock.server.avatica;

import com.google.common.cache.CacheBuilder;
import dev.penstock.api.ErrorCode;
import dev.penstock.jdbc.backend.DriverErrors;
import dev.penstock.server.clients.Client;
import dev.penstock.server.clients.Clients;
import dev.penstock.server.clients.ServerErrors;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.calcite.avatica.ConnectionPropertiesImpl;
import org.jspecify.annotations.Nullable;

/** The connections of Avatica's clients, by the names that the clients gave them. */
final class AvaticaConnections {
  /** Avatica's driver takes this as a sign to open the connection again and repeat its request. */
  static final ErrorCode FORGOTTEN = new ErrorCode("CONNECTION_FORGOTTEN", "08003");

  private static final int LONGEST_NAME = 200;
  private static final int MOST_REMEMBERED = 100_000;

  private final Clients clients;
  private final boolean keepsState;
  private final Map<String, AvaticaClient> open = new ConcurrentHashMap<>();
  // A client that opens its connection again does not repeat its settings.
  private final Map<String, ConnectionPropertiesImpl> resumable =
      CacheBuilder.newBuilder()
          .maximumSize(MOST_REMEMBERED)
          .<String, ConnectionPropertiesImpl>build()
          .asMap();

  AvaticaConnections(Clients clients, boolean keepsState) {
    this.clients = clients;
    this.keepsState = keepsState;
  }

  void open(@Nullable String name) {
    if (name == null || name.length() > LONGEST_NAME) {
      throw ServerErrors.BAD_REQUEST.error(
          "a connection needs an id of up to " + LONGEST_NAME + " characters.", "Give a UUID.");
    }
    AvaticaClient opened =
        open.computeIfAbsent(name, key -> new AvaticaClient(name, clients.open(ownerOf(name))));
    Optional.ofNullable(resumable.remove(name)).ifPresent(opened::sync);
  }

  private Client.Owner ownerOf(String name) {
    return new Client.Owner() {
      @Override
      public boolean hasSocket() {
        return false;
      }

      @Override
      public void dropped(boolean losesWork) {
        if (!losesWork) {
          find(name).ifPresent(idle -> resumable.put(name, idle.settings()));
        }
        open.remove(name);
      }
    };
  }

  AvaticaClient get(String name) {
    AvaticaClient found = open.get(name);
    if (found != null) {
      return found;
    }
    if (!keepsState || resumable.containsKey(name)) {
      throw FORGOTTEN.error("the server has no such connection.", "Open another.");
    }
    // A client that reconnected by itself would go on to commit half of its transaction, or take a
    // name for another table.
    throw DriverErrors.CONNECTION_LOST.error(
        "the server no longer has this connection, and has undone anything that it had not committed.",
        "Open another.");
  }

  Optional<AvaticaClient> find(String name) {
    return Optional.ofNullable(open.get(name));
  }

  void close(String name) {
    Optional.ofNullable(open.remove(name)).ifPresent(closing -> closing.client().close());
  }
}
