package dev.penstock.testkit;

import dev.penstock.api.Bookmark;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/** A bookmark in memory. As in a database, what is put shows only after {@link #committed}. */
final class KeptBookmark implements Bookmark {
  private final Map<String, String> before = new HashMap<>();
  private final Map<String, String> after = new ConcurrentHashMap<>();

  KeptBookmark committed() {
    KeptBookmark next = new KeptBookmark();
    next.before.putAll(after);
    next.after.putAll(after);
    return next;
  }

  private Map<String, String> where(Predicate<String> wanted) {
    Map<String, String> found = new HashMap<>(before);
    found.keySet().removeIf(wanted.negate());
    return found;
  }

  @Override
  public Map<String, String> get(Collection<String> keys) {
    return where(keys::contains);
  }

  @Override
  public Map<String, String> startingWith(String prefix) {
    return where(key -> key.startsWith(prefix));
  }

  @Override
  public void put(String key, String position) {
    if (key.length() > LONGEST_KEY || !key.matches("[ -~]*")) {
      throw new IllegalArgumentException("the key " + key + " is too long, or not printable ASCII");
    }
    after.put(key, position);
  }

  @Override
  public void remove(String key) {
    after.remove(key);
  }
}
