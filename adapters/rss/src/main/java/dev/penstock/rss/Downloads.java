package dev.penstock.rss;

import dev.penstock.api.Task;
import java.io.IOException;
import java.net.URI;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;

/**
 * Fetches the next few feeds of a list while the engine's threads wait for or parse an earlier one.
 * There is one for each run, and its threads share it.
 */
final class Downloads {
  private static final int AT_ONCE = 8;

  private final Rss options;
  private final FeedList list;
  private final Map<Integer, FeedFetcher> ahead = new HashMap<>();
  private final Set<FeedFetcher> awaited = new HashSet<>();
  private int next;
  private boolean stopped;

  Downloads(Rss options, Task task) {
    this.options = options;
    this.list = FeedList.of(options);
    task.onCancel(this::stop);
  }

  FeedList list() {
    return list;
  }

  /** Waits for the feed at this place in the list. */
  FeedBytes take(int index, URI url, Task task) throws IOException {
    FeedFetcher fetcher = claim(index, url);
    try {
      Optional<Reply> reply = fetcher.await();
      // One that grew too large to keep until its turn was given up, so it starts again.
      return reply.isPresent() ? reply.get().document(task) : take(index, url, task);
    } finally {
      forget(fetcher);
    }
  }

  /** Hangs up on every server that has not finished. */
  synchronized void stop() {
    stopped = true;
    ahead.values().forEach(FeedFetcher::stop);
    awaited.forEach(FeedFetcher::stop);
    ahead.clear();
  }

  private synchronized FeedFetcher claim(int index, URI url) {
    if (stopped) {
      throw new CancellationException();
    }
    FeedFetcher started = ahead.remove(index);
    FeedFetcher fetcher = started != null ? started : new FeedFetcher(options, url);
    fetcher.takeTurn();
    fetcher.start();
    awaited.add(fetcher);
    int end = Math.min(list.entries().size(), index + AT_ONCE);
    for (next = Math.max(next, index + 1); next < end; next++) {
      URI later = list.entries().get(next).url();
      if (later != null) {
        FeedFetcher early = new FeedFetcher(options, later);
        early.start();
        ahead.put(next, early);
      }
    }
    return fetcher;
  }

  private synchronized void forget(FeedFetcher fetcher) {
    awaited.remove(fetcher);
  }
}
