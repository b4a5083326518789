package dev.penstock.api.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.penstock.api.Micros;
import dev.penstock.api.ValueText;
import dev.penstock.api.Vector;
import java.time.LocalDate;
import java.util.Arrays;

/** UTF-8 text that is being put together, with values written as {@link ValueText} writes them. */
public final class TextBuffer {
  private static final int EIGHT_DIGITS = 100_000_000;
  private static final long ZEROS = '0' * Words.ONES;

  private byte[] bytes = new byte[64];
  private int size;
  private long lastDay = Long.MIN_VALUE;
  private byte[] lastDate = {};

  /** The array, whose first {@link #size} bytes are the text. Appending may replace it. */
  public byte[] bytes() {
    return bytes;
  }

  public int size() {
    return size;
  }

  /** Forgets all but so many bytes, or takes in those that the caller has put in the array. */
  public void setSize(int length) {
    size = length;
  }

  /** Appends an ASCII character. */
  public void append(char sign) {
    reserve(1);
    bytes[size++] = (byte) sign;
  }

  public void append(String text) {
    byte[] encoded = text.getBytes(UTF_8);
    append(encoded, 0, encoded.length);
  }

  public void append(byte[] text, int start, int length) {
    reserve(length);
    Words.copy(text, start, bytes, size, length);
    size += length;
  }

  /** Appends a value that is not NULL. */
  public void append(Vector values, int row) {
    switch (values.type().kind()) {
      case VARCHAR -> append(values.bytes(row), values.start(row), values.length(row));
      case TINYINT, SMALLINT, INTEGER, BIGINT -> appendInteger(values.getLong(row));
      case DATE -> appendDate(values.getLong(row));
      case TIME -> appendTime(values.getLong(row));
      case TIMESTAMP -> {
        appendDate(Math.floorDiv(values.getLong(row), Micros.PER_DAY));
        append(' ');
        appendTime(Math.floorMod(values.getLong(row), Micros.PER_DAY));
      }
      default -> append(ValueText.of(values, row));
    }
  }

  @Override
  public String toString() {
    return new String(bytes, 0, size, UTF_8);
  }

  private void appendInteger(long value) {
    if (value < 0 || value >= EIGHT_DIGITS) {
      append(Long.toString(value));
      return;
    }
    long digits = digitsOf((int) value);
    int leadingZeros = Words.firstMarked(digits | 1L << (Long.SIZE - 1));
    put((digits + ZEROS) >>> (leadingZeros * Byte.SIZE), Long.BYTES - leadingZeros);
  }

  private void appendDate(long day) {
    if (day != lastDay) {
      lastDay = day;
      lastDate = LocalDate.ofEpochDay(day).toString().getBytes(UTF_8);
    }
    append(lastDate, 0, lastDate.length);
  }

  private void appendTime(long micros) {
    int seconds = (int) (micros / Micros.PER_SECOND);
    // The zeros that stand between the hour, the minute and the second become colons.
    long clock = digitsOf(seconds / 3600 * 1_000_000 + seconds / 60 % 60 * 1000 + seconds % 60);
    put(clock + Digits.MIDNIGHT, Long.BYTES);
    int fraction = (int) (micros % Micros.PER_SECOND);
    if (fraction != 0) {
      long digits = digitsOf(fraction) >>> (2 * Byte.SIZE);
      append('.');
      put(digits + ZEROS, Long.BYTES - Long.numberOfLeadingZeros(digits) / Byte.SIZE);
    }
  }

  /** Eight decimal digits, one to a byte. Each step halves every part, dividing by a product. */
  private static long digitsOf(int value) {
    long fours = (long) (value % 10_000) << 32 | (value / 10_000);
    long hundreds = ((fours * 10_486) >>> 20) & 0x0000007F0000007FL;
    long twos = (fours - 100 * hundreds) << 16 | hundreds;
    long tens = ((twos * 103) >>> 10) & 0x000F000F000F000FL;
    return (twos - 10 * tens) << 8 | tens;
  }

  private void put(long word, int length) {
    reserve(Long.BYTES);
    Words.set(bytes, size, word);
    size += length;
  }

  /** Makes room in the array for so many more bytes. */
  public void reserve(int more) {
    if (more > bytes.length - size) {
      int needed = Math.addExact(size, more);
      bytes = Arrays.copyOf(bytes, Math.max(needed, 2 * bytes.length));
    }
  }
}
