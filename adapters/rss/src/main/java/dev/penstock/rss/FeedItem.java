package dev.penstock.rss;

import java.util.Collection;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One item of a feed of any format. Text is trimmed, and never empty. */
record FeedItem(
    long line,
    @Nullable String title,
    @Nullable String link,
    @Nullable DateText published,
    @Nullable DateText updated,
    @Nullable String id,
    @Nullable String author,
    @Nullable String summary,
    @Nullable String content,
    @Nullable String categories,
    @Nullable String enclosureUrl) {

  /** A date as the feed wrote it. It is read only if the statement uses it. */
  record DateText(String field, String text, long line) {}

  /** The first of these that has any text, trimmed. */
  static @Nullable String firstText(@Nullable String... candidates) {
    for (String candidate : candidates) {
      if (candidate != null && !candidate.isBlank()) {
        return candidate.strip();
      }
    }
    return null;
  }

  /** Several names as the value of one column. */
  static @Nullable String joined(Collection<? extends @Nullable String> names) {
    return firstText(
        names.stream()
            .map(FeedItem::firstText)
            .filter(Objects::nonNull)
            .distinct()
            .collect(Collectors.joining(", ")));
  }
}
