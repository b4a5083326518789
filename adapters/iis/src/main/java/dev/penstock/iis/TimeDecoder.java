package dev.penstock.iis;

import dev.penstock.api.Micros;
import dev.penstock.api.Vector;
import dev.penstock.api.bytes.Digits;
import dev.penstock.api.bytes.LastDate;
import java.time.ZoneId;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Fills {@code logged_at}, {@code date} or {@code time}. */
final class TimeDecoder implements Decoder {
  /** Which of them. */
  enum Part {
    DATE,
    TIME,
    BOTH
  }

  /** The outcome for NULL. Like {@link Digits#BAD}, it is below every real value. */
  private static final long NONE = Digits.BAD + 1;

  private static final int DATE_LENGTH = "YYYY-MM-DD".length();
  private static final String STAMP = "a time written as YYYY-MM-DDTHH:MM:SSZ";

  private final Part part;
  private final Layout layout;
  private final int dateField;
  private final int timeField;
  private final @Nullable ZoneId zone;
  private final HeaderlessDates dates;
  private final Spans days = new Spans();
  private final Spans times = new Spans();
  private final LastDate lastDate = new LastDate();
  private long offsetSecond = Long.MIN_VALUE;
  private long offset;
  private long writtenOffset = NONE;

  /** With a zone, a time that has no offset of its own is local to it. */
  TimeDecoder(Part part, FieldList fields, Optional<ZoneId> zone, HeaderlessDates dates) {
    this.part = part;
    this.layout = fields.layout();
    boolean stamped = layout == Layout.COMMAS;
    this.dateField = stamped ? fields.indexOfStamp() : fields.indexOf(LogColumns.DATE);
    this.timeField = stamped ? dateField : fields.indexOf(LogColumns.TIME);
    this.zone = zone.orElse(null);
    this.dates = dates;
  }

  @Override
  public void decode(Run run, Vector into) {
    if (dateField >= 0 && part != Part.TIME) {
      run.locate(dateField, days);
    }
    if (timeField >= 0 && part != Part.DATE) {
      run.locate(timeField, times);
    }
    for (int row = 0; row < run.size(); row++) {
      long value =
          switch (part) {
            case DATE -> day(run, row);
            case TIME -> timeOfDay(run, row);
            case BOTH -> moment(run, row);
          };
      if (value > NONE) {
        into.setLong(row, value);
      }
    }
  }

  @Override
  public boolean canFail(Run run) {
    return true;
  }

  private long moment(Run run, int row) {
    long day = day(run, row);
    if (day == Digits.BAD) {
      return day;
    }
    long time = timeField < 0 ? 0 : timeOfDay(run, row);
    return day <= NONE || time <= NONE ? NONE : toUtc(day * Micros.PER_DAY + time);
  }

  private long day(Run run, int row) {
    if (dateField < 0) {
      return timeField < 0 ? NONE : dayFromHeader(run, row);
    }
    int start = days.starts[row];
    if (start == Run.ABSENT) {
      return NONE;
    }
    if (layout != Layout.BLANKS) {
      return otherDay(run, row, start, days.ends[row]);
    }
    long day = lastDate.date(run.bytes(), start, days.ends[row]);
    if (day == Digits.BAD) {
      run.failValue(row, dateField, "a DATE written as YYYY-MM-DD");
    }
    return day;
  }

  private long otherDay(Run run, int row, int start, int end) {
    long day =
        layout == Layout.COMMAS
            ? Digits.date(run.bytes(), start, Math.min(end, start + DATE_LENGTH))
            : dates.day(run.file(), run.bytes(), start, end);
    if (day == Digits.BAD) {
      run.failValue(row, dateField, layout == Layout.COMMAS ? STAMP : dates.expected());
    }
    return day;
  }

  private static long dayFromHeader(Run run, int row) {
    long moment = run.moment(row);
    if (moment == DayClock.UNREADABLE) {
      run.fail(
          row,
          null,
          IisErrors.BAD_VALUE.error(
              "the line has only a time, and the #Date line above it holds no date.",
              "Write that line as #Date: YYYY-MM-DD HH:MM:SS."));
      return Digits.BAD;
    }
    return moment == DayClock.UNSET ? NONE : Math.floorDiv(moment, Micros.PER_DAY);
  }

  private long timeOfDay(Run run, int row) {
    int start = timeField < 0 ? Run.ABSENT : times.starts[row];
    if (start == Run.ABSENT) {
      return NONE;
    }
    int end = times.ends[row];
    long time =
        layout == Layout.BLANKS
            ? Digits.time(run.bytes(), start, end)
            : timeWithOffset(run.bytes(), start, end);
    if (time == Digits.BAD) {
      run.failValue(row, timeField, layout == Layout.COMMAS ? STAMP : "a TIME written as HH:MM:SS");
    }
    return time;
  }

  /** Leaves the offset that follows the time, if one does, in {@code writtenOffset}. */
  private long timeWithOffset(byte[] bytes, int valueStart, int end) {
    int start = layout == Layout.COMMAS ? Math.min(end, valueStart + DATE_LENGTH + 1) : valueStart;
    int at = start;
    while (at < end && (Bytes.isDigit(bytes[at]) || bytes[at] == ':' || bytes[at] == '.')) {
      at++;
    }
    writtenOffset = at == end ? NONE : Digits.offset(bytes, Bytes.skipBlanks(bytes, at, end), end);
    return writtenOffset == Digits.BAD ? Digits.BAD : Digits.time(bytes, start, at);
  }

  /** A time that occurs twice when the clocks go back is taken as the earlier. */
  private long toUtc(long local) {
    if (writtenOffset != NONE) {
      return local - writtenOffset;
    }
    if (zone == null) {
      return local;
    }
    long second = Math.floorDiv(local, Micros.PER_SECOND);
    if (second != offsetSecond) {
      offsetSecond = second;
      offset = zone.getRules().getOffset(Micros.toDateTime(local)).getTotalSeconds();
    }
    return local - offset * Micros.PER_SECOND;
  }
}
