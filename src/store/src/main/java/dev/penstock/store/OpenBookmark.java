package dev.penstock.store;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.Bookmark;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One statement's view of a bookmark. Until a load has claimed it, it is a copy that saves nothing.
 */
final class OpenBookmark implements Bookmark {
  private static final String POSITION = ":";

  private final String name;
  private final Supplier<Optional<BookmarkTable>> home;
  private final Map<String, Optional<String>> changes = new LinkedHashMap<>();
  private @Nullable BookmarkTable claimed;
  private @Nullable Map<String, String> copy;

  OpenBookmark(String name, Supplier<Optional<BookmarkTable>> home) {
    this.name = name;
    this.home = home;
  }

  synchronized void claimIn(BookmarkTable table) {
    claimed = table;
  }

  /** Reads it now, since a result may outlive its transaction. */
  synchronized Map<String, String> copy() {
    if (copy == null) {
      copy = home.get().map(table -> table.startingWith(name, POSITION)).orElse(Map.of());
    }
    return copy;
  }

  @Override
  public synchronized Map<String, String> get(Collection<String> keys) {
    List<String> items = keys.stream().distinct().map(OpenBookmark::item).toList();
    return asKeys(items.stream(), claimed == null ? copy() : claimed.get(name, items));
  }

  @Override
  public synchronized Map<String, String> startingWith(String prefix) {
    Map<String, String> found = claimed == null ? copy() : claimed.startingWith(name, item(prefix));
    return asKeys(
        found.keySet().stream().filter(item -> item.startsWith(POSITION + prefix)), found);
  }

  private static Map<String, String> asKeys(Stream<String> items, Map<String, String> found) {
    Map<String, String> positions = new HashMap<>();
    items
        .filter(found::containsKey)
        .forEach(item -> positions.put(item.substring(POSITION.length()), found.get(item)));
    return positions;
  }

  @Override
  public synchronized void put(String key, String position) {
    changes.put(item(key), Optional.of(position));
  }

  @Override
  public synchronized void remove(String key) {
    changes.put(item(key), Optional.empty());
  }

  private static String item(String key) {
    if (key.length() > LONGEST_KEY || key.chars().anyMatch(next -> next < ' ' || next > '~')) {
      throw new IllegalArgumentException("not a bookmark's key: " + key);
    }
    return POSITION + key;
  }

  synchronized void save() {
    requireNonNull(claimed).putAll(name, changes);
  }
}
