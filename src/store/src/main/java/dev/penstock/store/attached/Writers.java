package dev.penstock.store.attached;

import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The names through which a transaction has written to each database. Two names for one database
 * are two connections, and the database cannot know that one which waits for the other waits for
 * ever.
 */
final class Writers {
  private final Map<Link, String> addresses = new ConcurrentHashMap<>();

  void add(Link link, Line line) throws SQLException {
    line.address().ifPresent(address -> addresses.put(link, address));
  }

  void remove(Link link) {
    addresses.remove(link);
  }

  /** Bounds the line's waits for locks, if another name holds work in its database. */
  void guard(Link link, Line line) {
    addresses.forEach(
        (writer, address) -> {
          if (!writer.name().equalsIgnoreCase(link.name())) {
            line.call(on -> on.address().equals(Optional.of(address)) && on.beware(writer.name()));
          }
        });
  }
}
