package dev.penstock.rss;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A parsed feed.
 *
 * @param author stands for the author of each item that names none, in Atom and JSON Feed
 */
record Feed(@Nullable String title, @Nullable String author, List<FeedItem> items) {
  static final int MOST_ITEMS = 500_000;

  /** Adds to the items of a feed that is being parsed. */
  static void add(List<FeedItem> items, FeedItem item) {
    if (items.size() == MOST_ITEMS) {
      throw FeedErrors.tooLarge("has more than " + MOST_ITEMS + " items");
    }
    items.add(item);
  }
}
