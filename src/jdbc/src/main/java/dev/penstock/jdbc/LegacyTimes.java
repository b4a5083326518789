package dev.penstock.jdbc;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.Micros;
import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/**
 * Converts zone-less times to and from the classes of {@code java.sql}, by their calendar fields.
 * Going by milliseconds would shift old dates, which those classes count in the Julian calendar.
 */
@SuppressWarnings("JavaUtilDate")
final class LegacyTimes {
  private static final long MILLIS_PER_DAY = 86_400_000;

  private final Calendar calendar;
  // The last day that was asked for, when it began, and whether the clocks stayed as they were.
  private long day = Long.MIN_VALUE;
  private long midnight;
  private boolean isEven;

  /** Uses the calendar's zone, or else the JVM's. */
  LegacyTimes(@Nullable Calendar zoneOf) {
    calendar =
        new GregorianCalendar(
            zoneOf == null ? TimeZone.getDefault() : zoneOf.getTimeZone(), Locale.ROOT);
  }

  boolean hasZoneOf(@Nullable Calendar other) {
    return (other == null ? TimeZone.getDefault() : other.getTimeZone())
        .getID()
        .equals(calendar.getTimeZone().getID());
  }

  LocalDateTime toLocal(java.util.Date moment) {
    calendar.setTimeInMillis(moment.getTime());
    if (calendar.get(Calendar.ERA) == GregorianCalendar.BC) {
      throw ErrorCode.OUT_OF_RANGE.error(
          "a parameter is before the year 1.", "Give a day in the years 1 to 9999.");
    }
    int nanos =
        moment instanceof Timestamp precise
            ? precise.getNanos()
            : calendar.get(Calendar.MILLISECOND) * 1_000_000;
    // Plain addition, since the Julian calendar has leap days that ours lacks.
    return LocalDate.of(calendar.get(Calendar.YEAR), calendar.get(Calendar.MONTH) + 1, 1)
        .plusDays(calendar.get(Calendar.DAY_OF_MONTH) - 1L)
        .atTime(
            calendar.get(Calendar.HOUR_OF_DAY),
            calendar.get(Calendar.MINUTE),
            calendar.get(Calendar.SECOND),
            nanos);
  }

  Timestamp toTimestamp(long micros) {
    Timestamp timestamp = new Timestamp(millisOf(micros));
    timestamp.setNanos((int) Math.floorMod(micros, Micros.PER_SECOND) * 1000);
    return timestamp;
  }

  Date toDate(long days) {
    return new Date(millisOf(days * Micros.PER_DAY));
  }

  Time toTime(long micros) {
    return new Time(millisOf(micros));
  }

  /** A calendar is slow, so it is asked once for a day on which the clocks do not change. */
  private long millisOf(long micros) {
    long wanted = Math.floorDiv(micros, Micros.PER_DAY);
    if (wanted != day) {
      day = wanted;
      midnight = byCalendar(day * Micros.PER_DAY);
      TimeZone zone = calendar.getTimeZone();
      isEven =
          zone.getOffset(midnight - MILLIS_PER_DAY) == zone.getOffset(midnight + MILLIS_PER_DAY);
    }
    return isEven ? midnight + Math.floorMod(micros, Micros.PER_DAY) / 1000 : byCalendar(micros);
  }

  private long byCalendar(long micros) {
    LocalDateTime time = Micros.toDateTime(micros);
    calendar.clear();
    calendar.set(
        time.getYear(),
        time.getMonthValue() - 1,
        time.getDayOfMonth(),
        time.getHour(),
        time.getMinute(),
        time.getSecond());
    return calendar.getTimeInMillis() + Math.floorMod(micros, Micros.PER_SECOND) / 1000;
  }
}
