package dev.penstock.spark.frame;

import dev.penstock.api.Column;
import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.apache.spark.sql.connector.expressions.Literal;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DayTimeIntervalType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimeType;
import org.apache.spark.unsafe.types.UTF8String;

/**
 * Spark's type for each of ours.
 *
 * @param hasTime whether Spark's TIME is turned on. If not, a time is the interval since midnight
 */
record SparkTypes(boolean hasTime) {
  private static final int MICROSECOND_DIGITS = 6;

  StructType of(List<Column> columns) {
    return DataTypes.createStructType(
        columns.stream()
            .map(
                column ->
                    DataTypes.createStructField(
                        column.name(), of(column.type()), column.type().nullable()))
            .toList());
  }

  DataType of(Type type) {
    return switch (type.kind()) {
      case BOOLEAN -> DataTypes.BooleanType;
      case TINYINT -> DataTypes.ByteType;
      case SMALLINT -> DataTypes.ShortType;
      case INTEGER -> DataTypes.IntegerType;
      case BIGINT -> DataTypes.LongType;
      case DECIMAL -> DataTypes.createDecimalType(type.precision(), type.scale());
      case REAL -> DataTypes.FloatType;
      case DOUBLE -> DataTypes.DoubleType;
      case VARCHAR -> DataTypes.StringType;
      case VARBINARY -> DataTypes.BinaryType;
      case DATE -> DataTypes.DateType;
      case TIME ->
          hasTime
              ? new TimeType(MICROSECOND_DIGITS)
              : new DayTimeIntervalType(DayTimeIntervalType.HOUR(), DayTimeIntervalType.SECOND());
      case TIMESTAMP -> DataTypes.TimestampNTZType;
      case INTERVAL_DAY -> DataTypes.createDayTimeIntervalType();
      case INTERVAL_MONTH -> DataTypes.createYearMonthIntervalType();
    };
  }

  /** How many of Spark's units make one of ours: its TIME counts nanoseconds. */
  long unitsOf(Type type) {
    return hasTime && type.kind() == Type.Kind.TIME ? 1000 : 1;
  }

  /** A constant of Spark's as a condition holds it, if it is exactly a value of this type. */
  Optional<Object> valueOf(Literal<?> literal, Type type) {
    Object value = literal.value();
    if (value == null || !literal.dataType().equals(of(type))) {
      return Optional.empty();
    }
    if (value instanceof UTF8String text) {
      return text.isValid() ? Optional.of(text.toString()) : Optional.empty();
    }
    Vector one = Vector.of(type, 1);
    if (value instanceof Decimal decimal) {
      one.setDecimal(0, decimal.toJavaBigDecimal());
    } else if (type.isCounted() && value instanceof Number number) {
      long count = number.longValue() / unitsOf(type);
      boolean isOutsideDay =
          type.kind() == Type.Kind.TIME && (count < 0 || count >= TimeUnit.DAYS.toMicros(1));
      if (isOutsideDay || count * unitsOf(type) != number.longValue()) {
        return Optional.empty();
      }
      one.setLong(0, count);
    } else {
      one.set(0, value);
    }
    return Optional.ofNullable(one.get(0));
  }
}
