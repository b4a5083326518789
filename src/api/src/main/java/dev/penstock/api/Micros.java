package dev.penstock.api;

import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;

/** Converts between {@code java.time} and the microseconds that a TIMESTAMP vector holds. */
public final class Micros {
  public static final long PER_SECOND = 1_000_000;
  public static final long PER_MINUTE = 60 * PER_SECOND;
  public static final long PER_HOUR = 60 * PER_MINUTE;
  public static final long PER_DAY = 24 * PER_HOUR;

  private Micros() {}

  /** Drops any digits past the sixth. */
  public static long of(LocalDateTime time) {
    long seconds = time.toEpochSecond(ZoneOffset.UTC);
    return Math.addExact(
        Math.multiplyExact(seconds, PER_SECOND), time.get(ChronoField.MICRO_OF_SECOND));
  }

  public static LocalDateTime toDateTime(long micros) {
    int nanos = (int) Math.floorMod(micros, PER_SECOND) * 1000;
    return LocalDateTime.ofEpochSecond(Math.floorDiv(micros, PER_SECOND), nanos, ZoneOffset.UTC);
  }
}
