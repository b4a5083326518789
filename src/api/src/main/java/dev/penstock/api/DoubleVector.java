package dev.penstock.api;

import java.util.Arrays;

/** REAL and DOUBLE. The two zeros are equal, and NaN equals itself and sorts last. */
final class DoubleVector extends Vector {
  private final boolean singlePrecision;
  private double[] values;

  DoubleVector(Type type, int capacity) {
    super(type, capacity);
    singlePrecision = type.kind() == Type.Kind.REAL;
    values = new double[capacity];
  }

  @Override
  public double getDouble(int row) {
    return values[row];
  }

  @Override
  public void setDouble(int row, double value) {
    // Adding zero turns -0.0 into 0.0.
    values[row] = (singlePrecision ? (float) value : value) + 0.0;
    setPresent(row);
  }

  @Override
  public int compare(int row, Vector other, int otherRow) {
    return Double.compare(values[row], ((DoubleVector) other).values[otherRow]);
  }

  @Override
  public long hash(int row) {
    return Double.doubleToLongBits(values[row]);
  }

  @Override
  public long retainedBytes() {
    return (Double.BYTES + 1L) * values.length;
  }

  @Override
  Object getObject(int row) {
    return values[row];
  }

  @Override
  void setObject(int row, Object value) {
    setDouble(row, ((Number) value).doubleValue());
  }

  @Override
  void copyValue(int row, Vector from, int fromRow) {
    setDouble(row, from.getDouble(fromRow));
  }

  @Override
  void borrowValues(Vector from, int row, int count) {
    System.arraycopy(((DoubleVector) from).values, 0, values, row, count);
  }

  @Override
  public void gather(Vector from, int[] rows, int count) {
    double[] source = ((DoubleVector) from).values;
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
