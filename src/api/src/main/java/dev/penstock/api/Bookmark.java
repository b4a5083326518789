package dev.penstock.api;

import java.util.Collection;
import java.util.Map;

/**
 * What earlier loads under one name have taken from a source: positions, by keys of the source's
 * own choosing. Any thread may use it.
 *
 * <p>Reading gives what was committed before this statement. What is put commits in the transaction
 * that holds the rows, and only if all of them were emitted; a query puts nothing. So a source may
 * put a position as soon as it knows how far it will read.
 */
public interface Bookmark {
  /** The longest key. Keys are printable ASCII, so a long or foreign one is given as its hash. */
  int LONGEST_KEY = 128;

  /** The positions of those keys that have one. */
  Map<String, String> get(Collection<String> keys);

  /** Every position whose key starts like this. */
  Map<String, String> startingWith(String prefix);

  void put(String key, String position);

  void remove(String key);
}
