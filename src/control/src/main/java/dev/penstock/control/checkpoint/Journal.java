package dev.penstock.control.checkpoint;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The steps that are done, by their keys. This is the copy in memory, which {@link Checkpoint}
 * stores.
 */
public final class Journal {
  private final NavigableMap<String, Entry> entries = new TreeMap<>();
  private final List<Intent> doubts = new ArrayList<>();
  private final Predicate<Intent> landed;

  /** One that starts empty and is never stored. */
  public Journal() {
    this(Map.of(), List.of(), intent -> false);
  }

  Journal(Map<String, Entry> stored, List<Intent> unsettled, Predicate<Intent> landed) {
    this.landed = landed;
    entries.putAll(stored);
    doubts.addAll(unsettled);
  }

  /**
   * A commit in doubt is settled only now, since the ATTACH that reaches its database comes first.
   */
  public synchronized Optional<Entry> find(String key) {
    for (Intent doubt : List.copyOf(doubts)) {
      if (doubt.changes().containsKey(key)) {
        if (landed.test(doubt)) {
          doubt.changes().forEach(this::set);
        }
        doubts.remove(doubt);
      }
    }
    return Optional.ofNullable(entries.get(key));
  }

  /** Sets an entry, or with null removes it, and returns the one before. */
  public synchronized @Nullable Entry set(String key, @Nullable Entry entry) {
    return entry == null ? entries.remove(key) : entries.put(key, entry);
  }

  /** The entries of a step and of those inside it, with any that are in doubt. */
  public synchronized Map<String, Entry> within(String outer) {
    Map<String, Entry> found = new TreeMap<>(entries.subMap(outer + "/", outer + "0"));
    Optional.ofNullable(entries.get(outer)).ifPresent(own -> found.put(outer, own));
    for (Intent doubt : doubts) {
      doubt
          .changes()
          .forEach(
              (key, entry) -> {
                if (entry != null && Keys.isWithin(key, outer)) {
                  found.put(key, entry);
                }
              });
    }
    return found;
  }

  /** The greatest weight of a step's entries. */
  public Entry.Weight weightWithin(String outer) {
    return within(outer).values().stream()
        .map(Entry::weight)
        .max(Comparator.naturalOrder())
        .orElse(Entry.Weight.LIGHT);
  }

  public boolean hasWorkWithin(String outer) {
    return weightWithin(outer) == Entry.Weight.WORK;
  }
}
