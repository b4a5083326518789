package dev.penstock.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.penstock.api.Micros;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.CharacterCodingException;
import java.time.Duration;
import java.time.LocalDate;
import java.util.Optional;
import java.util.UUID;

/** Turns the stored values of a leaf into values of its type, and throws for one that has none. */
final class Decoder {
  private static final long FIRST_DAY = LocalDate.of(1, 1, 1).toEpochDay();
  private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();
  private static final long FIRST_GREGORIAN_DAY = LocalDate.of(1582, 10, 15).toEpochDay();
  private static final long JULIAN_DAY_OF_1970 = 2_440_588;
  private static final int LONGEST_DECIMAL_BYTES = 512;

  private final Meaning meaning;
  private final Type type;
  private final boolean julian;
  private boolean droppedNanos;

  Decoder(Meaning meaning, boolean julian) {
    this.meaning = meaning;
    this.type = meaning.type();
    this.julian = julian;
  }

  Meaning meaning() {
    return meaning;
  }

  Optional<Type> knownType() {
    return meaning.form() == Meaning.Form.NOTHING ? Optional.empty() : Optional.of(type);
  }

  boolean droppedNanos() {
    return droppedNanos;
  }

  void setNumber(Vector into, int row, long stored) {
    switch (meaning.form()) {
      case UNSIGNED_32 -> into.setLong(row, Integer.toUnsignedLong((int) stored));
      case UNSIGNED_64 -> setDecimal(into, row, new BigDecimal(Long.toUnsignedString(stored)));
      case DECIMAL -> setDecimal(into, row, BigDecimal.valueOf(stored, meaning.scale()));
      case TIME -> into.setLong(row, checked(micros(stored)));
      default -> into.setLong(row, checked(stored));
    }
  }

  /** The vector may go on pointing at the bytes. */
  void setBytes(Vector into, int row, byte[] bytes, int start, int length) {
    switch (meaning.form()) {
      case PLAIN -> into.borrowBytes(row, bytes, start, length);
      case TEXT, JSON -> {
        requireText(bytes, start, length);
        into.borrowBytes(row, bytes, start, length);
      }
      case DECIMAL -> {
        ParquetErrors.require(
            length <= LONGEST_DECIMAL_BYTES, "a decimal has an impossible length");
        setDecimal(
            into, row, new BigDecimal(new BigInteger(bytes, start, length), meaning.scale()));
      }
      default -> setFixed(into, row, ByteBuffer.wrap(bytes, start, length));
    }
  }

  private void setFixed(Vector into, int row, ByteBuffer bytes) {
    bytes.order(
        meaning.form() == Meaning.Form.UUID ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
    switch (meaning.form()) {
      case UUID -> into.setText(row, new UUID(bytes.getLong(), bytes.getLong()).toString());
      case FLOAT16 -> into.setDouble(row, half(bytes.getShort()));
      case INT96 -> {
        long time = micros(bytes.getLong());
        long day = checkedDay(bytes.getInt() - JULIAN_DAY_OF_1970);
        into.setLong(row, checked(day * Micros.PER_DAY + time));
      }
      case INTERVAL ->
          into.setText(
              row,
              "P"
                  + bytes.getInt()
                  + "M"
                  + bytes.getInt()
                  + "D"
                  + Duration.ofMillis(Integer.toUnsignedLong(bytes.getInt()))
                      .toString()
                      .substring(1));
      default -> ParquetErrors.require(false, "a column is not stored as its type must be");
    }
  }

  static void requireText(byte[] bytes, int start, int length) {
    int signs = 0;
    for (int at = start; at < start + length; at++) {
      signs |= bytes[at];
    }
    try {
      if (signs < 0) {
        UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes, start, length));
      }
    } catch (CharacterCodingException e) {
      throw ParquetErrors.BAD_VALUE.error(
          "the value is not UTF-8 text.", "Declare the column as VARBINARY with types.", e);
    }
  }

  private void setDecimal(Vector into, int row, BigDecimal value) {
    if (type.kind() == Type.Kind.VARCHAR) {
      into.setText(row, value.toPlainString());
    } else if (value.precision() > type.precision()) {
      throw outside(
          value.toPlainString() + " does not fit " + type + ", the type that the file gives it.");
    } else {
      into.setDecimal(row, value);
    }
  }

  private long micros(long stored) {
    if (meaning.scale() == 9) {
      droppedNanos |= stored % 1000 != 0;
      return Math.floorDiv(stored, 1000);
    }
    // Held back from overflowing, and still far outside the calendar.
    long largest = Long.MAX_VALUE / 1000;
    return meaning.scale() == 6 ? stored : Math.max(-largest, Math.min(largest, stored)) * 1000;
  }

  private long checked(long value) {
    boolean fits =
        switch (type.kind()) {
          case TINYINT -> value == (byte) value;
          case SMALLINT -> value == (short) value;
          case INTEGER, INTERVAL_MONTH -> value == (int) value;
          case TIME -> value >= 0 && value < Micros.PER_DAY;
          default -> true;
        };
    if (!fits) {
      throw outside("the stored value " + value + " is outside the range of " + type + ".");
    }
    if (type.kind() == Type.Kind.DATE) {
      checkedDay(value);
    } else if (type.kind() == Type.Kind.TIMESTAMP) {
      checkedDay(Math.floorDiv(value, Micros.PER_DAY));
    }
    return value;
  }

  private long checkedDay(long day) {
    if (day < FIRST_DAY || day > LAST_DAY) {
      throw outside("the date is outside the years 1 to 9999.");
    }
    if (julian && day < FIRST_GREGORIAN_DAY) {
      throw ParquetErrors.BAD_VALUE.error(
          "the date is before 1582-10-15, and Spark wrote it in the Julian calendar.",
          "Write it again with Spark 3 or later, with its rebase mode set to CORRECTED.");
    }
    return day;
  }

  private static PenstockException outside(String problem) {
    return ParquetErrors.BAD_VALUE.error(
        problem, "Correct it in the file, or leave the column out.");
  }

  private static double half(short bits) {
    int exponent = (bits >> 10) & 0x1F;
    int fraction = bits & 0x3FF;
    double size =
        switch (exponent) {
          case 0 -> Math.scalb((double) fraction, -24);
          case 0x1F -> fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN;
          default -> Math.scalb((double) (0x400 + fraction), exponent - 25);
        };
    return bits < 0 ? -size : size;
  }
}
