package dev.penstock.iis;

import dev.penstock.api.Micros;
import dev.penstock.api.Vector;
import java.time.ZoneId;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Fills {@code logged_at}, {@code date} or {@code time}. */
final class TimeDecoder implements Decoder {
  private enum Part {
    DATE,
    TIME,
    BOTH
  }

  /** The outcome for NULL. Like {@link Digits#BAD}, it is below every real value. */
  private static final long NONE = Digits.BAD + 1;

  private final Part part;
  private final int dateField;
  private final int timeField;
  private final @Nullable ZoneId zone;
  private long offsetSecond = Long.MIN_VALUE;
  private long offset;

  private TimeDecoder(Part part, FieldList fields, @Nullable ZoneId zone) {
    this.part = part;
    this.dateField = fields.indexOf(LogColumns.DATE);
    this.timeField = fields.indexOf(LogColumns.TIME);
    this.zone = zone;
  }

  /** With a zone, the fields are in its local time and the column is in UTC. */
  static Decoder loggedAt(FieldList fields, Optional<ZoneId> zone) {
    return new TimeDecoder(Part.BOTH, fields, zone.orElse(null));
  }

  static Decoder date(FieldList fields) {
    return new TimeDecoder(Part.DATE, fields, null);
  }

  static Decoder time(FieldList fields) {
    return new TimeDecoder(Part.TIME, fields, null);
  }

  @Override
  public void decode(Run run, Vector into) {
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
    int start = run.start(row, dateField);
    if (start == Run.ABSENT) {
      return NONE;
    }
    long day = Digits.date(run.bytes(), start, run.end(row, dateField));
    if (day == Digits.BAD) {
      run.failValue(row, dateField, "a DATE written as YYYY-MM-DD");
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
    int start = timeField < 0 ? Run.ABSENT : run.start(row, timeField);
    if (start == Run.ABSENT) {
      return NONE;
    }
    long time = Digits.time(run.bytes(), start, run.end(row, timeField));
    if (time == Digits.BAD) {
      run.failValue(row, timeField, "a TIME written as HH:MM:SS");
    }
    return time;
  }

  /** A time that occurs twice when the clocks go back is taken as the earlier. */
  private long toUtc(long local) {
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
