package dev.penstock.engine.sort;

import java.util.Arrays;

/** Finds the number that sorting would put at some place, without sorting. */
public final class Ranks {
  private static final int BUCKET_BITS = 11;
  private static final int FEW = 256;

  /** The numbers of two ranks. */
  public record Pair(long lower, long upper) {}

  private Ranks() {}

  /**
   * The numbers of two ranks, from 0, that are the same or neighbours. The first so many numbers
   * are looked at, and stay as they are. Each round keeps one of 2,048 even ranges, so there are
   * six at most, whatever the numbers.
   */
  public static Pair select(long[] numbers, int count, int lower, int upper) {
    if (count <= FEW) {
      long[] sorted = Arrays.copyOf(numbers, count);
      Arrays.sort(sorted);
      return new Pair(sorted[lower], sorted[upper]);
    }
    long least = numbers[0];
    long most = least;
    for (int index = 1; index < count; index++) {
      // Seldom true, and so quicker than a chain of min and max.
      if (numbers[index] < least) {
        least = numbers[index];
      } else if (numbers[index] > most) {
        most = numbers[index];
      }
    }
    int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(most - least) - BUCKET_BITS);
    int[] sizes = new int[1 << BUCKET_BITS];
    for (int index = 0; index < count; index++) {
      sizes[(int) ((numbers[index] - least) >>> shift)]++;
    }
    int bucket = 0;
    int before = 0;
    while (lower >= before + sizes[bucket]) {
      before += sizes[bucket++];
    }
    if (upper >= before + sizes[bucket]) {
      return new Pair(
          select(numbers, count, lower, lower).lower(),
          select(numbers, count, upper, upper).lower());
    }
    if (shift == 0) {
      return new Pair(least + bucket, least + bucket);
    }
    long[] kept = new long[sizes[bucket] + 1];
    int size = 0;
    for (int index = 0; index < count; index++) {
      kept[size] = numbers[index];
      long distance = ((numbers[index] - least) >>> shift) ^ bucket;
      size += (int) ((distance - 1) >>> 63);
    }
    return select(kept, size, lower - before, upper - before);
  }
}
