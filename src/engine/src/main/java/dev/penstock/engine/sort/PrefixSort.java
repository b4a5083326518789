package dev.penstock.engine.sort;

/** Puts row numbers in the order of a number that goes with each. Equal ones stay as they were. */
final class PrefixSort {
  private static final int FEW = 48;
  private static final int BUCKETS = 256;
  private static final int PLACES_BETWEEN_CHECKS = 1 << 16;

  final int[] rows;
  final long[] prefixes;
  private final Runnable checkCancelled;
  private int[] spareRows = new int[0];
  private long[] sparePrefixes = new long[0];

  PrefixSort(int[] rows, Runnable checkCancelled) {
    this.rows = rows;
    this.prefixes = new long[rows.length];
    this.checkCancelled = checkCancelled;
  }

  /** For each place of a pass. One pass over many millions of rows is too long to wait for. */
  void passing(int place) {
    if ((place & (PLACES_BETWEEN_CHECKS - 1)) == PLACES_BETWEEN_CHECKS - 1) {
      checkCancelled.run();
    }
  }

  /**
   * Deals the rows out by the eight highest bits in which they differ, and then each heap alike.
   */
  void sort(int from, int to) {
    if (to - from <= FEW) {
      insertionSort(from, to);
      return;
    }
    long least = prefixes[from];
    long most = least;
    boolean inOrder = true;
    for (int at = from + 1; at < to; at++) {
      passing(at);
      inOrder &= prefixes[at] >= most;
      least = Math.min(least, prefixes[at]);
      most = Math.max(most, prefixes[at]);
    }
    if (inOrder) {
      return;
    }
    int shift = Math.max(0, Long.SIZE - Byte.SIZE - Long.numberOfLeadingZeros(most - least));
    int[] ends = deal(from, to, least, shift);
    for (int bucket = 0, start = 0; shift > 0 && bucket < BUCKETS; start = ends[bucket++]) {
      if (ends[bucket] - start > 1) {
        sort(from + start, from + ends[bucket]);
      }
    }
  }

  /** Gives where each heap ends, counted from the first row. */
  private int[] deal(int from, int to, long least, int shift) {
    int size = to - from;
    if (spareRows.length < size) {
      spareRows = new int[size];
      sparePrefixes = new long[size];
    }
    int[] next = new int[BUCKETS + 1];
    for (int at = from; at < to; at++) {
      passing(at);
      next[(int) ((prefixes[at] - least) >>> shift) + 1]++;
    }
    for (int bucket = 1; bucket < BUCKETS; bucket++) {
      next[bucket] += next[bucket - 1];
    }
    for (int at = from; at < to; at++) {
      passing(at);
      int place = next[(int) ((prefixes[at] - least) >>> shift)]++;
      spareRows[place] = rows[at];
      sparePrefixes[place] = prefixes[at];
    }
    System.arraycopy(spareRows, 0, rows, from, size);
    System.arraycopy(sparePrefixes, 0, prefixes, from, size);
    return next;
  }

  private void insertionSort(int from, int to) {
    for (int next = from + 1; next < to; next++) {
      long prefix = prefixes[next];
      int row = rows[next];
      int at = next;
      for (; at > from && prefixes[at - 1] > prefix; at--) {
        prefixes[at] = prefixes[at - 1];
        rows[at] = rows[at - 1];
      }
      prefixes[at] = prefix;
      rows[at] = row;
    }
  }
}
