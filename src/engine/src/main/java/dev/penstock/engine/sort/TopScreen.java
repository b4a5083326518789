package dev.penstock.engine.sort;

import dev.penstock.api.Batch;
import dev.penstock.api.Column;
import dev.penstock.api.Vector;
import dev.penstock.engine.buffer.Buffer;
import dev.penstock.engine.run.Screened;
import java.util.Arrays;
import java.util.List;

/** Leaves out the rows that enough others are known to beat, going by the first sort key alone. */
final class TopScreen implements Screened.Screen {
  private final List<Column> inputs;
  private final RowOrder order;
  private final int count;
  // The best prefixes so far, and then those of the buffer's rows that might join them.
  private long[] best = new long[0];
  private int size;
  private long bound = Long.MAX_VALUE;

  TopScreen(List<Column> inputs, RowOrder order, int count) {
    this.inputs = inputs;
    this.order = order;
    this.count = count;
  }

  @Override
  public int select(Batch batch, int[] rows) {
    Vector[] columns = Buffer.vectors(batch, inputs);
    if (best.length < size + batch.size()) {
      best = Arrays.copyOf(best, 2 * (size + batch.size()));
    }
    int candidates = 0;
    for (int row = 0; row < batch.size(); row++) {
      long prefix = order.prefix(columns, row, 0, 0);
      if (prefix <= bound) {
        best[size + candidates] = prefix;
        rows[candidates++] = row;
      }
    }
    int first = size;
    size += candidates;
    if (count == 0 || size < 2 * count) {
      return candidates;
    }
    bound = Ranks.select(best, size, count - 1, count - 1).lower();
    int kept = 0;
    for (int candidate = 0; candidate < candidates; candidate++) {
      rows[kept] = rows[candidate];
      kept += best[first + candidate] <= bound ? 1 : 0;
    }
    keepBest();
    return kept;
  }

  private void keepBest() {
    int better = 0;
    for (int index = 0; index < size; index++) {
      if (best[index] < bound) {
        best[better++] = best[index];
      }
    }
    Arrays.fill(best, better, count, bound);
    size = count;
  }
}
