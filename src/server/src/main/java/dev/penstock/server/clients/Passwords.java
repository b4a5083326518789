package dev.penstock.server.clients;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.cache.CacheBuilder;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import dev.penstock.jdbc.wire.Wire;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ConcurrentMap;

/** Checks passwords, and shuts out for a while an address that keeps guessing. */
public final class Passwords {
  private static final int MOST_GUESSES = 10;
  private static final int MOST_ADDRESSES = 10_000;

  private final HashCode expected;

  // Only different guesses count, so a tool that was given the wrong password locks nobody out.
  private final ConcurrentMap<String, Set<HashCode>> guesses =
      CacheBuilder.newBuilder()
          .maximumSize(MOST_ADDRESSES)
          .expireAfterWrite(Duration.ofMinutes(1))
          .<String, Set<HashCode>>build()
          .asMap();

  /** What came of an attempt. */
  public enum Verdict {
    RIGHT,
    WRONG,
    TOO_MANY
  }

  public Passwords(String password) {
    this.expected = hash((Wire.USER + ":" + password).getBytes(UTF_8));
  }

  private static HashCode hash(byte[] credentials) {
    return Hashing.sha256().hashBytes(credentials);
  }

  /** Takes the user and the password with a colon between, as HTTP sends them. */
  public synchronized Verdict check(String address, byte[] credentials) {
    if (guesses.getOrDefault(address, Set.of()).size() >= MOST_GUESSES) {
      return Verdict.TOO_MANY;
    }
    HashCode given = hash(credentials);
    if (MessageDigest.isEqual(given.asBytes(), expected.asBytes())) {
      return Verdict.RIGHT;
    }
    guesses.computeIfAbsent(address, key -> new HashSet<>()).add(given);
    return Verdict.WRONG;
  }
}
