package dev.penstock.engine.buffer;

import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import dev.penstock.api.bytes.Words;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Some rows' keys as a {@link KeyTable} hashes, compares and keeps them: two words for each value.
 * A number, or text of up to 15 bytes with its length in the last byte, is all there. Longer text
 * has its hash in the low word, and a mark and its length in the high one.
 */
final class KeyWords {
  static final long NULL = 0x40L << 56;
  static final int LONGEST_INLINE = 2 * Long.BYTES - 1;

  // Chosen anew in each process, so that a stranger's values cannot be made to collide.
  private static final long LOW_SEED = ThreadLocalRandom.current().nextLong();
  private static final long HIGH_SEED = ThreadLocalRandom.current().nextLong();
  private static final long SPREAD = 0x9E3779B97F4A7C15L;

  private final Type.Kind[] kinds;
  private final @Nullable Vector[] decimalBytes;
  final long[][] lows;
  final long[][] highs;
  // Where the longer texts are: in these vectors, from this row on.
  final Vector[] texts;
  int firstRow;
  // Room for a lookup's own lists, and a sum that keeps its early loads from being optimised away.
  int[] spareRows = new int[0];
  long[] spareWords = new long[0];
  int touched;
  private long[] hashes = new long[0];

  KeyWords(List<Type> types) {
    kinds = types.stream().map(Type::kind).toArray(Type.Kind[]::new);
    decimalBytes = new Vector[kinds.length];
    lows = new long[kinds.length][0];
    highs = new long[kinds.length][0];
    texts = new Vector[kinds.length];
  }

  static boolean isLong(long high) {
    return high < 0;
  }

  /** Takes so many rows, which are from then on numbered from 0. */
  void encode(Vector[] columns, int first, int count) {
    if (hashes.length < count) {
      hashes = new long[count];
      spareRows = new int[count];
      spareWords = new long[count];
      Arrays.setAll(lows, column -> new long[count]);
      Arrays.setAll(highs, column -> new long[count]);
    }
    firstRow = first;
    Arrays.fill(hashes, 0, count, HIGH_SEED);
    for (int column = 0; column < kinds.length; column++) {
      switch (kinds[column]) {
        case VARCHAR, VARBINARY -> encodeText(column, columns[column], count);
        case DECIMAL -> encodeText(column, bytesOfDecimals(column, columns[column], count), count);
        case REAL, DOUBLE -> encodeDoubles(column, columns[column], count);
        default -> encodeLongs(column, columns[column], count);
      }
    }
  }

  int hash(int row) {
    return (int) (Words.fold(hashes[row], SPREAD) >>> 32);
  }

  private void encodeLongs(int column, Vector values, int count) {
    long[] low = lows[column];
    long[] high = highs[column];
    for (int row = 0; row < count; row++) {
      boolean isNull = values.isNull(firstRow + row);
      put(low, high, row, isNull ? 0 : values.getLong(firstRow + row), isNull ? NULL : 0);
    }
  }

  private void encodeDoubles(int column, Vector values, int count) {
    for (int row = 0; row < count; row++) {
      boolean isNull = values.isNull(firstRow + row);
      long bits = isNull ? 0 : Double.doubleToLongBits(values.getDouble(firstRow + row));
      put(lows[column], highs[column], row, bits, isNull ? NULL : 0);
    }
  }

  private void encodeText(int column, Vector values, int count) {
    texts[column] = values;
    long[] low = lows[column];
    long[] high = highs[column];
    for (int row = 0; row < count; row++) {
      int from = firstRow + row;
      int length = values.length(from);
      if (values.isNull(from)) {
        put(low, high, row, 0, NULL);
      } else if (length > LONGEST_INLINE) {
        put(low, high, row, values.hash(from), Long.MIN_VALUE | length);
      } else {
        byte[] bytes = values.bytes(from);
        int start = values.start(from);
        int head = Math.min(length, Long.BYTES);
        long tail = Words.first(bytes, start + head, length - head);
        put(low, high, row, Words.first(bytes, start, head), (long) length << 56 | tail);
      }
    }
  }

  private void put(long[] lowWords, long[] highWords, int row, long low, long high) {
    lowWords[row] = low;
    highWords[row] = high;
    hashes[row] = Words.fold(low ^ LOW_SEED, high ^ hashes[row]);
  }

  /** The values of a column share a scale, so their digits alone tell them apart. */
  private Vector bytesOfDecimals(int column, Vector values, int count) {
    Vector digits = decimalBytes[column];
    if (digits == null) {
      digits = Vector.of(Type.of(Type.Kind.VARBINARY), 0);
      decimalBytes[column] = digits;
    }
    digits.ensureCapacity(firstRow + count);
    for (int row = firstRow; row < firstRow + count; row++) {
      if (values.isNull(row)) {
        digits.setNull(row);
      } else {
        byte[] bytes = values.getDecimal(row).unscaledValue().toByteArray();
        digits.borrowBytes(row, bytes, 0, bytes.length);
      }
    }
    return digits;
  }
}
