package dev.penstock.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The values of one column. Use the accessors that suit its type: {@code Long} for integers and all
 * that {@link Type.Kind} counts, {@code Double}, {@code Decimal}, and for text either {@code Text}
 * or, to make no object, its UTF-8 bytes. Only {@link #get} may be called on a NULL.
 */
public abstract sealed class Vector permits LongVector, DoubleVector, DecimalVector, BytesVector {
  private static final boolean[] NO_NULLS = new boolean[2048];

  private final Type type;
  private boolean[] nulls;

  Vector(Type type, int capacity) {
    this.type = type;
    this.nulls = new boolean[capacity];
    Arrays.fill(nulls, true);
  }

  /** A vector of NULLs. */
  public static Vector of(Type type, int capacity) {
    return switch (type.kind()) {
      case REAL, DOUBLE -> new DoubleVector(type, capacity);
      case DECIMAL -> new DecimalVector(type, capacity);
      case VARCHAR, VARBINARY -> new BytesVector(type, capacity);
      default -> new LongVector(type, capacity);
    };
  }

  public final Type type() {
    return type;
  }

  public final int capacity() {
    return nulls.length;
  }

  public final boolean isNull(int row) {
    return nulls[row];
  }

  /** Whether any of the first rows is NULL. */
  public final boolean hasNull(int rows) {
    for (int from = 0; from < rows; from += NO_NULLS.length) {
      int length = Math.min(NO_NULLS.length, rows - from);
      if (!Arrays.equals(nulls, from, from + length, NO_NULLS, 0, length)) {
        return true;
      }
    }
    return false;
  }

  public final void setNull(int row) {
    nulls[row] = true;
  }

  public final boolean getBoolean(int row) {
    return getLong(row) != 0;
  }

  public final void setBoolean(int row, boolean value) {
    setLong(row, value ? 1 : 0);
  }

  public long getLong(int row) {
    throw notA("long");
  }

  public void setLong(int row, long value) {
    throw notA("long");
  }

  /** The value of any numeric type, as the nearest double. */
  public double getDouble(int row) {
    throw notA("double");
  }

  public void setDouble(int row, double value) {
    throw notA("double");
  }

  /** The value of a decimal or integer type. */
  public BigDecimal getDecimal(int row) {
    throw notA("decimal");
  }

  /** Rounds to the column's scale, and throws if the result has too many digits. */
  public void setDecimal(int row, BigDecimal value) {
    throw notA("decimal");
  }

  public final String getText(int row) {
    return new String(bytes(row), start(row), length(row), UTF_8);
  }

  public final void setText(int row, String value) {
    byte[] encoded = value.getBytes(UTF_8);
    setBytes(row, encoded, 0, encoded.length);
  }

  /** The array that holds a value's bytes, from {@link #start} for {@link #length}. */
  public byte[] bytes(int row) {
    throw notA("text");
  }

  public int start(int row) {
    throw notA("text");
  }

  public int length(int row) {
    throw notA("text");
  }

  /** Copies bytes in. For text they must be valid UTF-8. */
  public void setBytes(int row, byte[] bytes, int start, int length) {
    throw notA("text");
  }

  /** Points at bytes without copying. They must stay unchanged until the buffer has been sent. */
  public void borrowBytes(int row, byte[] bytes, int start, int length) {
    throw notA("text");
  }

  /**
   * The value as an object: Boolean, Long, BigDecimal, Double, String, byte[], LocalDate,
   * LocalTime, LocalDateTime, Duration or Period.
   */
  public final @Nullable Object get(int row) {
    return nulls[row] ? null : getObject(row);
  }

  /** Sets null, an object of the class that {@link #get} gives, or a smaller boxed number. */
  public final void set(int row, @Nullable Object value) {
    if (value == null) {
      setNull(row);
    } else {
      setObject(row, value);
    }
  }

  /** Copies a value, or NULL, from a vector of the same type. */
  public final void copy(int row, Vector from, int fromRow) {
    if (from.nulls[fromRow]) {
      setNull(row);
    } else {
      copyValue(row, from, fromRow);
    }
  }

  /** Like {@link #copy}, but text stays where it is and is valid only as long as it is there. */
  public void borrow(int row, Vector from, int fromRow) {
    copy(row, from, fromRow);
  }

  /** As {@link #borrow} for each of the first rows. */
  public final void borrowAll(Vector from, int count) {
    System.arraycopy(from.nulls, 0, nulls, 0, count);
    borrowValues(from, 0, count);
  }

  /** As {@link #copy} for the first rows of another vector, to this row and those after it. */
  public void copyAll(int row, Vector from, int count) {
    System.arraycopy(from.nulls, 0, nulls, row, count);
    borrowValues(from, row, count);
  }

  /**
   * Fills the first rows by borrowing from the listed ones, where a negative number gives NULL. The
   * other vector may be this one, if the numbers rise.
   */
  public abstract void gather(Vector from, int[] rows, int count);

  /** Orders two values of the same type, neither of them NULL. */
  public abstract int compare(int row, Vector other, int otherRow);

  /** A number that is the same for equal values. It is not spread over its bits. */
  public abstract long hash(int row);

  /** Makes every value NULL and takes back the room of copied text. */
  public void clear() {
    Arrays.fill(nulls, true);
  }

  /** Makes room for at least this many rows. New ones are NULL. */
  public final void ensureCapacity(int rows) {
    int old = nulls.length;
    if (rows > old) {
      int grown = Math.max(rows, old * 2);
      nulls = Arrays.copyOf(nulls, grown);
      Arrays.fill(nulls, old, grown, true);
      resize(grown);
    }
  }

  /** Roughly the heap that this vector keeps alive, leaving out borrowed bytes. */
  public abstract long retainedBytes();

  abstract Object getObject(int row);

  abstract void setObject(int row, Object value);

  abstract void copyValue(int row, Vector from, int fromRow);

  /** Takes over the first values of another vector, whether or not they are NULL. */
  abstract void borrowValues(Vector from, int row, int count);

  abstract void resize(int capacity);

  final void setPresent(int row) {
    nulls[row] = false;
  }

  /** Makes a row NULL or not, as a row for {@link #gather} is, and says whether that one exists. */
  final boolean gatherNull(int row, Vector from, int fromRow) {
    nulls[row] = fromRow < 0 || from.nulls[fromRow];
    return fromRow >= 0;
  }

  private IllegalStateException notA(String access) {
    return new IllegalStateException("a " + type + " column has no " + access + " values");
  }
}
