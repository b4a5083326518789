package dev.penstock.rss;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import dev.penstock.api.files.InputFile;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The feeds that one call reads, in order. */
final class FeedList {
  private static final int MOST_URLS = 10_000;
  private static final String[] ENDINGS = {".xml", ".rss", ".atom", ".rdf", ".json"};
  // A space that no URL follows is part of the URL before it, as in a browser.
  private static final Pattern GAP =
      Pattern.compile("[,;]?(?<!\\s)(?:\\h*+\\R\\s*+|\\s++(?=[A-Za-z][A-Za-z0-9+.-]*+://))");

  /**
   * One feed: a file, or else a URL.
   *
   * @param name for rows and messages, so it shows no secret
   */
  record Entry(String name, @Nullable URI url, @Nullable InputFile file) {}

  private final List<Entry> entries = new ArrayList<>();
  private int urls;

  private FeedList() {}

  /** For files this looks at the disk, and reads any OPML lists among them. */
  static FeedList of(Rss options) {
    FeedList list = new FeedList();
    if (options.isRemote()) {
      list.addTyped(options.url().text());
    } else {
      InputFile.at(options.url(), ENDINGS).forEach(list::addFile);
    }
    if (options.hasSecrets()) {
      list.requireOneServer();
    }
    return list;
  }

  List<Entry> entries() {
    return entries;
  }

  boolean hasSeveralUrls() {
    return urls > 1;
  }

  private void addTyped(String text) {
    String[] typed = GAP.split(text.strip(), -1);
    for (int at = 0; at < typed.length; at++) {
      try {
        addUrl(typed[at]);
        FeedUrls.refuseSecrets(typed[at]);
      } catch (PenstockException e) {
        throw e.at(typed.length == 1 ? "" : "URL " + (at + 1) + " of " + typed.length);
      }
    }
  }

  private void addFile(InputFile file) {
    if (!file.name().toLowerCase(Locale.ROOT).endsWith(".opml")) {
      entries.add(new Entry(file.name(), null, file));
      return;
    }
    Opml.urls(file)
        .forEach(
            (url, line) -> {
              try {
                addUrl(url);
              } catch (PenstockException e) {
                throw e.at(file.name() + " line " + line);
              }
            });
  }

  private void addUrl(String text) {
    if (++urls > MOST_URLS) {
      throw FeedErrors.TOO_LARGE.error(
          "the list has more than " + MOST_URLS + " URLs.", "Divide it between several calls.");
    }
    entries.add(new Entry(Secrets.hidden(text), FeedUrls.parse(text), null));
  }

  private void requireOneServer() {
    List<URI> all = entries.stream().map(Entry::url).filter(Objects::nonNull).toList();
    if (!all.stream().allMatch(url -> Redirects.isSameServer(all.get(0), url))) {
      throw ErrorCode.BAD_ARGUMENT.error(
          "the feeds are on several servers, and each would be sent the secret.",
          "Read the feeds that need it in a call of their own, and add the rest with UNION ALL.");
    }
  }
}
