package dev.penstock.api;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;

/** Exact numbers, all with the column's scale, so that equal values are equal objects. */
final class DecimalVector extends Vector {
  private static final long BYTES_PER_VALUE = 48;

  private BigDecimal[] values;

  DecimalVector(Type type, int capacity) {
    super(type, capacity);
    values = new BigDecimal[capacity];
  }

  @Override
  public BigDecimal getDecimal(int row) {
    return values[row];
  }

  @Override
  public void setDecimal(int row, BigDecimal value) {
    // Size is judged before rounding too, since rescaling 1E999999999 would never finish.
    long wholeDigits = value.signum() == 0 ? 0 : (long) value.precision() - value.scale();
    if (wholeDigits > type().precision() - type().scale()) {
      throw tooLarge(value);
    }
    BigDecimal bounded = wholeDigits < -type().scale() ? BigDecimal.ZERO : value;
    BigDecimal rounded = bounded.setScale(type().scale(), RoundingMode.HALF_UP);
    if (rounded.precision() > type().precision()) {
      throw tooLarge(value);
    }
    values[row] = rounded;
    setPresent(row);
  }

  @Override
  public double getDouble(int row) {
    return values[row].doubleValue();
  }

  @Override
  public int compare(int row, Vector other, int otherRow) {
    return values[row].compareTo(other.getDecimal(otherRow));
  }

  @Override
  public long hash(int row) {
    return values[row].hashCode();
  }

  @Override
  public long retainedBytes() {
    return BYTES_PER_VALUE * values.length;
  }

  @Override
  Object getObject(int row) {
    return values[row];
  }

  @Override
  void setObject(int row, Object value) {
    setDecimal(row, (BigDecimal) value);
  }

  @Override
  void copyValue(int row, Vector from, int fromRow) {
    values[row] = from.getDecimal(fromRow);
    setPresent(row);
  }

  @Override
  void borrowValues(Vector from, int row, int count) {
    System.arraycopy(((DecimalVector) from).values, 0, values, row, count);
  }

  @Override
  public void gather(Vector from, int[] rows, int count) {
    BigDecimal[] source = ((DecimalVector) from).values;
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

  private PenstockException tooLarge(BigDecimal value) {
    return ErrorCode.OUT_OF_RANGE.error(
        value + " does not fit " + type() + ".", "Use a type with more digits before the point.");
  }
}
