package dev.penstock.rss;

import dev.penstock.api.PenstockException;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the dates that feeds write. The whole text must fit one spelling; nothing is guessed. */
final class FeedDates {
  private static final int LONGEST = 120;
  private static final String WEEKDAY = "(?:(?<weekday>\\p{L}++)\\.?(?:, ?| ))?";
  private static final String DAY = "(?<day>\\d{1,2})(?:st|nd|rd|th|\\.)?";
  private static final String MONTH = "(?<month>\\p{L}++)\\.?";
  private static final String TIME =
      "(?<hour>\\d{1,2}):(?<minute>\\d\\d)(?::(?<second>\\d\\d)(?:[.,](?<fraction>\\d++))?)?"
          + "(?: ?(?<half>[ap])\\.?m\\b\\.?)?";

  /** A name or comment after an offset only repeats it. */
  private static final String ZONE =
      "(?: ?(?:(?:gmt|utc?)? ?(?<offset>[+-][\\d:]++)(?: [a-z]{3,5}| \\([^()]*\\))?"
          + "|(?<zone>[a-z]++)))?";

  private static final String TIME_OF_DAY = "(?:(?:t|,? (?:at |- )?)" + TIME + ZONE + ")?";

  private static final List<Pattern> SPELLINGS =
      Stream.of(
              // 2024-03-05T08:15:00Z
              "(?<year>\\d{4})[-/.](?<month>\\d{1,2})[-/.](?<day>\\d{1,2})" + TIME_OF_DAY,
              // Tue, 05 Mar 2024 08:15:00 GMT
              DAY + "[ -]" + MONTH + ",?[ -](?<year>\\d{4}|\\d\\d)" + TIME_OF_DAY,
              // March 5, 2024 8:15 AM
              MONTH + " " + DAY + ",? (?<year>\\d{4})" + TIME_OF_DAY,
              // Tue Mar 5 08:15:00 UTC 2024
              MONTH + " " + DAY + " " + TIME + ZONE + " (?<year>\\d{4})")
          .map(spelling -> Pattern.compile(WEEKDAY + spelling))
          .toList();

  private static final Pattern SPACES = Pattern.compile("[\\s\\p{Z}]+");
  private static final Pattern COMPACT =
      Pattern.compile("^(\\d{4})(\\d\\d)(\\d\\d)t(\\d\\d):?(\\d\\d):?(\\d\\d)");
  private static final Pattern OFFSET =
      Pattern.compile("([+-])(?:(\\d\\d)(\\d\\d)|(\\d{1,2})(?::(\\d\\d|0))?)");

  private FeedDates() {}

  /** The time in UTC. A text with no zone is in UTC already. */
  static LocalDateTime toUtc(String text) {
    if (text.length() <= LONGEST) {
      String plain = SPACES.matcher(text.toLowerCase(Locale.ROOT)).replaceAll(" ").strip();
      plain = COMPACT.matcher(plain).replaceFirst("$1-$2-$3t$4:$5:$6");
      for (Pattern spelling : SPELLINGS) {
        Matcher parts = spelling.matcher(plain);
        if (parts.matches()) {
          try {
            return date(parts, text)
                .atTime(time(parts))
                .minusSeconds(offset(parts, text).getTotalSeconds());
          } catch (DateTimeException e) {
            throw bad(text, "is not a day and time that exists");
          }
        }
      }
    }
    throw unknownSpelling(text);
  }

  private static LocalDate date(Matcher parts, String text) {
    String monthText = parts.group("month");
    Integer month =
        Character.isDigit(monthText.charAt(0))
            ? Integer.valueOf(monthText)
            : DateNames.month(monthText);
    String weekday = parts.group("weekday");
    if (month == null || (weekday != null && !DateNames.isWeekday(weekday))) {
      throw unknownSpelling(text);
    }
    int year = number(parts, "year");
    if (parts.group("year").length() == 2) {
      year += year < 50 ? 2000 : 1900; // RFC 2822, section 4.3
    }
    if (year == 0) {
      throw new DateTimeException("there is no year 0");
    }
    return LocalDate.of(year, month, number(parts, "day"));
  }

  private static LocalTime time(Matcher parts) {
    int hour = number(parts, "hour");
    String half = parts.group("half");
    if (half != null) {
      boolean afternoon = half.equals("p");
      if (afternoon ? hour == 0 : hour > 12) {
        throw new DateTimeException("the hour is in the other half of the day");
      }
      hour = hour > 12 ? hour : hour % 12 + (afternoon ? 12 : 0);
    }
    String fraction = parts.group("fraction");
    int micros = fraction == null ? 0 : Integer.parseInt((fraction + "00000").substring(0, 6));
    return LocalTime.of(hour, number(parts, "minute"), number(parts, "second"), micros * 1000);
  }

  private static ZoneOffset offset(Matcher parts, String text) {
    String zone = parts.group("zone");
    if (zone != null) {
      ZoneOffset named = DateNames.zone(zone);
      if (named == null) {
        throw bad(
            text,
            "has the zone " + zone.toUpperCase(Locale.ROOT) + ", which is ambiguous or unknown");
      }
      return named;
    }
    if (parts.group("offset") == null) {
      return ZoneOffset.UTC;
    }
    Matcher offset = OFFSET.matcher(parts.group("offset"));
    if (!offset.matches()) {
      throw unknownSpelling(text);
    }
    int hoursGroup = offset.group(2) != null ? 2 : 4;
    String sign = offset.group(1);
    String minutes = offset.group(hoursGroup + 1);
    return ZoneOffset.ofHoursMinutes(
        Integer.parseInt(sign + offset.group(hoursGroup)),
        minutes == null ? 0 : Integer.parseInt(sign + minutes));
  }

  private static int number(Matcher parts, String group) {
    return parts.group(group) == null ? 0 : Integer.parseInt(parts.group(group));
  }

  private static PenstockException unknownSpelling(String text) {
    return bad(text, "is not a date in a known spelling, such as 2024-03-05T08:15:00Z");
  }

  private static PenstockException bad(String text, String why) {
    return FeedErrors.BAD_DATE.error(
        PenstockException.quote(text) + " " + why + ".",
        "To read the item without its date, leave published and updated out of the statement.");
  }
}
