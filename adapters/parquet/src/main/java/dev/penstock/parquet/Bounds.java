package dev.penstock.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.penstock.api.Condition;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.OptionalInt;
import java.util.function.Function;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/** What a column can hold in one row group. An end is null where it is unknown. */
record Bounds(@Nullable Object least, @Nullable Object greatest, boolean nulls, boolean values) {
  static final Bounds UNKNOWN = new Bounds(null, null, true, true);

  static Bounds only(@Nullable Object value) {
    return new Bounds(value, value, value == null, value != null);
  }

  /** From the statistics, as far as they can be trusted for a column of this type. */
  static Bounds of(ParquetFile file, RowGroup group, Field field, Type wanted) {
    Leaf leaf = field.leaves().get(0);
    Statistics statistics = ParquetFile.chunk(group, leaf).statistics;
    Type own = leaf.decoder().meaning().type();
    boolean sameOrder = own.kind() == wanted.kind() || (own.isInteger() && wanted.isInteger());
    if (!field.isFlat() || statistics == null || !sameOrder) {
      return UNKNOWN;
    }
    boolean counted = statistics.isSetNull_count();
    boolean ordered =
        file.isOrdered(leaf)
            && switch (leaf.decoder().meaning().form()) {
              case INT96, INTERVAL, FLOAT16, NOTHING -> false;
              case DECIMAL -> own.isNumeric();
              default -> true;
            };
    return new Bounds(
        ordered ? decode(leaf, statistics.getMin_value()) : null,
        // Statistics leave NaN out, and here it is greater than every number.
        ordered && !own.isFloating() ? decode(leaf, statistics.getMax_value()) : null,
        !counted || statistics.null_count != 0,
        !counted || statistics.null_count != group.num_rows);
  }

  private static @Nullable Object decode(Leaf leaf, byte @Nullable [] bytes) {
    if (bytes == null) {
      return null;
    }
    Decoder decoder = leaf.decoder();
    Vector value = Vector.of(decoder.meaning().type(), 1);
    ByteBuffer stored = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    PrimitiveTypeName kind = leaf.descriptor().getPrimitiveType().getPrimitiveTypeName();
    try {
      switch (kind) {
        case BOOLEAN -> value.setBoolean(0, stored.get() != 0);
        case INT32 -> decoder.setNumber(value, 0, stored.getInt());
        case INT64 -> decoder.setNumber(value, 0, stored.getLong());
        case FLOAT -> value.setDouble(0, stored.getFloat());
        case DOUBLE -> value.setDouble(0, stored.getDouble());
        default -> decoder.setBytes(value, 0, bytes, 0, bytes.length);
      }
    } catch (PenstockException | BufferUnderflowException e) {
      // A bound need not be a value: text may have been cut in the middle of a character.
      return null;
    }
    return value.type().isFloating() && Double.isNaN(value.getDouble(0)) ? null : value.get(0);
  }

  /** False only if no row within the bounds of its columns can meet the condition. */
  static boolean mayMeet(Condition condition, Function<String, Bounds> columns) {
    if (condition instanceof Condition.And all) {
      return all.parts().stream().allMatch(part -> mayMeet(part, columns));
    }
    if (condition instanceof Condition.Or any) {
      return any.parts().stream().anyMatch(part -> mayMeet(part, columns));
    }
    Bounds bounds = columns.apply(condition.columns().findFirst().orElseThrow());
    if (condition instanceof Condition.IsNull test) {
      return test.negated() ? bounds.values : bounds.nulls;
    }
    if (condition instanceof Condition.In in) {
      return in.values().stream().anyMatch(value -> bounds.allow(Condition.Operator.EQUAL, value));
    }
    Condition.Compare compare = (Condition.Compare) condition;
    return bounds.allow(compare.operator(), compare.value());
  }

  private boolean allow(Condition.Operator operator, Object value) {
    int low = order(least, value).orElse(-1);
    int high = order(greatest, value).orElse(1);
    return values
        && (operator == Condition.Operator.EQUAL
            ? low <= 0 && high >= 0
            : operator.holds(low) || operator.holds(high));
  }

  @SuppressWarnings("unchecked") // Both are of one class.
  private static OptionalInt order(@Nullable Object end, Object value) {
    if (end instanceof String text && value instanceof String other) {
      return OptionalInt.of(Arrays.compareUnsigned(text.getBytes(UTF_8), other.getBytes(UTF_8)));
    }
    if (end instanceof Double number && value instanceof Double other) {
      return OptionalInt.of(Double.compare(number, other + 0.0));
    }
    return end instanceof Comparable<?> && end.getClass() == value.getClass()
        ? OptionalInt.of(((Comparable<Object>) end).compareTo(value))
        : OptionalInt.empty();
  }
}
