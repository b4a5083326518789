package dev.penstock.spark.frame;

import dev.penstock.api.Batch;
import dev.penstock.api.Column;
import dev.penstock.api.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.apache.spark.sql.vectorized.ColumnarMap;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** One of our vectors as Spark reads it, with no copy. */
final class VectorView extends ColumnVector {
  private final Vector values;
  private final int rows;
  private final long units;

  private VectorView(Vector values, int rows, SparkTypes types) {
    super(types.of(values.type()));
    this.values = values;
    this.rows = rows;
    this.units = types.unitsOf(values.type());
  }

  /** It is valid for as long as the batch is. */
  static ColumnarBatch of(Batch batch, List<Column> columns, SparkTypes types) {
    return new ColumnarBatch(
        columns.stream()
            .map(column -> new VectorView(batch.vector(column), batch.size(), types))
            .toArray(ColumnVector[]::new),
        batch.size());
  }

  @Override
  public boolean hasNull() {
    return values.hasNull(rows);
  }

  @Override
  public int numNulls() {
    return (int) IntStream.range(0, rows).filter(values::isNull).count();
  }

  @Override
  public boolean isNullAt(int row) {
    return values.isNull(row);
  }

  @Override
  public boolean getBoolean(int row) {
    return values.getBoolean(row);
  }

  @Override
  public byte getByte(int row) {
    return (byte) values.getLong(row);
  }

  @Override
  public short getShort(int row) {
    return (short) values.getLong(row);
  }

  @Override
  public int getInt(int row) {
    return (int) values.getLong(row);
  }

  @Override
  public long getLong(int row) {
    return values.getLong(row) * units;
  }

  @Override
  public float getFloat(int row) {
    return (float) values.getDouble(row);
  }

  @Override
  public double getDouble(int row) {
    return values.getDouble(row);
  }

  @Override
  public @Nullable Decimal getDecimal(int row, int precision, int scale) {
    return values.isNull(row) ? null : Decimal.apply(values.getDecimal(row), precision, scale);
  }

  @Override
  public @Nullable UTF8String getUTF8String(int row) {
    return values.isNull(row)
        ? null
        : UTF8String.fromBytes(values.bytes(row), values.start(row), values.length(row));
  }

  @Override
  public byte @Nullable [] getBinary(int row) {
    return values.isNull(row)
        ? null
        : Arrays.copyOfRange(
            values.bytes(row), values.start(row), values.start(row) + values.length(row));
  }

  @Override
  public ColumnarArray getArray(int row) {
    throw flat();
  }

  @Override
  public ColumnarMap getMap(int row) {
    throw flat();
  }

  @Override
  public ColumnVector getChild(int number) {
    throw flat();
  }

  private static UnsupportedOperationException flat() {
    return new UnsupportedOperationException("No type of a source is nested.");
  }

  @Override
  public void close() {}
}
