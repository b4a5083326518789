package dev.penstock.engine.aggregate;

import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import dev.penstock.engine.sort.Ranks;
import dev.penstock.engine.sort.RowOrder;
import dev.penstock.engine.sort.SortKey;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.List;

/** Percentiles of values that fit a long. Each group keeps numbers that order as its values do. */
final class NumberPercentiles implements Accumulator {
  private static final long[] NONE = {};
  private static final int BYTES_PER_GROUP = 32;

  private final AggregateFunction function;
  private final boolean floating;
  private final long reversal;
  private final Vector pair;
  private long[][] lists = new long[0][];
  private int[] counts = new int[0];
  private double[] fractions = new double[0];
  private long listBytes;

  NumberPercentiles(AggregateCall call) {
    SortKey key = call.order().get(0);
    this.function = call.function();
    this.floating = key.column().type().isFloating();
    this.reversal = key.descending() ? -1 : 0;
    this.pair = Vector.of(key.column().type(), 2);
  }

  static boolean suits(AggregateCall call) {
    Type type = call.order().get(0).column().type();
    return type.isCounted() || type.isFloating();
  }

  @Override
  public void ensureGroups(int count) {
    int old = lists.length;
    if (count > old) {
      lists = Arrays.copyOf(lists, Math.max(count, 2 * old));
      Arrays.fill(lists, old, lists.length, NONE);
      counts = Arrays.copyOf(counts, lists.length);
      fractions = Arrays.copyOf(fractions, lists.length);
    }
  }

  @Override
  public void add(int group, Vector[] inputs, int row) {
    Vector values = inputs[1];
    if (values.isNull(row)) {
      return;
    }
    if (counts[group] == 0) {
      fractions[group] = Percentile.fraction(inputs[0], row);
    }
    long number =
        floating
            ? RowOrder.inOrder(Double.doubleToLongBits(values.getDouble(row)))
            : values.getLong(row);
    withRoom(group, 1)[counts[group]++] = number ^ reversal;
  }

  @Override
  public void addAll(int[] groups, Vector[] inputs, int rows) {
    for (int row = 0; row < rows; row++) {
      add(groups[row], inputs, row);
    }
  }

  private long[] withRoom(int group, int more) {
    int old = lists[group].length;
    if (more > old - counts[group]) {
      lists[group] =
          Arrays.copyOf(lists[group], Math.max(Math.addExact(counts[group], more), 2 * old));
      listBytes += (long) Long.BYTES * (lists[group].length - old);
    }
    return lists[group];
  }

  @Override
  public List<Type> stateTypes() {
    return List.of(Type.DOUBLE, Type.of(Type.Kind.VARBINARY));
  }

  @Override
  public void export(int group, Vector[] state, int row) {
    byte[] bytes = new byte[Math.multiplyExact(Long.BYTES, counts[group])];
    asLongs(bytes, 0, bytes.length).put(lists[group], 0, counts[group]);
    state[0].setDouble(row, fractions[group]);
    state[1].borrowBytes(row, bytes, 0, bytes.length);
  }

  @Override
  public void absorb(int group, Vector[] state, int row) {
    LongBuffer numbers = asLongs(state[1].bytes(row), state[1].start(row), state[1].length(row));
    int more = numbers.remaining();
    if (counts[group] == 0) {
      fractions[group] = state[0].getDouble(row);
    }
    numbers.get(withRoom(group, more), counts[group], more);
    counts[group] += more;
  }

  @Override
  public void merge(Accumulator accumulator, int[] groups) {
    NumberPercentiles other = (NumberPercentiles) accumulator;
    for (int from = 0; from < groups.length; from++) {
      int group = groups[from];
      if (counts[group] == 0) {
        fractions[group] = other.fractions[from];
      }
      System.arraycopy(
          other.lists[from],
          0,
          withRoom(group, other.counts[from]),
          counts[group],
          other.counts[from]);
      counts[group] += other.counts[from];
    }
  }

  private static LongBuffer asLongs(byte[] bytes, int start, int length) {
    return ByteBuffer.wrap(bytes, start, length).order(ByteOrder.nativeOrder()).asLongBuffer();
  }

  @Override
  public void result(int group, Vector out, int row) {
    if (counts[group] == 0) {
      return;
    }
    Percentile place = Percentile.of(function, fractions[group], counts[group]);
    Ranks.Pair found = Ranks.select(lists[group], counts[group], place.rank(), place.nextRank());
    setValue(0, found.lower());
    setValue(1, found.upper());
    place.write(function, pair, 0, 1, out, row);
  }

  private void setValue(int row, long number) {
    if (floating) {
      pair.setDouble(row, Double.longBitsToDouble(RowOrder.inOrder(number ^ reversal)));
    } else {
      pair.setLong(row, number ^ reversal);
    }
  }

  @Override
  public long retainedBytes() {
    return listBytes + (long) BYTES_PER_GROUP * lists.length;
  }

  @Override
  public void clear() {
    Arrays.fill(lists, NONE);
    Arrays.fill(counts, 0);
    listBytes = 0;
  }
}
