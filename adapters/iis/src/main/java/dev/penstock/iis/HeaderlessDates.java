package dev.penstock.iis;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.penstock.api.Task;
import dev.penstock.api.bytes.Digits;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads the dates of native and NCSA lines. Lines in a row share one, so the last is kept. */
final class HeaderlessDates {
  private static final DateTimeFormatter NCSA =
      new DateTimeFormatterBuilder()
          .parseCaseInsensitive()
          .appendPattern("d/MMM/uuuu")
          .toFormatter(Locale.ENGLISH)
          .withResolverStyle(ResolverStyle.STRICT);

  private final IisLog source;
  private final Task task;
  private String lastFile = "";
  private byte[] lastDate = new byte[0];
  private long lastDay = Digits.BAD;
  private String expected = "";

  HeaderlessDates(IisLog source, Task task) {
    this.source = source;
    this.task = task;
  }

  /** Days since 1970, or {@link Digits#BAD}. */
  long day(LogFile file, byte[] bytes, int start, int end) {
    if (!file.name().equals(lastFile)
        || !Arrays.equals(bytes, start, end, lastDate, 0, lastDate.length)) {
      lastFile = file.name();
      lastDate = Arrays.copyOfRange(bytes, start, end);
      lastDay =
          read(file, new String(lastDate, ISO_8859_1))
              .map(LocalDate::toEpochDay)
              .orElse(Digits.BAD);
    }
    return lastDay;
  }

  /** What the last date should have been, if it was bad. */
  String expected() {
    return expected;
  }

  private Optional<LocalDate> read(LogFile file, String date) {
    Map<DateOrder, LocalDate> readings = DateOrder.readings(date);
    expected = "a DATE";
    if (readings.isEmpty()) {
      try {
        return Optional.of(LocalDate.parse(date, NCSA))
            .filter(day -> day.getYear() > 0 && day.getYear() <= 9999);
      } catch (DateTimeParseException e) {
        return Optional.empty();
      }
    }
    if (source.dateOrder().isPresent()) {
      expected = "a DATE in the order that date_order gives";
      return source.dateOrder().map(readings::get);
    }
    if (Set.copyOf(readings.values()).size() == 1) {
      return readings.values().stream().findFirst();
    }
    expected =
        "a DATE that can be told, since this log has both day-first and month-first dates:"
            + " choose with date_order => 'mdy' or 'dmy'";
    return DateOrderSurvey.orderOf(file.input(), source.encoding(), task).map(readings::get);
  }
}
