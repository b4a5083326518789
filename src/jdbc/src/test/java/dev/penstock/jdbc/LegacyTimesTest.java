package dev.penstock.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.api.Micros;
import java.time.LocalDateTime;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.TimeZone;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Asking the calendar once a day, against asking it for each value. */
@SuppressWarnings("JavaUtilDate")
class LegacyTimesTest {
  @ParameterizedTest
  @ValueSource(
      strings = {"UTC", "Europe/Oslo", "America/Sao_Paulo", "Australia/Lord_Howe", "Pacific/Apia"})
  void agreesWithTheCalendarAroundEveryChangeOfTheClocks(String zone) {
    Calendar calendar = new GregorianCalendar(TimeZone.getTimeZone(zone), Locale.ROOT);
    LegacyTimes times = new LegacyTimes(calendar);
    for (int year : new int[] {1582, 1895, 2011}) {
      for (LocalDateTime time = LocalDateTime.of(year, 1, 1, 0, 0);
          time.getYear() == year;
          time = time.plusMinutes(40)) {
        calendar.clear();
        calendar.set(
            year, time.getMonthValue() - 1, time.getDayOfMonth(), time.getHour(), time.getMinute());
        assertThat(times.toTimestamp(Micros.of(time) + 1001).getTime())
            .isEqualTo(calendar.getTimeInMillis() + 1);
      }
    }
  }
}
