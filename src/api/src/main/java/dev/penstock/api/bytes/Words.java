package dev.penstock.api.bytes;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Eight bytes as one number, with the first byte lowest. */
public final class Words {
  /** A one in every byte. Multiplying by it repeats a byte. */
  public static final long ONES = 0x0101010101010101L;

  /** The top bit of every byte, which is where tests leave their marks. */
  public static final long HIGH_BITS = 0x8080808080808080L;

  private static final VarHandle VIEW =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private Words() {}

  public static long get(byte[] bytes, int at) {
    return (long) VIEW.get(bytes, at);
  }

  public static void set(byte[] bytes, int at, long word) {
    VIEW.set(bytes, at, word);
  }

  /** From none to eight bytes, with zeros above them. The array may end where they do. */
  public static long first(byte[] bytes, int at, int count) {
    if (at <= bytes.length - Long.BYTES) {
      // In two steps, since a shift by 64 is a shift by 0.
      return get(bytes, at) & ~(-1L << (4 * count) << (4 * count));
    }
    long word = 0;
    for (int index = count - 1; index >= 0; index--) {
      word = word << Byte.SIZE | (bytes[at + index] & 0xFF);
    }
    return word;
  }

  /** Marks the bytes that have this value. */
  public static long equalTo(long word, int value) {
    return below(word ^ (ONES * (value & 0xFF)), 1);
  }

  /** Marks the bytes below a limit of at most 128. */
  public static long below(long word, int limit) {
    // Adding to the low seven bits of a byte carries into its top bit, and no further.
    return ~(((word & ~HIGH_BITS) + ONES * (0x80 - limit)) | word) & HIGH_BITS;
  }

  /** Which byte has the first mark. */
  public static int firstMarked(long marks) {
    return Long.numberOfTrailingZeros(marks) >>> 3;
  }

  /** Stirs two numbers together for a hash: both halves of their full product. */
  public static long fold(long one, long other) {
    return Math.multiplyHigh(one, other) ^ (one * other);
  }

  public static boolean isAscii(byte[] bytes, int start, int end) {
    long seen = 0;
    int at = start;
    for (; end - at > Long.BYTES; at += Long.BYTES) {
      seen |= get(bytes, at);
    }
    return ((seen | first(bytes, at, end - at)) & HIGH_BITS) == 0;
  }

  /**
   * Whether two stretches of one length are equal. It is quicker than finding where they differ.
   */
  public static boolean same(byte[] one, int start, byte[] other, int otherStart, int length) {
    if (length <= Long.BYTES) {
      return first(one, start, length) == first(other, otherStart, length);
    }
    int last = length - Long.BYTES;
    for (int at = 0; at < last; at += Long.BYTES) {
      if (get(one, start + at) != get(other, otherStart + at)) {
        return false;
      }
    }
    return get(one, start + last) == get(other, otherStart + last);
  }

  /** Where some bytes first stand wholly between two places of a text, or -1. */
  public static int indexOf(byte[] text, int from, int to, byte[] sought, int start, int length) {
    if (length == 0) {
      return from <= to ? from : -1;
    }
    int head = sought[start];
    int tail = sought[start + length - 1];
    int last = to - length;
    // Eight places are tested at once, by the first and the last byte that a match there would
    // have.
    for (int at = from; at <= last; at += Long.BYTES) {
      long marks =
          equalTo(reaching(text, at), head) & equalTo(reaching(text, at + length - 1), tail);
      for (; marks != 0; marks &= marks - 1) {
        int place = at + firstMarked(marks);
        if (place <= last && same(text, place, sought, start, length)) {
          return place;
        }
      }
    }
    return -1;
  }

  /** The eight bytes from a place on, with zeros for those past the array's end. */
  public static long reaching(byte[] bytes, int at) {
    return at <= bytes.length - Long.BYTES ? get(bytes, at) : first(bytes, at, bytes.length - at);
  }
}
