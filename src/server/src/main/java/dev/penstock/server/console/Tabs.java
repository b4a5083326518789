package dev.penstock.server.console;

import static java.util.Objects.requireNonNull;

import dev.penstock.server.clients.Clients;
import dev.penstock.server.clients.ServerErrors;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.function.BiPredicate;

/** The pages that are open. One that has fallen silent is closed, as if it had said so. */
final class Tabs {
  // A page calls twice a minute, or once if the browser has put it in the background.
  private static final Duration LONGEST_SILENCE = Duration.ofMinutes(5);
  private static final long SWEEP_MILLIS = 5000;
  private static final int LONGEST_ID = 64;

  private final Clients clients;
  private final Map<Key, Tab> open = new HashMap<>();
  private final Future<?> sweeping;

  private record Key(String user, String id) {}

  Tabs(Clients clients) {
    this.clients = clients;
    this.sweeping =
        clients.every(SWEEP_MILLIS, () -> closeIf((key, tab) -> tab.isSilentFor(LONGEST_SILENCE)));
  }

  synchronized Tab of(String user, String id) {
    if (id.isEmpty() || id.length() > LONGEST_ID) {
      throw ServerErrors.BAD_REQUEST.error("the request names no tab.", "");
    }
    Key key = new Key(user, id);
    if (!open.containsKey(key) && open.size() >= clients.limits().connections()) {
      throw ServerErrors.SERVER_BUSY.error(
          "the console is open in " + open.size() + " tabs, its most.", "Close some.");
    }
    Tab tab = open.computeIfAbsent(key, absent -> new Tab(clients));
    tab.heardFrom();
    return tab;
  }

  void close(String user, String id) {
    closeIf((key, tab) -> key.equals(new Key(user, id)));
  }

  void closeAll(String user) {
    closeIf((key, tab) -> key.user().equals(user));
  }

  private synchronized void closeIf(BiPredicate<Key, Tab> due) {
    for (Key key : List.copyOf(open.keySet())) {
      Tab tab = requireNonNull(open.get(key));
      if (due.test(key, tab)) {
        open.remove(key);
        clients.soon(tab::close);
      }
    }
  }

  synchronized void close() {
    sweeping.cancel(false);
    open.values().forEach(Tab::close);
    open.clear();
  }
}
