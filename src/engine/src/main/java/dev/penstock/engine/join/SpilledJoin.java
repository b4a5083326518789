package dev.penstock.engine.join;

import dev.penstock.api.Column;
import dev.penstock.api.Task;
import dev.penstock.api.Vector;
import dev.penstock.engine.buffer.Partitions;
import dev.penstock.engine.buffer.RowStore;
import dev.penstock.engine.buffer.SpilledRows;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Joins inputs that were both spilled, a partition at a time. A partition that is still too large
 * is divided again. One that cannot be, because its rows share a key, is built a piece at a time,
 * and its probing rows are read once for each piece.
 */
record SpilledJoin(JoinShape shape, Prober prober, Task task) {
  /** A table this small is built whatever the budget says. */
  private static final long LEAST_TABLE_BYTES = 256 * 1024;

  void join(Partitions build, List<Partitions> probes, int depth) {
    long total =
        IntStream.range(0, Partitions.COUNT).mapToLong(number -> build.part(number).size()).sum();
    for (int number = 0; number < Partitions.COUNT; number++) {
      List<SpilledRows> probeParts = new ArrayList<>();
      for (Partitions probe : probes) {
        probeParts.add(probe.part(number));
      }
      SpilledRows part = build.part(number);
      boolean divisible = depth <= Partitions.DEEPEST && part.size() < total;
      if (!joinInPieces(part, probeParts, divisible)) {
        task.hold(0);
        join(
            divide(List.of(part), shape.build(), shape::buildKeys, depth),
            List.of(divide(probeParts, shape.probe(), shape::probeKeys, depth)),
            depth + 1);
      }
    }
  }

  private Partitions divide(
      List<SpilledRows> parts, List<Column> columns, UnaryOperator<Vector[]> keys, int depth) {
    Partitions smaller = new Partitions(task, RowStore.typesOf(columns), depth);
    for (SpilledRows part : parts) {
      SpilledRows.Reader reader = part.reader();
      for (int rows = reader.next(); rows > 0; rows = reader.next()) {
        smaller.addAll(keys.apply(reader.columns()), reader.columns(), rows);
      }
    }
    smaller.flush();
    return smaller;
  }

  /** Returns false, having emitted nothing, if the part does not fit and had better be divided. */
  private boolean joinInPieces(SpilledRows build, List<SpilledRows> probes, boolean divisible) {
    SpilledRows.Reader reader = build.reader();
    List<BitSet> matchedByBlock = new ArrayList<>();
    long left = build.size();
    do {
      JoinTable table = new JoinTable(shape);
      boolean fits = true;
      while (left > 0 && fits) {
        int rows = reader.next();
        table.add(reader.columns(), rows);
        left -= rows;
        fits = task.tryHold(table.retainedBytes()) || table.retainedBytes() < LEAST_TABLE_BYTES;
      }
      if (left > 0 && divisible) {
        return false;
      }
      probeAll(table, probes, matchedByBlock, left == 0);
      prober.emitUnmatched(table);
    } while (left > 0);
    return true;
  }

  private void probeAll(
      JoinTable table, List<SpilledRows> probes, List<BitSet> matchedByBlock, boolean isLastTable) {
    int block = 0;
    for (SpilledRows part : probes) {
      SpilledRows.Reader reader = part.reader();
      for (int rows = reader.next(); rows > 0; rows = reader.next()) {
        if (block == matchedByBlock.size()) {
          matchedByBlock.add(new BitSet(rows));
        }
        BitSet kept = matchedByBlock.get(block++);
        boolean[] matched = new boolean[rows];
        kept.stream().forEach(row -> matched[row] = true);
        prober.probe(
            table, new Prober.Probing(reader.columns(), rows, row -> 0, matched, isLastTable));
        IntStream.range(0, rows).filter(row -> matched[row]).forEach(kept::set);
      }
    }
  }
}
