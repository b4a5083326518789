package dev.penstock.engine.window;

import dev.penstock.api.Vector;
import dev.penstock.engine.aggregate.Accumulator;
import dev.penstock.engine.aggregate.AggregateCall;
import dev.penstock.engine.buffer.KeyTable;
import dev.penstock.engine.buffer.RowStore;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate over a frame, added to for as long as the frame only grows, and begun again when it
 * does anything else. That serves any function, and costs one pass if the start never moves.
 */
final class GrowingAggregate implements WindowFunction {
  private static final int ROWS_BETWEEN_CHECKS = 4096;

  private final AggregateCall call;
  private final boolean excludesRows;
  private final Partition rows;
  private final FrameBounds frame;
  private final Partition.Cursor inputs;
  private final Accumulator total;
  private final Vector value;
  private @Nullable KeyTable seen;
  private long start;
  private long end;
  private long rowsAdded;

  GrowingAggregate(AggregateCall call, Frame frame, Partition rows) {
    this.call = call;
    this.excludesRows = frame.exclusion() != Frame.Exclusion.NONE;
    this.rows = rows;
    this.frame = new FrameBounds(frame, rows);
    this.inputs = rows.cursor(call.inputs());
    this.total = call.newAccumulator();
    this.value = Vector.of(call.type(), 1);
    total.ensureGroups(1);
  }

  @Override
  public void restart() {
    frame.restart();
    start = -1;
  }

  @Override
  public void compute(long position, Peers peers, Vector out, int row) {
    frame.moveTo(position, peers);
    boolean again = excludesRows || frame.start() != start;
    if (again) {
      total.clear();
      seen = call.distinct() ? new KeyTable(RowStore.typesOf(call.inputs())) : null;
      start = frame.start();
      end = start;
    }
    if (again || end < frame.end()) {
      for (; end < frame.end(); end++) {
        if (!frame.excludes(end, position, peers)) {
          add(inputs.seek(end));
        }
      }
      value.clear();
      total.result(0, value, 0);
    }
    out.copy(row, value, 0);
  }

  private void add(int row) {
    if (seen == null || seen.size() == seen.add(inputs.columns(), row)) {
      total.add(0, inputs.columns(), row);
    }
    if (++rowsAdded % ROWS_BETWEEN_CHECKS == 0) {
      rows.holdState(total.retainedBytes() + (seen == null ? 0 : seen.retainedBytes()));
    }
  }
}
