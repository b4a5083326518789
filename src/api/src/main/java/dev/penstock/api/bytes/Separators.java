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
    find(
        start,
        end,
        (from, maskCount) -> {
          if (!markAsciiBlanks(text, from, maskCount)) {
            markSigns(text, from, maskCount, ' ', ' ');
          }
        });
  }

  /** Finds two ASCII signs, and the control characters below space. */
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

  /** The same as {@link #markSigns} in fewer steps, but of no use unless it returns true. */
  private boolean markAsciiBlanks(byte[] text, int start, int maskCount) {
    long[] marked = masks;
    long seen = 0;
    for (int mask = 0, at = start; mask < maskCount; mask++, at += Long.SIZE) {
      long word0 = Words.get(text, at);
      long word1 = Words.get(text, at + 8);
      long word2 = Words.get(text, at + 16);
      long word3 = Words.get(text, at + 24);
      long word4 = Words.get(text, at + 32);
      long word5 = Words.get(text, at + 40);
      long word6 = Words.get(text, at + 48);
      long word7 = Words.get(text, at + 56);
      seen |= word0 | word1 | word2 | word3 | word4 | word5 | word6 | word7;
      marked[mask] =
          aboveSpace(word0) >>> 7
              | aboveSpace(word1) >>> 6
              | aboveSpace(word2) >>> 5
              | aboveSpace(word3) >>> 4
              | aboveSpace(word4) >>> 3
              | aboveSpace(word5) >>> 2
              | aboveSpace(word6) >>> 1
              | aboveSpace(word7);
    }
    return (seen & Words.HIGH_BITS) == 0;
  }

  private static long aboveSpace(long ascii) {
    return (ascii + (0x7F - ' ') * Words.ONES) & Words.HIGH_BITS;
  }

  /** Leaves, in bit i of byte j of each mask, whether byte j of word i is no separator. */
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
                & (low + (0x80 - ' ') * Words.ONES);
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
        rest = listFour(found, next + 4, base, listFour(found, next, base, rest));
        next += PLACES_AT_ONCE;
      } while (rest != 0);
    }
    count = total;
  }

  /** Written out, as the compiler does not unroll a loop here. Gives the bits that are left. */
  private static long listFour(int[] found, int next, int base, long bits) {
    long second = bits & (bits - 1);
    long third = second & (second - 1);
    long fourth = third & (third - 1);
    found[next] = base + Long.numberOfTrailingZeros(bits);
    found[next + 1] = base + Long.numberOfTrailingZeros(second);
    found[next + 2] = base + Long.numberOfTrailingZeros(third);
    found[next + 3] = base + Long.numberOfTrailingZeros(fourth);
    return fourth & (fourth - 1);
  }
}
