package dev.penstock.api.resume;

import java.util.Optional;

/**
 * What became of a content.
 *
 * @param key the key that it is loaded under
 * @param offset how far it is loaded after this run
 * @param unread what this run is to read of it
 */
record Outcome(String key, long offset, boolean isCopy, Optional<Unread> unread) {}
