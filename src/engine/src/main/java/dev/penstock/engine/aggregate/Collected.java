package dev.penstock.engine.aggregate;

import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import dev.penstock.engine.buffer.RowCodec;
import dev.penstock.engine.buffer.RowStore;
import dev.penstock.engine.sort.RowOrder;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/** The functions that need all of a group's values at once: percentiles, MODE and STRING_AGG. */
final class Collected implements Accumulator {
  private final AggregateCall call;
  private final RowOrder order;
  private final RowStore rows;
  private final Vector[] decoded;
  private final int valueColumn;

  // Each group is a chain from its latest row backward. Row numbers are stored plus one.
  private int[] latest = new int[0];
  private int[] counts = new int[0];
  private int[] previous = new int[0];

  Collected(AggregateCall call) {
    List<Type> types = RowStore.typesOf(call.inputs());
    this.call = call;
    this.order = new RowOrder(call.order(), call.inputs());
    this.rows = new RowStore(types);
    this.decoded = new RowStore(types).columns();
    this.valueColumn = call.function() == AggregateFunction.STRING_AGG ? 0 : types.size() - 1;
  }

  @Override
  public void ensureGroups(int count) {
    if (count > latest.length) {
      latest = Arrays.copyOf(latest, Math.max(count, latest.length * 2));
      counts = Arrays.copyOf(counts, latest.length);
    }
  }

  @Override
  public void add(int group, Vector[] inputs, int row) {
    if (inputs[valueColumn].isNull(row)) {
      return;
    }
    int stored = rows.add(inputs, row);
    if (stored == previous.length) {
      previous = Arrays.copyOf(previous, Math.max(16, stored * 2));
    }
    previous[stored] = latest[group];
    latest[group] = stored + 1;
    counts[group]++;
  }

  private int[] rowsOf(int group) {
    int[] members = new int[counts[group]];
    int link = latest[group];
    for (int at = members.length - 1; at >= 0; at--) {
      members[at] = link - 1;
      link = previous[link - 1];
    }
    return members;
  }

  @Override
  public List<Type> stateTypes() {
    return List.of(Type.of(Type.Kind.VARBINARY));
  }

  @Override
  public void export(int group, Vector[] state, int row) {
    RowCodec codec = new RowCodec();
    for (int member : rowsOf(group)) {
      codec.write(rows.columns(), member);
    }
    ByteBuffer bytes = codec.view();
    state[0].borrowBytes(row, bytes.array(), bytes.arrayOffset(), bytes.remaining());
  }

  @Override
  public void absorb(int group, Vector[] state, int row) {
    ByteBuffer bytes =
        ByteBuffer.wrap(state[0].bytes(row), state[0].start(row), state[0].length(row));
    while (bytes.hasRemaining()) {
      RowCodec.read(bytes, decoded, 0);
      add(group, decoded, 0);
    }
  }

  @Override
  public void result(int group, Vector out, int row) {
    int[] members = rowsOf(group);
    if (members.length == 0) {
      return;
    }
    order.sort(rows.columns(), members, () -> {});
    Vector values = rows.columns()[valueColumn];
    switch (call.function()) {
      case STRING_AGG -> join(members, out, row);
      case MODE -> out.copy(row, values, commonest(values, members));
      default -> {
        Percentile place =
            Percentile.of(
                call.function(),
                Percentile.fraction(rows.columns()[0], members[0]),
                members.length);
        place.write(
            call.function(), values, members[place.rank()], members[place.nextRank()], out, row);
      }
    }
  }

  private static int commonest(Vector values, int[] sorted) {
    int best = 0;
    int bestLength = 0;
    int start = 0;
    for (int end = 1; end <= sorted.length; end++) {
      if (end == sorted.length || values.compare(sorted[start], values, sorted[end]) != 0) {
        if (end - start > bestLength) {
          best = start;
          bestLength = end - start;
        }
        start = end;
      }
    }
    return sorted[best];
  }

  private void join(int[] members, Vector out, int row) {
    Vector texts = rows.columns()[0];
    Vector separators = rows.columns()[1];
    ByteArrayOutputStream joined = new ByteArrayOutputStream();
    for (int at = 0; at < members.length; at++) {
      int member = members[at];
      if (at > 0 && !separators.isNull(member)) {
        joined.write(separators.bytes(member), separators.start(member), separators.length(member));
      }
      joined.write(texts.bytes(member), texts.start(member), texts.length(member));
    }
    out.borrowBytes(row, joined.toByteArray(), 0, joined.size());
  }

  @Override
  public long retainedBytes() {
    return rows.retainedBytes() + (long) Integer.BYTES * (2L * latest.length + previous.length);
  }

  @Override
  public void clear() {
    rows.clear();
    Arrays.fill(latest, 0);
    Arrays.fill(counts, 0);
  }
}
