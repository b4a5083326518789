package dev.penstock.engine.sort;

import java.util.Arrays;

/** Finds the number that sorting would put at some place, without sorting. */
public final class Ranks {
  private static final int BUCKET_BITS = 11;
  private static final int FEW = 256;

  private Ranks() {}

  /**
   * The number of this rank, from 0, among the first of these, which stay as they are. Each round
   * keeps one of 2,048 even ranges, so there are six at most, whatever the numbers.
   */
  public static long select(long[] numbers, int count, int rank) {
    if (count <= FEW) {
      long[] sorted = Arrays.copyOf(numbers, count);
      Arrays.sort(sorted);
      return sorted[rank];
    }
    long least = numbers[0];
    long most = least;
    for (int index = 1; index < count; index++) {
      least = Math.min(least, numbers[index]);
      most = Math.max(most, numbers[index]);
    }
    int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(most - least) - BUCKET_BITS);
    int[] sizes = new int[1 << BUCKET_BITS];
    for (int index = 0; index < count; index++) {
      sizes[(int) ((numbers[index] - least) >>> shift)]++;
    }
    int bucket = 0;
    int rankInBucket = rank;
    while (rankInBucket >= sizes[bucket]) {
      rankInBucket -= sizes[bucket++];
    }
    if (shift == 0) {
      return least + bucket;
    }
    long[] kept = new long[sizes[bucket] + 1];
    int size = 0;
    for (int index = 0; index < count; index++) {
      kept[size] = numbers[index];
      long distance = ((numbers[index] - least) >>> shift) ^ bucket;
      size += (int) ((distance - 1) >>> 63);
    }
    return select(kept, size, rankInBucket);
  }
}
