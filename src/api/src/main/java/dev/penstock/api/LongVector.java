package dev.penstock.api;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;

/** Integers, and everything else that is counted: booleans, dates, times and intervals. */
final class LongVector extends Vector {
  private long[] values;

  LongVector(Type type, int capacity) {
    super(type, capacity);
    values = new long[capacity];
  }

  @Override
  public long getLong(int row) {
    return values[row];
  }

  @Override
  public void setLong(int row, long value) {
    values[row] = value;
    setPresent(row);
  }

  @Override
  public double getDouble(int row) {
    return (double) values[row];
  }

  @Override
  public BigDecimal getDecimal(int row) {
    return BigDecimal.valueOf(values[row]);
  }

  @Override
  public int compare(int row, Vector other, int otherRow) {
    return Long.compare(values[row], ((LongVector) other).values[otherRow]);
  }

  @Override
  public long hash(int row) {
    return values[row];
  }

  @Override
  public long retainedBytes() {
    return (Long.BYTES + 1L) * values.length;
  }

  @Override
  Object getObject(int row) {
    long value = values[row];
    return switch (type().kind()) {
      case BOOLEAN -> value != 0;
      case DATE -> LocalDate.ofEpochDay(value);
      case TIME -> LocalTime.ofNanoOfDay(value * 1000);
      case TIMESTAMP -> Micros.toDateTime(value);
      case INTERVAL_DAY -> Duration.of(value, ChronoUnit.MICROS);
      case INTERVAL_MONTH -> Period.ofMonths(Math.toIntExact(value));
      default -> value;
    };
  }

  @Override
  void setObject(int row, Object value) {
    setLong(
        row,
        switch (type().kind()) {
          case BOOLEAN -> (Boolean) value ? 1 : 0;
          case DATE -> ((LocalDate) value).toEpochDay();
          case TIME -> ((LocalTime) value).toNanoOfDay() / 1000;
          case TIMESTAMP -> Micros.of((LocalDateTime) value);
          case INTERVAL_DAY -> TimeUnit.MICROSECONDS.convert((Duration) value);
          case INTERVAL_MONTH -> ((Period) value).toTotalMonths();
          default -> ((Number) value).longValue();
        });
  }

  @Override
  void copyValue(int row, Vector from, int fromRow) {
    setLong(row, ((LongVector) from).values[fromRow]);
  }

  @Override
  void borrowValues(Vector from, int row, int count) {
    System.arraycopy(((LongVector) from).values, 0, values, row, count);
  }

  @Override
  public void gather(Vector from, int[] rows, int count) {
    long[] source = ((LongVector) from).values;
    for (int row = 0; row < count; row++) {
      if (gatherNull(row, from, rows[row])) {
        values[row] = source[rows[row]];
      }
    }
  }

  @Override
  void resize(int capacity) {
    values = Arrays.copyOf(values, capacity);
  }
}
