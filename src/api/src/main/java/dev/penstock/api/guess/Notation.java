package dev.penstock.api.guess;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import java.io.Serializable;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * How a column writes numbers and dates, as far as that is known.
 *
 * @param shortYears whether a year may have two digits, which only the user can say
 */
public record Notation(
    Mark mark, Order order, Optional<DatePattern> dateFormat, boolean shortYears) {
  public static final Notation UNKNOWN =
      new Notation(Mark.UNKNOWN, Order.UNKNOWN, Optional.empty(), false);

  /** A year of two digits falls in the hundred years from this one. */
  static final int FIRST_SHORT_YEAR = 1970;

  private static final Pattern SHORT_YEAR = Pattern.compile("(?<![yu])(?:yy|uu)(?![yu])");

  /** What stands before the fraction of a number. The other sign may then group thousands. */
  public enum Mark {
    UNKNOWN,
    POINT,
    COMMA
  }

  /** Which comes first in a date such as 01/02/2024. */
  public enum Order {
    UNKNOWN,
    DAY_FIRST,
    MONTH_FIRST
  }

  /** A pattern that the user gave. Unlike its formatter, it can be sent to a cluster. */
  public static final class DatePattern implements Serializable {
    private static final long serialVersionUID = 1L;

    private final String pattern;
    final transient DateTimeFormatter format;

    private DatePattern(String pattern) {
      this.pattern = pattern;
      this.format = formatOf(pattern);
    }

    private Object readResolve() {
      return new DatePattern(pattern);
    }
  }

  /**
   * From a reader's arguments, which errors call {@code decimal_mark} and {@code date_format}.
   *
   * @param decimalMark a point or a comma
   * @param dateFormat {@code dmy}, {@code mdy}, or a pattern of {@link DateTimeFormatter}
   */
  public static Notation of(Optional<String> decimalMark, Optional<String> dateFormat) {
    Mark mark = decimalMark.map(Notation::markOf).orElse(Mark.UNKNOWN);
    return switch (dateFormat.orElse("").toLowerCase(Locale.ROOT)) {
      case "dmy" -> new Notation(mark, Order.DAY_FIRST, Optional.empty(), true);
      case "mdy" -> new Notation(mark, Order.MONTH_FIRST, Optional.empty(), true);
      default -> new Notation(mark, Order.UNKNOWN, dateFormat.map(DatePattern::new), false);
    };
  }

  private static Mark markOf(String text) {
    return switch (text) {
      case "." -> Mark.POINT;
      case "," -> Mark.COMMA;
      default ->
          throw ErrorCode.BAD_ARGUMENT.error(
              "decimal_mark is " + PenstockException.quote(text) + ".", "Give '.' or ','.");
    };
  }

  private static DateTimeFormatter formatOf(String pattern) {
    try {
      String[] parts = SHORT_YEAR.split(pattern, 2);
      DateTimeFormatterBuilder builder =
          new DateTimeFormatterBuilder().parseCaseInsensitive().appendPattern(parts[0]);
      if (parts.length > 1) {
        builder
            .appendValueReduced(ChronoField.YEAR, 2, 2, FIRST_SHORT_YEAR)
            .appendPattern(parts[1]);
      }
      DateTimeFormatter format =
          builder
              .parseDefaulting(ChronoField.ERA, 1)
              .toFormatter(Locale.ENGLISH)
              .withResolverStyle(ResolverStyle.STRICT);
      // Letters in the wrong case, as in DD/MM/YYYY, make a valid pattern that reads no date.
      ZonedDateTime trial = ZonedDateTime.of(2024, 11, 23, 21, 0, 0, 0, ZoneId.of("UTC"));
      TemporalAccessor read = format.parse(format.format(trial));
      boolean losesTime =
          read.query(TemporalQueries.localTime()) == null
              && read.isSupported(ChronoField.HOUR_OF_AMPM);
      if (!losesTime && trial.toLocalDate().equals(read.query(TemporalQueries.localDate()))) {
        return format;
      }
    } catch (IllegalArgumentException | DateTimeException e) {
      // Reported below, like a pattern that gives no date.
    }
    throw ErrorCode.BAD_ARGUMENT.error(
        "date_format " + PenstockException.quote(pattern) + " does not describe a date.",
        "Give 'dmy', 'mdy', or a pattern such as 'dd/MM/yy' or 'yyyyMMdd HH:mm:ss'.");
  }
}
