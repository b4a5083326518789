package dev.penstock.api.resume;

import dev.penstock.api.Bookmark;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The contents that a bookmark has loaded, with those of this run. Only likely ones are fetched.
 */
final class Ledger {
  private static final String PREFIX = "content:";
  private static final int MOST_FETCHED_BY_KEY = 500;

  private final Bookmark bookmark;
  private final Map<String, List<Loaded>> byOpening = new HashMap<>();

  /** Fetches, in one request where it can, all that these contents may continue. */
  Ledger(Bookmark bookmark, Collection<Content> contents) {
    this.bookmark = bookmark;
    Set<String> prefixes = new HashSet<>();
    contents.forEach(
        content -> content.possibleOpenings().forEach(sum -> prefixes.add(prefix(sum))));
    if (prefixes.size() > MOST_FETCHED_BY_KEY) {
      prefixes.forEach(prefix -> byOpening.put(prefix, new ArrayList<>()));
      new TreeMap<>(bookmark.startingWith(PREFIX))
          .forEach(
              (key, position) -> {
                if (prefixes.contains(prefixOf(key))) {
                  filedUnder(prefixOf(key)).add(Loaded.parse(key, position));
                }
              });
    } else {
      fetchLoneOnes(prefixes);
    }
  }

  /** Nearly every opening has one content or none. The others are fetched when they are needed. */
  private void fetchLoneOnes(Set<String> prefixes) {
    Map<String, String> firstTwo =
        bookmark.get(
            prefixes.stream().flatMap(prefix -> Stream.of(prefix + 0, prefix + 1)).toList());
    for (String prefix : prefixes) {
      if (!firstTwo.containsKey(prefix + 1)) {
        String only = firstTwo.get(prefix + 0);
        byOpening.put(
            prefix,
            new ArrayList<>(only == null ? List.of() : List.of(Loaded.parse(prefix + 0, only))));
      }
    }
  }

  /** Those that begin as this content does. {@code formerKey} is of what its path held, or "". */
  List<Loaded> alike(Content content, String formerKey) {
    Set<String> prefixes = new LinkedHashSet<>();
    content.possibleOpenings().forEach(sum -> prefixes.add(prefix(sum)));
    if (formerKey.startsWith(PREFIX)) {
      prefixes.add(prefixOf(formerKey));
    }
    List<Long> milestones = content.milestones();
    return prefixes.stream()
        .flatMap(prefix -> filedUnder(prefix).stream())
        .filter(loaded -> loaded.agreesWith(milestones))
        .sorted(Comparator.comparingLong(loaded -> -loaded.end().offset()))
        .toList();
  }

  Loaded add(Content content) {
    String prefix = prefix(content.opening());
    Loaded loaded = Loaded.of(prefix + filedUnder(prefix).size(), content);
    filedUnder(prefix).add(loaded);
    bookmark.put(loaded.key(), loaded.position());
    return loaded;
  }

  Loaded update(Loaded loaded) {
    filedUnder(prefixOf(loaded.key()))
        .replaceAll(old -> old.key().equals(loaded.key()) ? loaded : old);
    bookmark.put(loaded.key(), loaded.position());
    return loaded;
  }

  private List<Loaded> filedUnder(String prefix) {
    return byOpening.computeIfAbsent(
        prefix,
        absent -> {
          List<Loaded> all = new ArrayList<>();
          new TreeMap<>(bookmark.startingWith(prefix))
              .forEach((key, position) -> all.add(Loaded.parse(key, position)));
          return all;
        });
  }

  private static String prefix(long opening) {
    return PREFIX + HexFormat.of().toHexDigits(opening) + ":";
  }

  private static String prefixOf(String key) {
    return key.substring(0, key.lastIndexOf(':') + 1);
  }
}
