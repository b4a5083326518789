package dev.penstock.jdbc;

import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoField;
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
  private final Calendar calendar;

  /** Uses the calendar's zone, or else the JVM's. */
  LegacyTimes(@Nullable Calendar zoneOf) {
    calendar =
        new GregorianCalendar(
            zoneOf == null ? TimeZone.getDefault() : zoneOf.getTimeZone(), Locale.ROOT);
  }

  boolean hasZoneOf(@Nullable Calendar other) {
    return other != null && other.getTimeZone().getID().equals(calendar.getTimeZone().getID());
  }

  LocalDateTime toLocal(java.util.Date moment) {
    calendar.setTimeInMillis(moment.getTime());
    int nanos =
        moment instanceof Timestamp precise
            ? precise.getNanos()
            : calendar.get(Calendar.MILLISECOND) * 1_000_000;
    return LocalDate.of(
            calendar.get(Calendar.YEAR),
            calendar.get(Calendar.MONTH) + 1,
            calendar.get(Calendar.DAY_OF_MONTH))
        .atTime(
            calendar.get(Calendar.HOUR_OF_DAY),
            calendar.get(Calendar.MINUTE),
            calendar.get(Calendar.SECOND),
            nanos);
  }

  Timestamp toTimestamp(LocalDateTime time) {
    calendar.clear();
    calendar.set(
        time.getYear(),
        time.getMonthValue() - 1,
        time.getDayOfMonth(),
        time.getHour(),
        time.getMinute(),
        time.getSecond());
    Timestamp timestamp = new Timestamp(calendar.getTimeInMillis());
    timestamp.setNanos(time.get(ChronoField.NANO_OF_SECOND));
    return timestamp;
  }

  Date toDate(LocalDate date) {
    return new Date(toTimestamp(date.atStartOfDay()).getTime());
  }

  Time toTime(LocalTime time) {
    return new Time(toTimestamp(time.atDate(LocalDate.EPOCH)).getTime());
  }
}
