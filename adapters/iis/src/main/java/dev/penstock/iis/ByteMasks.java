package dev.penstock.iis;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Classifies bytes eight at a time, into masks with one bit for each of 64 bytes. */
final class ByteMasks {
  static final int WIDTH = Long.SIZE;

  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long ONES = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;

  private ByteMasks() {}

  /**
   * Marks the spaces and the control characters below space.
   *
   * @param count how many masks to make, each of the next {@link #WIDTH} bytes
   * @return whether all those bytes are ASCII
   */
  static boolean markLow(byte[] bytes, int start, int count, long[] masks) {
    long seen = 0;
    for (int mask = 0; mask < count; mask++) {
      int base = start + mask * WIDTH;
      long above = 0;
      for (int offset = 0; offset < WIDTH; offset += Long.BYTES) {
        long word = (long) WORDS.get(bytes, base + offset);
        // Adding to the low seven bits of a byte carries into its top bit, and no further.
        long sum = (word & ~HIGH_BITS) + (0x7F - ' ') * ONES;
        above = (above >>> 1) | ((sum | word) & HIGH_BITS);
        seen |= word;
      }
      masks[mask] = ~transpose(above);
    }
    return (seen & HIGH_BITS) == 0;
  }

  static boolean isAscii(byte[] bytes, int start, int end) {
    long seen = 0;
    int at = start;
    for (; at <= end - Long.BYTES; at += Long.BYTES) {
      seen |= (long) WORDS.get(bytes, at);
    }
    for (; at < end; at++) {
      seen |= bytes[at];
    }
    return (seen & HIGH_BITS) == 0;
  }

  /** Mirrors an 8 by 8 square of bits: bit i of byte j becomes bit j of byte i. */
  private static long transpose(long square) {
    long pairs = swap(square, 0x00AA00AA00AA00AAL, 7);
    long quads = swap(pairs, 0x0000CCCC0000CCCCL, 14);
    return swap(quads, 0x00000000F0F0F0F0L, 28);
  }

  private static long swap(long bits, long lower, int distance) {
    long differing = (bits ^ (bits >>> distance)) & lower;
    return bits ^ differing ^ (differing << distance);
  }
}
