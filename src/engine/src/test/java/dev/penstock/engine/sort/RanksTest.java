package dev.penstock.engine.sort;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Selecting against sorting. */
class RanksTest {
  @Test
  void findsWhatSortingWouldPutThere() {
    Random random = new Random(4);
    for (int round = 0; round < 300; round++) {
      int shift = random.nextInt(64);
      boolean skewed = random.nextBoolean();
      long[] numbers =
          random
              .longs(1 + random.nextInt(3000))
              .map(number -> number >> (skewed ? random.nextInt(64) : shift))
              .toArray();
      int count = 1 + random.nextInt(numbers.length);
      long[] sorted = LongStream.of(numbers).limit(count).sorted().toArray();
      for (int rank : new int[] {0, random.nextInt(count), count / 2, count - 1}) {
        int next = Math.min(count - 1, rank + random.nextInt(2));
        assertThat(Ranks.select(numbers, count, rank, next))
            .isEqualTo(new Ranks.Pair(sorted[rank], sorted[next]));
      }
    }
  }
}
