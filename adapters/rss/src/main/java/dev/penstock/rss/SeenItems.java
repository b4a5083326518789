package dev.penstock.rss;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.penstock.api.Bookmark;
import dev.penstock.api.files.InputFile;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The items that a bookmark has taken, with those of this run. */
final class SeenItems {
  private static final int KEY_BYTES = 16;

  private final Bookmark bookmark;
  private final Set<String> ofThisRun = new HashSet<>();

  /**
   * An item is old if it has been seen by one of its {@code signs}. It is stored under them all.
   */
  private record Keys(List<String> signs, List<String> all) {}

  SeenItems(Bookmark bookmark) {
    this.bookmark = bookmark;
  }

  /** The feed without the items that were seen before. The rest count as seen from now on. */
  synchronized Feed takeNew(Feed feed, FeedList.Entry entry) {
    Map<String, Set<String>> textsByLink = new HashMap<>();
    for (FeedItem item : feed.items()) {
      if (item.id() == null && item.link() != null) {
        textsByLink.computeIfAbsent(item.link(), link -> new HashSet<>()).add(textOf(item));
      }
    }
    List<Keys> keys =
        feed.items().stream()
            .map(
                item ->
                    keys(
                        item,
                        feed,
                        entry,
                        textsByLink.getOrDefault(item.link(), Set.of()).size() > 1))
            .toList();
    Set<String> stored =
        bookmark
            .get(keys.stream().flatMap(each -> each.all().stream()).distinct().toList())
            .keySet();
    List<FeedItem> fresh = new ArrayList<>();
    for (int at = 0; at < keys.size(); at++) {
      if (keys.get(at).signs().stream()
          .noneMatch(key -> stored.contains(key) || ofThisRun.contains(key))) {
        fresh.add(feed.items().get(at));
      }
      for (String key : keys.get(at).all()) {
        if (!stored.contains(key) && ofThisRun.add(key)) {
          bookmark.put(key, "seen");
        }
      }
    }
    return new Feed(feed.title(), feed.author(), fresh);
  }

  private static Keys keys(FeedItem item, Feed feed, FeedList.Entry entry, boolean sharesLink) {
    InputFile file = entry.file();
    String place =
        file == null
            ? String.valueOf(entry.url())
            : new InputFile(file.path().toAbsolutePath().normalize(), file.entry()).name();
    List<String> signs = new ArrayList<>();
    List<String> others = new ArrayList<>();
    if (item.id() != null) {
      signs.add(key(place, item.id()));
    } else {
      signs.add(key(place, item.link(), textOf(item)));
      if (item.link() != null) {
        // Some feeds link every item to their home page.
        (sharesLink ? others : signs).add(key(place, item.link()));
      }
    }
    if (file != null) {
      // A saved feed may be renamed, or saved again under another name.
      signs.add(key(feed.title(), item.id(), item.link(), textOf(item)));
    }
    others.addAll(signs);
    return new Keys(signs, others);
  }

  private static String textOf(FeedItem item) {
    FeedItem.DateText date = item.published() != null ? item.published() : item.updated();
    return key(
        FeedItem.firstText(item.title(), item.summary(), item.content()),
        date == null ? null : date.text(),
        item.title() == null ? item.enclosureUrl() : null);
  }

  /** A hash, which also keeps a secret in a URL out of the bookmark. */
  private static String key(@Nullable String... parts) {
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      for (String part : parts) {
        digest.update((part == null ? "-" : part.length() + ":" + part).getBytes(UTF_8));
      }
      return "item:" + HexFormat.of().formatHex(digest.digest(), 0, KEY_BYTES);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JDK has SHA-256", e);
    }
  }
}
