package dev.penstock.api.bytes;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Eight bytes as one number, with the first byte lowest. Longer stretches are taken four words at a
 * time, which overlap at the end, so that a length seldom decides a branch.
 */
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

  /**
   * Cheaper than {@link #below}, but with false marks after a true one, and noise in the other
   * bits.
   */
  public static long anyBelow(long word, int limit) {
    return (word - ONES * limit) & ~word;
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
    int last = end - Long.BYTES;
    if (last <= start) {
      return (first(bytes, start, end - start) & HIGH_BITS) == 0;
    }
    long seen = 0;
    int at = start;
    do {
      seen |=
          get(bytes, Math.min(at, last))
              | get(bytes, Math.min(at + 8, last))
              | get(bytes, Math.min(at + 16, last))
              | get(bytes, Math.min(at + 24, last));
      at += 32;
    } while (at < end);
    return (seen & HIGH_BITS) == 0;
  }

  /** Appends bytes to what an array holds. The bytes after them there may be written over too. */
  public static void copy(byte[] from, int start, byte[] to, int at, int length) {
    if (length <= 32 && start <= from.length - 32 && at <= to.length - 32) {
      long first = get(from, start);
      long second = get(from, start + 8);
      long third = get(from, start + 16);
      long fourth = get(from, start + 24);
      set(to, at, first);
      set(to, at + 8, second);
      set(to, at + 16, third);
      set(to, at + 24, fourth);
    } else {
      System.arraycopy(from, start, to, at, length);
    }
  }

  /**
   * Whether two stretches of one length are equal. It is quicker than finding where they differ.
   */
  public static boolean same(byte[] one, int start, byte[] other, int otherStart, int length) {
    if (length <= Long.BYTES) {
      return first(one, start, length) == first(other, otherStart, length);
    }

    int last = length - Long.BYTES;
    long differences = 0;
    int at = 0;
    do {
      int second = Math.min(at + 8, last);
      int third = Math.min(at + 16, last);
      int fourth = Math.min(at + 24, last);
      int first = Math.min(at, last);
      differences |=
          (get(one, start + first) ^ get(other, otherStart + first))
              | (get(one, start + second) ^ get(other, otherStart + second))
              | (get(one, start + third) ^ get(other, otherStart + third))
              | (get(one, start + fourth) ^ get(other, otherStart + fourth));
      at += 32;
    } while (at < length && differences == 0);
    return differences == 0;
  }

  /** Where some bytes first stand wholly between two places of a text, or -1. */
  public static int indexOf(byte[] text, int from, int to, byte[] sought, int start, int length) {
    if (length == 0) {
      return from <= to ? from : -1;
    }
    if (length == 1) {
      return indexOf(text, from, to, sought[start]);
    }
    long head = ONES * (sought[start] & 0xFF);
    long tail = ONES * (sought[start + length - 1] & 0xFF);
    int last = to - length;
    int at = from;
    // Sixteen places are tested at once, by the first and the last byte that a match would have.
    for (int safe = Math.min(last, text.length - length - 2 * Long.BYTES);
        at <= safe;
        at += 2 * Long.BYTES) {
      long near = anyBelow((get(text, at) ^ head) | (get(text, at + length - 1) ^ tail), 1);
      long far = anyBelow((get(text, at + 8) ^ head) | (get(text, at + length + 7) ^ tail), 1);
      if (((near | far) & HIGH_BITS) != 0) {

        for (long marks = gatherMarks(near) | gatherMarks(far) << 8;
            marks != 0;
            marks &= marks - 1) {
          int place = at + Long.numberOfTrailingZeros(marks);
          if (place <= last && same(text, place, sought, start, length)) {
            return place;
          }
        }
      }
    }
    for (; at <= last; at++) {
      if (text[at] == sought[start] && same(text, at, sought, start, length)) {
        return at;
      }
    }
    return -1;
  }

  /** The top bits of the eight bytes, as one byte. */
  private static long gatherMarks(long marks) {
    return ((marks & HIGH_BITS) * 0x0002040810204081L) >>> 56;
  }

  /** Where a byte first stands between two places of a text, or -1. */
  public static int indexOf(byte[] text, int from, int to, byte sought) {
    for (int at = from; at < to; at += Long.BYTES) {
      long marks = equalTo(reaching(text, at), sought);
      if (marks != 0) {
        int place = at + firstMarked(marks);
        return place < to ? place : -1;
      }
    }
    return -1;
  }

  /** The eight bytes from a place on, with zeros for those past the array's end. */
  public static long reaching(byte[] bytes, int at) {
    return at <= bytes.length - Long.BYTES ? get(bytes, at) : first(bytes, at, bytes.length - at);
  }
}
