package dev.penstock.parquet;

import dev.penstock.api.Type;
import java.util.UUID;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;

/**
 * What the stored values of a leaf stand for.
 *
 * @param scale the places of a decimal, or those of a second in a time
 */
record Meaning(Form form, Type type, int scale) {
  enum Form {
    PLAIN,
    NOTHING,
    UNSIGNED_32,
    UNSIGNED_64,
    DECIMAL,
    TIME,
    INT96,
    TEXT,
    JSON,
    UUID,
    FLOAT16,
    INTERVAL
  }

  /** From the logical type, else the older converted type, else the way it is stored. */
  static Meaning of(SchemaElement element, String note) {
    if (note.equals(Type.Kind.INTERVAL_DAY.name())
        || note.equals(Type.Kind.INTERVAL_MONTH.name())) {
      if (element.type.name().equals("INT64")) {
        return plain(Type.Kind.valueOf(note));
      }
    }
    LogicalType logical = element.logicalType;
    if (logical == null || logical.getSetField() == null) {
      return converted(element);
    }
    return switch (logical.getSetField()) {
      case STRING, ENUM -> text(Form.TEXT);
      case JSON -> text(Form.JSON);
      case UUID -> text(Form.UUID);
      case UNKNOWN -> text(Form.NOTHING);
      case DATE -> plain(Type.Kind.DATE);
      case FLOAT16 -> new Meaning(Form.FLOAT16, Type.of(Type.Kind.REAL), 0);
      case DECIMAL -> decimal(logical.getDECIMAL().precision, logical.getDECIMAL().scale);
      case TIME -> new Meaning(Form.TIME, Type.TIME, places(logical.getTIME().unit));
      case TIMESTAMP -> new Meaning(Form.TIME, Type.TIMESTAMP, places(logical.getTIMESTAMP().unit));
      case INTEGER -> integer(logical.getINTEGER().bitWidth, logical.getINTEGER().isSigned);
      default -> converted(element);
    };
  }

  private static Meaning converted(SchemaElement element) {
    if (!element.isSetConverted_type()) {
      return stored(element);
    }
    String name = element.converted_type.name();
    return switch (element.converted_type) {
      case UTF8, ENUM -> text(Form.TEXT);
      case JSON -> text(Form.JSON);
      case INTERVAL -> text(Form.INTERVAL);
      case DATE -> plain(Type.Kind.DATE);
      case DECIMAL -> decimal(element.precision, element.scale);
      case TIME_MILLIS -> new Meaning(Form.TIME, Type.TIME, 3);
      case TIME_MICROS -> new Meaning(Form.TIME, Type.TIME, 6);
      case TIMESTAMP_MILLIS -> new Meaning(Form.TIME, Type.TIMESTAMP, 3);
      case TIMESTAMP_MICROS -> new Meaning(Form.TIME, Type.TIMESTAMP, 6);
      case INT_8, INT_16, INT_32, INT_64, UINT_8, UINT_16, UINT_32, UINT_64 ->
          integer(Integer.parseInt(name.substring(name.indexOf('_') + 1)), !name.startsWith("U"));
      default -> stored(element);
    };
  }

  private static Meaning stored(SchemaElement element) {
    return switch (element.type) {
      case BOOLEAN -> plain(Type.Kind.BOOLEAN);
      case INT32 -> plain(Type.Kind.INTEGER);
      case INT64 -> plain(Type.Kind.BIGINT);
      case INT96 -> new Meaning(Form.INT96, Type.TIMESTAMP, 9);
      case FLOAT -> plain(Type.Kind.REAL);
      case DOUBLE -> plain(Type.Kind.DOUBLE);
      case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> plain(Type.Kind.VARBINARY);
    };
  }

  private static Meaning integer(int bits, boolean signed) {
    return switch (bits) {
      case 8 -> plain(signed ? Type.Kind.TINYINT : Type.Kind.SMALLINT);
      case 16 -> plain(signed ? Type.Kind.SMALLINT : Type.Kind.INTEGER);
      case 32 -> signed ? plain(Type.Kind.INTEGER) : new Meaning(Form.UNSIGNED_32, Type.BIGINT, 0);
      default ->
          signed ? plain(Type.Kind.BIGINT) : new Meaning(Form.UNSIGNED_64, Type.decimal(20, 0), 0);
    };
  }

  private static Meaning decimal(int precision, int scale) {
    ParquetErrors.require(
        precision > 0 && precision <= 1000 && scale >= 0 && scale <= precision,
        "its schema has an impossible decimal");
    return new Meaning(
        Form.DECIMAL,
        precision > Type.MAX_DECIMAL_DIGITS ? Type.VARCHAR : Type.decimal(precision, scale),
        scale);
  }

  private static int places(TimeUnit unit) {
    return switch (unit.getSetField()) {
      case MILLIS -> 3;
      case MICROS -> 6;
      case NANOS -> 9;
    };
  }

  private static Meaning plain(Type.Kind kind) {
    return new Meaning(Form.PLAIN, Type.of(kind), 0);
  }

  private static Meaning text(Form form) {
    return new Meaning(form, Type.VARCHAR, 0);
  }
}
