package dev.penstock.parquet;

import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import java.math.BigInteger;
import java.util.Arrays;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DateType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.IntType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type.Repetition;

/** How a column of the result is described and stored in a file. */
final class StoredColumn {
  /** Starts the key of a note in the footer that gives a column a type that Parquet lacks. */
  static final String TYPE_NOTE = "penstock.type.";

  private static final int INT_DIGITS = 9;
  private static final int LONG_DIGITS = 18;
  private static final int WIDE_DECIMAL_BYTES = 16;

  private final Type type;
  private final SchemaElement element;
  private final PrimitiveTypeName stored;

  StoredColumn(String name, Type type) {
    this.type = type;
    element = new SchemaElement(name).setRepetition_type(FieldRepetitionType.OPTIONAL);
    element.setType(org.apache.parquet.format.Type.valueOf(storage(type)));
    annotate(element, type);
    stored = SchemaReader.storedAs(element);
  }

  private static String storage(Type type) {
    return switch (type.kind()) {
      case BOOLEAN -> "BOOLEAN";
      case TINYINT, SMALLINT, INTEGER, DATE -> "INT32";
      case BIGINT, TIME, TIMESTAMP, INTERVAL_DAY, INTERVAL_MONTH -> "INT64";
      case REAL -> "FLOAT";
      case DOUBLE -> "DOUBLE";
      case VARCHAR, VARBINARY -> "BYTE_ARRAY";
      case DECIMAL ->
          type.precision() <= INT_DIGITS
              ? "INT32"
              : type.precision() <= LONG_DIGITS ? "INT64" : "FIXED_LEN_BYTE_ARRAY";
    };
  }

  /** Times get no converted type, since those say that a time is in UTC. */
  private static void annotate(SchemaElement element, Type type) {
    TimeUnit micros = TimeUnit.MICROS(new MicroSeconds());
    switch (type.kind()) {
      case TINYINT ->
          element
              .setConverted_type(ConvertedType.INT_8)
              .setLogicalType(LogicalType.INTEGER(new IntType((byte) 8, true)));
      case SMALLINT ->
          element
              .setConverted_type(ConvertedType.INT_16)
              .setLogicalType(LogicalType.INTEGER(new IntType((byte) 16, true)));
      case VARCHAR ->
          element
              .setConverted_type(ConvertedType.UTF8)
              .setLogicalType(LogicalType.STRING(new StringType()));
      case DATE ->
          element
              .setConverted_type(ConvertedType.DATE)
              .setLogicalType(LogicalType.DATE(new DateType()));
      case TIME -> element.setLogicalType(LogicalType.TIME(new TimeType(false, micros)));
      case TIMESTAMP ->
          element.setLogicalType(LogicalType.TIMESTAMP(new TimestampType(false, micros)));
      case DECIMAL -> {
        element
            .setConverted_type(ConvertedType.DECIMAL)
            .setPrecision(type.precision())
            .setScale(type.scale())
            .setLogicalType(LogicalType.DECIMAL(new DecimalType(type.scale(), type.precision())));
        if (type.precision() > LONG_DIGITS) {
          element.setType_length(WIDE_DECIMAL_BYTES);
        }
      }
      default -> {}
    }
  }

  SchemaElement element() {
    return element;
  }

  /** Parquet's own interval has no sign and no microseconds. */
  boolean needsNote() {
    return type.kind() == Type.Kind.INTERVAL_DAY || type.kind() == Type.Kind.INTERVAL_MONTH;
  }

  /** The type for the library, which must know a decimal to order its bytes as signed. */
  PrimitiveType primitive() {
    PrimitiveType primitive =
        new PrimitiveType(Repetition.OPTIONAL, stored, element.type_length, element.name);
    return type.kind() == Type.Kind.DECIMAL
        ? primitive.withLogicalTypeAnnotation(
            LogicalTypeAnnotation.decimalType(type.scale(), type.precision()))
        : primitive;
  }

  void write(Vector values, int row, ColumnWriter out) {
    if (values.isNull(row)) {
      out.writeNull(0, 0);
      return;
    }
    switch (stored) {
      case BOOLEAN -> out.write(values.getBoolean(row), 0, 1);
      case INT32 -> out.write(Math.toIntExact(number(values, row)), 0, 1);
      case INT64 -> out.write(number(values, row), 0, 1);
      case FLOAT -> out.write((float) values.getDouble(row), 0, 1);
      case DOUBLE -> out.write(values.getDouble(row), 0, 1);
      case BINARY ->
          out.write(
              Binary.fromReusedByteArray(values.bytes(row), values.start(row), values.length(row)),
              0,
              1);
      default ->
          out.write(
              Binary.fromConstantByteArray(widened(values.getDecimal(row).unscaledValue())), 0, 1);
    }
  }

  private long number(Vector values, int row) {
    return type.kind() == Type.Kind.DECIMAL
        ? values.getDecimal(row).unscaledValue().longValueExact()
        : values.getLong(row);
  }

  private static byte[] widened(BigInteger value) {
    byte[] least = value.toByteArray();
    byte[] wide = new byte[WIDE_DECIMAL_BYTES];
    Arrays.fill(wide, (byte) (value.signum() < 0 ? -1 : 0));
    System.arraycopy(least, 0, wide, wide.length - least.length, least.length);
    return wide;
  }
}
