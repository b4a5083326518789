package dev.penstock.iis;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.penstock.api.Micros;
import dev.penstock.api.bytes.Digits;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the day of a line that has only a time. The clock is the latest moment seen, in
 * microseconds: {@code #Date} sets it and each line moves it on.
 */
final class DayClock {
  /** There has been no {@code #Date}. */
  static final long UNSET = Long.MIN_VALUE;

  /** The last {@code #Date} held no date. */
  static final long UNREADABLE = Long.MIN_VALUE + 1;

  // Lines are written a little out of order, so only a longer step back means a new day.
  private static final long DISORDER = Micros.PER_HOUR;
  // Kept short, since a quiet site can go from early one day to late the same day.
  private static final long DISORDER_OVER_MIDNIGHT = 5 * Micros.PER_MINUTE;

  private static final Pattern DATE_AND_TIME =
      Pattern.compile("(?:(\\d{4}-\\d+-\\d+)|(\\d+-\\w{3}-\\d{4}))(?:[ \tT]+([\\d:.]+))?");

  private DayClock() {}

  /** The clock as a {@code #Date} directive sets it. The W3C draft spells the month by name. */
  static long of(String directive) {
    Matcher parts = DATE_AND_TIME.matcher(directive);
    if (!parts.lookingAt()) {
      return UNREADABLE;
    }
    byte[] written = (parts.group(3) == null ? "00:00" : parts.group(3)).getBytes(UTF_8);
    long time = Digits.time(written, 0, written.length);
    try {
      LocalDate day =
          parts.group(1) != null
              ? LocalDate.parse(parts.group(1))
              : LocalDate.parse(
                  parts.group(2), DateTimeFormatter.ofPattern("d-MMM-uuuu", Locale.ENGLISH));
      return time == Digits.BAD ? UNREADABLE : day.toEpochDay() * Micros.PER_DAY + time;
    } catch (DateTimeParseException e) {
      return UNREADABLE;
    }
  }

  static boolean isSet(long clock) {
    return clock > UNREADABLE;
  }

  /** The moment of the next line, given its time of day and a clock that is set. */
  static long moment(long clock, long time) {
    long step = time - Math.floorMod(clock, Micros.PER_DAY);
    if (step < -DISORDER) {
      step += Micros.PER_DAY;
    } else if (step >= Micros.PER_DAY - DISORDER_OVER_MIDNIGHT) {
      step -= Micros.PER_DAY;
    }
    return clock + step;
  }
}
