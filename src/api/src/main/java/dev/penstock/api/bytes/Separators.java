package dev.penstock.api.bytes;

import java.util.Arrays;

/**
 * The places of the bytes that divide a text. They are first marked in masks of one bit for each of
 * 64 bytes, and then listed with few branches, since the lengths of values cannot be predicted.
 */
public final class Separators {
  /** How far a search may read past the end of its text. The array must have that room. */
  public static final int OVERREACH = Long.SIZE;

  private static final int MASKS_AT_ONCE = 128;
  private static final int PLACES_AT_ONCE = 8;

  private final long[] masks = new long[MASKS_AT_ONCE];
  private int[] places = new int[2];
  private int count;
  private long allBits;

  private interface Marker {
    void mark(int start, int count);
  }

  /** Finds the spaces, and the control characters below space. */
  public void findBlanks(byte[] text, int start, int end) {
    find(start, end, (from, maskCount) -> markBlanks(text, from, maskCount));
  }

  /** Finds two ASCII signs, and the control characters up to CR. */
  public void findSigns(byte[] text, int start, int end, int one, int other) {
    find(start, end, (from, maskCount) -> markSigns(text, from, maskCount, one, other));
  }

  /** The place before the text, those that were found, and its end. The caller may change them. */
  public int[] places() {
    return places;
  }

  /** How many of the {@link #places} there are. */
  public int count() {
    return count;
  }

  /** True only if no byte of the text is past ASCII. */
  public boolean isAscii() {
    return (allBits & Words.HIGH_BITS) == 0;
  }

  private void find(int start, int end, Marker marker) {
    allBits = 0;
    places[0] = start - 1;
    count = 1;
    for (int at = start; at < end; at += MASKS_AT_ONCE * Long.SIZE) {
      int length = Math.min(end - at, MASKS_AT_ONCE * Long.SIZE);
      int maskCount = (length + Long.SIZE - 1) / Long.SIZE;
      marker.mark(at, maskCount);
      putInOrder(masks, maskCount);
      masks[maskCount - 1] &= -1L >>> (maskCount * Long.SIZE - length);
      if (count + length + PLACES_AT_ONCE >= places.length) {
        places = Arrays.copyOf(places, 2 * (count + length + PLACES_AT_ONCE));
      }
      list(at, maskCount);
    }
    places[count++] = end;
  }

  /** Leaves, in bit i of byte j of each mask, whether byte j of word i is no separator. */
  private void markBlanks(byte[] text, int start, int maskCount) {
    long[] marked = masks;
    long seen = 0;
    for (int mask = 0; mask < maskCount; mask++) {
      int base = start + mask * Long.SIZE;
      long plain = 0;
      for (int offset = 0; offset < Long.SIZE; offset += Long.BYTES) {
        long word = Words.get(text, base + offset);
        long sum = (word & ~Words.HIGH_BITS) + (0x7F - ' ') * Words.ONES;
        plain = (plain >>> 1) | ((sum | word) & Words.HIGH_BITS);
        seen |= word;
      }
      marked[mask] = plain;
    }
    allBits |= seen;
  }

  private void markSigns(byte[] text, int start, int maskCount, int one, int other) {
    long[] marked = masks;
    long ones = one * Words.ONES;
    long others = other * Words.ONES;
    long seen = 0;
    for (int mask = 0; mask < maskCount; mask++) {
      int base = start + mask * Long.SIZE;
      long plain = 0;
      for (int offset = 0; offset < Long.SIZE; offset += Long.BYTES) {
        long word = Words.get(text, base + offset);
        long low = word & ~Words.HIGH_BITS;
        long sums =
            ((low ^ ones) + ~Words.HIGH_BITS)
                & ((low ^ others) + ~Words.HIGH_BITS)
                & (low + (0x7F - '\r') * Words.ONES);
        plain = (plain >>> 1) | ((sums | word) & Words.HIGH_BITS);
        seen |= word;
      }
      marked[mask] = plain;
    }
    allBits |= seen;
  }

  /** Mirrors each 8 by 8 square of bits, and inverts it. Alone, this loop becomes vector code. */
  private static void putInOrder(long[] masks, int maskCount) {
    for (int mask = 0; mask < maskCount; mask++) {
      long pairs = swap(masks[mask], 0x00AA00AA00AA00AAL, 7);
      long quads = swap(pairs, 0x0000CCCC0000CCCCL, 14);
      masks[mask] = ~swap(quads, 0x00000000F0F0F0F0L, 28);
    }
  }

  private static long swap(long bits, long lower, int distance) {
    long differing = (bits ^ (bits >>> distance)) & lower;
    return bits ^ differing ^ (differing << distance);
  }

  /** Places are written eight at a time. Those past a mask's last are written over by the next. */
  private void list(int start, int maskCount) {
    int[] found = places;
    int total = count;
    for (int mask = 0; mask < maskCount; mask++) {
      int base = start + mask * Long.SIZE;
      long rest = masks[mask];
      int next = total;
      total += Long.bitCount(rest);
      do {
        for (int step = 0; step < PLACES_AT_ONCE; step++) {
          found[next + step] = base + Long.numberOfTrailingZeros(rest);
          rest &= rest - 1;
        }
        next += PLACES_AT_ONCE;
      } while (rest != 0);
    }
    count = total;
  }
}
