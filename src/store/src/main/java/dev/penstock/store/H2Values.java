package dev.penstock.store;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import dev.penstock.api.bytes.Words;
import java.util.Arrays;
import java.util.stream.Stream;
import org.h2.util.DateTimeUtils;
import org.h2.value.Value;
import org.h2.value.ValueBigint;
import org.h2.value.ValueDate;
import org.h2.value.ValueInteger;
import org.h2.value.ValueNull;
import org.h2.value.ValueTime;
import org.h2.value.ValueVarchar;

/**
 * Makes the parameters for H2 a column at a time, which reads a buffer in order. The common types
 * become H2's own objects. To make one of a text is to decode and hash it, so those of recent texts
 * are kept.
 */
final class H2Values {
  private static final int BYTES_PER_VALUE = 48;
  private static final int LONGEST_KEPT = 256;
  private static final int MOST_KEPT = 4096;

  private byte[][] texts = new byte[0][];
  private Value[] kept = new Value[0];

  /** The parameters of the first rows, by column. */
  Object[][] of(Vector[] columns, int size) {
    return Stream.of(columns).map(column -> of(column, size)).toArray(Object[][]::new);
  }

  /** Roughly the most heap that those take. */
  static long bytes(Vector[] columns, int size) {
    long bytes = (long) BYTES_PER_VALUE * size * columns.length;
    for (Vector column : columns) {
      boolean isText =
          column.type().kind() == Type.Kind.VARCHAR || column.type().kind() == Type.Kind.VARBINARY;
      for (int row = 0; isText && row < size; row++) {
        bytes += column.isNull(row) ? 0 : column.length(row);
      }
    }
    return bytes;
  }

  private Object[] of(Vector column, int size) {
    Object[] values = new Object[size];
    if (column.type().kind() == Type.Kind.VARCHAR) {
      fillTexts(column, values);
      return values;
    }
    for (int row = 0; row < size; row++) {
      values[row] = column.isNull(row) ? ValueNull.INSTANCE : other(column, row);
    }
    return values;
  }

  private static Object other(Vector column, int row) {
    return switch (column.type().kind()) {
      case TINYINT, SMALLINT, INTEGER -> ValueInteger.get((int) column.getLong(row));
      case BIGINT, INTERVAL_DAY, INTERVAL_MONTH -> ValueBigint.get(column.getLong(row));
      case DATE ->
          ValueDate.fromDateValue(DateTimeUtils.dateValueFromAbsoluteDay(column.getLong(row)));
      case TIME -> ValueTime.fromNanos(1000 * column.getLong(row));
      default -> requireNonNull(column.get(row));
    };
  }

  private void fillTexts(Vector column, Object[] values) {
    int room = Math.min(MOST_KEPT, 4 * Integer.highestOneBit(values.length));
    if (texts.length < room) {
      texts = new byte[room][];
      kept = new Value[room];
    }
    for (int row = 0; row < values.length; row++) {
      values[row] = column.isNull(row) ? ValueNull.INSTANCE : text(column, row);
    }
  }

  private Value text(Vector column, int row) {
    int length = column.length(row);
    if (length > LONGEST_KEPT) {
      return ValueVarchar.get(column.getText(row));
    }
    int start = column.start(row);
    int slot = (int) (column.hash(row) >>> 32) & (texts.length - 1);
    byte[] known = texts[slot];
    if (known == null
        || known.length != length
        || !Words.same(known, 0, column.bytes(row), start, length)) {
      texts[slot] = Arrays.copyOfRange(column.bytes(row), start, start + length);
      kept[slot] = ValueVarchar.get(column.getText(row));
    }
    return kept[slot];
  }
}
