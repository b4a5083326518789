package dev.penstock.iis;

import java.time.LocalDate;
import java.time.YearMonth;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where day, month and year stand in a native log's dates. The likeliest comes first. */
public enum DateOrder {
  MDY(2, 0, 1),
  DMY(2, 1, 0),
  YMD(0, 1, 2);

  private static final Pattern NUMBERS =
      Pattern.compile("(\\d{1,4})([/.-])(\\d{1,2})\\2(\\d{1,4})");
  private static final int FIRST_YEAR = 1970;

  private final int yearAt;
  private final int monthAt;
  private final int dayAt;

  DateOrder(int yearAt, int monthAt, int dayAt) {
    this.yearAt = yearAt;
    this.monthAt = monthAt;
    this.dayAt = dayAt;
  }

  /** The day that a date names in each order in which it names one. */
  static Map<DateOrder, LocalDate> readings(String date) {
    Map<DateOrder, LocalDate> days = new EnumMap<>(DateOrder.class);
    Matcher parts = NUMBERS.matcher(date);
    if (parts.matches()) {
      List<String> numbers = List.of(parts.group(1), parts.group(3), parts.group(4));
      for (DateOrder order : values()) {
        // No country writes the month first with dots.
        if (order != MDY || !parts.group(2).equals(".")) {
          order.read(numbers).ifPresent(day -> days.put(order, day));
        }
      }
    }
    return days;
  }

  private Optional<LocalDate> read(List<String> numbers) {
    int digits = numbers.get(yearAt).length();
    int written = Integer.parseInt(numbers.get(yearAt));
    int year = digits == 2 ? FIRST_YEAR + Math.floorMod(written - FIRST_YEAR, 100) : written;
    int month = Integer.parseInt(numbers.get(monthAt));
    int day = Integer.parseInt(numbers.get(dayAt));
    boolean exists =
        digits % 2 == 0
            && year > 0
            && numbers.get(dayAt).length() <= 2
            && numbers.get(monthAt).length() <= 2
            && month >= 1
            && month <= 12
            && YearMonth.of(year, month).isValidDay(day);
    return exists ? Optional.of(LocalDate.of(year, month, day)) : Optional.empty();
  }
}
