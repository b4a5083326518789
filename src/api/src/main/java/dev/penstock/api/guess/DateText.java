package dev.penstock.api.guess;

import dev.penstock.api.Micros;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.time.Year;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes the text of a date, a time or both apart. One object serves value after value. */
final class DateText {
  /** What {@link #micros} gives for a day that the calendar does not have. */
  static final long INVALID = Long.MIN_VALUE;

  private static final int LONGEST_TEXT = 80;
  private static final int LARGEST_OFFSET_HOURS = 18;
  private static final long FIRST = Micros.of(LocalDate.of(1, 1, 1).atStartOfDay());
  private static final long END = Micros.of(LocalDate.of(10_000, 1, 1).atStartOfDay());
  private static final List<String> MONTHS = Stream.of(Month.values()).map(Month::name).toList();
  private static final List<String> DAYS =
      Stream.of(DayOfWeek.values()).map(DayOfWeek::name).toList();

  private final @Nullable DateTimeFormatter format;
  private final boolean shortYears;
  private String text = "";
  private int at;
  private int year;
  private int month;
  private int day;
  private long time;
  boolean hasDate;
  boolean hasTime;

  /** Whether day and month are both numbers before the year, so that they may be swapped. */
  boolean needsOrder;

  /** Whether it is written like 01.02.2024. */
  boolean dotted;

  DateText(Notation notation) {
    this.format = notation.dateFormat().map(pattern -> pattern.format).orElse(null);
    this.shortYears = notation.shortYears();
  }

  /** Whether this trimmed text has the shape of a date or a time. */
  boolean read(String value) {
    text = value;
    at = 0;
    time = 0;
    needsOrder = false;
    dotted = false;
    if (value.length() > LONGEST_TEXT) {
      return false;
    }
    if (format != null && readAs(format)) {
      return true;
    }
    hasDate = date();
    hasTime = !hasDate || at < text.length();
    if (!hasDate) {
      at = 0;
      needsOrder = false;
      return clock() && at == text.length();
    }
    if (!hasTime) {
      return true;
    }
    boolean joined = take('T') || take(':');
    take(',');
    return (spaces() || joined) && clock() && zone() && at == text.length();
  }

  private boolean readAs(DateTimeFormatter given) {
    try {
      TemporalAccessor read = given.parse(text);
      LocalDate date = LocalDate.from(read);
      LocalTime clock = read.query(TemporalQueries.localTime());
      year = date.getYear();
      month = date.getMonthValue();
      day = date.getDayOfMonth();
      hasDate = true;
      hasTime = clock != null;
      if (clock != null) {
        long offset =
            read.isSupported(ChronoField.INSTANT_SECONDS)
                ? ZonedDateTime.from(read).getOffset().getTotalSeconds()
                : 0;
        time = clock.toNanoOfDay() / 1000 - offset * Micros.PER_SECOND;
      }
      return true;
    } catch (DateTimeException e) {
      return false;
    }
  }

  /** Microseconds since 1970 in UTC, or since midnight if there is no date. */
  long micros(boolean monthFirst) {
    if (!hasDate) {
      return time;
    }
    int realMonth = needsOrder && monthFirst ? day : month;
    int realDay = needsOrder && monthFirst ? month : day;
    if (year < 1
        || year > 9999
        || realMonth < 1
        || realMonth > 12
        || realDay < 1
        || realDay > Month.of(realMonth).length(Year.isLeap(year))) {
      return INVALID;
    }
    long micros = LocalDate.of(year, realMonth, realDay).toEpochDay() * Micros.PER_DAY + time;
    return micros >= FIRST && micros < END ? micros : INVALID;
  }

  private boolean date() {
    if (name(DAYS) > 0) {
      take(',');
      spaces();
    }
    month = name(MONTHS);
    if (month > 0) {
      gap();
      day = number(1, 2);
      ordinal();
      return gap() && readYear();
    }
    year = number(4, 4);
    if (year >= 0) {
      char sign = peek();
      if (!takeDateSign()) {
        return false;
      }
      month = name(MONTHS);
      month = month > 0 ? month : number(1, 2);
      day = take(sign) ? number(1, 2) : -1;
      return day >= 0;
    }
    day = number(1, 2);
    if (day < 0) {
      return false;
    }
    int afterDay = at;
    ordinal();
    gap();
    month = name(MONTHS);
    if (month > 0) {
      gap();
      return readYear();
    }
    at = afterDay;
    char sign = peek();
    needsOrder = true;
    dotted = sign == '.';
    month = takeDateSign() ? number(1, 2) : -1;
    return month >= 0 && take(sign) && readYear();
  }

  private boolean readYear() {
    year = number(4, 4);
    if (year < 0 && shortYears) {
      int digits = number(2, 2);
      // In "Mar 5 10:00:30" they are an hour.
      if (digits >= 0 && peek() != ':') {
        year = Notation.FIRST_SHORT_YEAR + Math.floorMod(digits - Notation.FIRST_SHORT_YEAR, 100);
      }
    }
    return year >= 0;
  }

  private boolean takeDateSign() {
    return take('-') || take('/') || take('.');
  }

  private boolean gap() {
    boolean sign = takeDateSign() || take(',');
    return spaces() || sign;
  }

  private boolean ordinal() {
    return take("st") || take("nd") || take("rd") || take("th");
  }

  private boolean clock() {
    int hour = number(1, 2);
    int minute = hour >= 0 && take(':') ? number(2, 2) : -1;
    if (minute < 0) {
      return false;
    }
    int second = 0;
    long fraction = 0;
    if (take(':')) {
      second = number(2, 2);
      if (take('.') || take(',')) {
        int start = at;
        for (long unit = Micros.PER_SECOND / 10; isDigit(peek()); unit /= 10) {
          fraction += unit * (text.charAt(at++) - '0');
        }
        second = at > start ? second : -1;
      }
    }
    spaces();
    boolean afternoon = take("PM") || take("p.m.");
    if (afternoon || take("AM") || take("a.m.")) {
      hour = hour > 12 ? 24 : hour % 12 + (afternoon ? 12 : 0);
    }
    time =
        hour * Micros.PER_HOUR + minute * Micros.PER_MINUTE + second * Micros.PER_SECOND + fraction;
    return hour < 24 && minute < 60 && second >= 0 && second < 60;
  }

  private boolean zone() {
    spaces();
    if (take('Z') || ((take("UTC") || take("GMT")) && at == text.length()) || at == text.length()) {
      return true;
    }
    int sign = take('+') ? 1 : take('-') ? -1 : 0;
    int hours;
    int minutes;
    int both = number(4, 4);
    if (both >= 0) {
      hours = both / 100;
      minutes = both % 100;
    } else {
      hours = number(1, 2);
      minutes = take(':') ? number(2, 2) : 0;
    }
    time -= sign * (hours * Micros.PER_HOUR + minutes * Micros.PER_MINUTE);
    return sign != 0 && hours >= 0 && hours <= LARGEST_OFFSET_HOURS && minutes >= 0 && minutes < 60;
  }

  /** Takes a name, whole or cut to three or four letters, and gives its place from 1; else 0. */
  private int name(List<String> names) {
    int end = at;
    while (end < text.length() && Character.isLetter(text.charAt(end))) {
      end++;
    }
    for (int place = 0; end - at >= 3 && place < names.size(); place++) {
      String name = names.get(place);
      if ((end - at <= 4 || end - at == name.length())
          && text.regionMatches(true, at, name, 0, end - at)) {
        at = end;
        return place + 1;
      }
    }
    return 0;
  }

  /** Takes a run of so many digits, or else nothing and gives -1. */
  private int number(int fewest, int most) {
    int start = at;
    int value = 0;
    while (isDigit(peek()) && at - start <= most) {
      value = value * 10 + (text.charAt(at++) - '0');
    }
    if (at - start < fewest || at - start > most) {
      at = start;
      return -1;
    }
    return value;
  }

  private boolean spaces() {
    int start = at;
    while (Character.isSpaceChar(peek())) {
      at++;
    }
    return at > start;
  }

  private boolean take(char sign) {
    boolean found = peek() == sign;
    at += found ? 1 : 0;
    return found;
  }

  private boolean take(String word) {
    boolean found = text.regionMatches(true, at, word, 0, word.length());
    at += found ? word.length() : 0;
    return found;
  }

  private static boolean isDigit(char sign) {
    return sign >= '0' && sign <= '9';
  }

  private char peek() {
    return at < text.length() ? text.charAt(at) : 0;
  }
}
