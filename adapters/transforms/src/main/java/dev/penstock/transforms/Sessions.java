package dev.penstock.transforms;

import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Finds sessions without sorting rows. Time is cut into periods as long as the gap. A visitor's
 * rows in one period, a span, are always in one session, which can go on only in the very next
 * period.
 */
final class Sessions {
  private static final int BYTES_TO_SETTLE_A_SPAN = 2 * Integer.BYTES + Long.BYTES;

  private final long gap;
  private final KeyIndex visitors;
  private final KeyIndex spans = new KeyIndex(List.of(Type.BIGINT, Type.BIGINT));
  private final Vector[] spanKey = Vectors.empty(List.of(Type.BIGINT, Type.BIGINT));
  private long[] starts = new long[16];
  private long[] ends = new long[16];
  private int[] numbers = {};

  Sessions(List<Type> keyTypes, long gap) {
    this.gap = gap;
    visitors = new KeyIndex(keyTypes);
  }

  /** Takes note of a row, and returns its span. */
  int add(Vector[] key, int row, long time) {
    int next = spans.size();
    int span = spans.add(spanKey(visitors.add(key, row), Math.floorDiv(time, gap)), 0);
    if (span == starts.length) {
      starts = Arrays.copyOf(starts, 2 * span);
      ends = Arrays.copyOf(ends, 2 * span);
    }
    starts[span] = span == next ? time : Math.min(starts[span], time);
    ends[span] = span == next ? time : Math.max(ends[span], time);
    return span;
  }

  /** Joins the spans into sessions, once all rows have been added. */
  void settle() {
    int[] firsts = IntStream.range(0, spans.size()).filter(this::startsSession).toArray();
    long[] sortedStarts = IntStream.of(firsts).mapToLong(span -> starts[span]).sorted().toArray();
    int[] tiesTaken = new int[firsts.length];
    numbers = new int[spans.size()];
    for (int first : firsts) {
      int rank = countBefore(sortedStarts, starts[first]);
      tiesTaken[rank]++;
      label(first, rank + tiesTaken[rank]);
    }
  }

  /** The number of a span's session: from 1, in order of their starts. */
  int number(int span) {
    return numbers[span];
  }

  long start(int span) {
    return starts[span];
  }

  long end(int span) {
    return ends[span];
  }

  long retainedBytes() {
    return visitors.retainedBytes()
        + spans.retainedBytes()
        + 2L * Long.BYTES * starts.length
        + (long) BYTES_TO_SETTLE_A_SPAN * spans.size();
  }

  private boolean startsSession(int span) {
    int before = neighbour(span, -1);
    return before == KeyIndex.ABSENT || starts[span] - ends[before] > gap;
  }

  /** Gives every span of a session the number, start and end of the whole. */
  private void label(int first, int number) {
    int last = first;
    int count = 1;
    for (int next = neighbour(last, 1);
        next != KeyIndex.ABSENT && starts[next] - ends[last] <= gap;
        next = neighbour(last, 1)) {
      last = next;
      count++;
    }
    for (int step = 0; step < count; step++) {
      int span = neighbour(first, step);
      numbers[span] = number;
      starts[span] = starts[first];
      ends[span] = ends[last];
    }
  }

  private int neighbour(int span, int periodsLater) {
    return spans.find(
        spanKey(spans.part(0).getLong(span), spans.part(1).getLong(span) + periodsLater), 0);
  }

  private Vector[] spanKey(long visitor, long period) {
    spanKey[0].setLong(0, visitor);
    spanKey[1].setLong(0, period);
    return spanKey;
  }

  private static int countBefore(long[] sorted, long value) {
    int low = 0;
    int high = sorted.length;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (sorted[middle] < value) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
