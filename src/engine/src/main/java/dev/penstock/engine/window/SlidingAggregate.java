package dev.penstock.engine.window;

import dev.penstock.api.Vector;
import dev.penstock.engine.aggregate.Accumulator;
import dev.penstock.engine.aggregate.AggregateCall;

/**
 * An aggregate over a frame whose start moves, in constant time for each row and with no need to
 * take a value back out, which MIN cannot do and floating-point sums should not.
 *
 * <p>The frame is cut at a middle. Rows after it are added to one running state. For the rows
 * before it, the state from each row to the middle is worked out backward; when the start passes
 * the middle, the end becomes the new middle. Those states are kept for one block of rows at a
 * time, plus one for each later block, so even a frame of millions of rows takes little memory.
 */
final class SlidingAggregate implements WindowFunction {
  private static final int BLOCK_ROWS = 512;

  private final FrameBounds frame;
  private final Partition.Cursor frontRows;
  private final Partition.Cursor backRows;
  private final Accumulator fromBlock;
  private final Accumulator fromRow;
  private final Accumulator back;
  private final Accumulator whole;
  private final Vector[] state;
  private long origin;
  private long middle;
  private long end;
  private int loadedBlock;

  SlidingAggregate(AggregateCall call, Frame frame, Partition rows) {
    this.frame = new FrameBounds(frame, rows);
    this.frontRows = rows.cursor(call.inputs());
    this.backRows = rows.cursor(call.inputs());
    this.fromBlock = call.newAccumulator();
    this.fromRow = call.newAccumulator();
    this.back = call.newAccumulator();
    this.whole = call.newAccumulator();
    this.state = whole.stateTypes().stream().map(type -> Vector.of(type, 1)).toArray(Vector[]::new);
    back.ensureGroups(1);
    whole.ensureGroups(1);
  }

  @Override
  public void restart() {
    frame.restart();
    middle = 0;
  }

  @Override
  public void compute(long position, Peers peers, Vector out, int row) {
    frame.moveTo(position, peers);
    whole.clear();
    if (frame.start() < frame.end()) {
      if (frame.start() >= middle) {
        moveMiddle();
      }
      for (; end < frame.end(); end++) {
        add(back, 0, backRows, end);
      }
      int block = (int) ((frame.start() - origin) / BLOCK_ROWS);
      if (block != loadedBlock) {
        load(block);
      }
      fold(whole, 0, fromRow, (int) ((frame.start() - origin) % BLOCK_ROWS));
      fold(whole, 0, back, 0);
    }
    whole.result(0, out, row);
  }

  private void moveMiddle() {
    origin = frame.start();
    middle = frame.end();
    end = middle;
    loadedBlock = -1;
    back.clear();
    int blocks = (int) ((middle - origin - 1) / BLOCK_ROWS) + 1;
    fromBlock.clear();
    fromBlock.ensureGroups(blocks + 1);
    for (int block = blocks - 1; block > 0; block--) {
      long first = origin + (long) block * BLOCK_ROWS;
      for (long position = first; position < Math.min(middle, first + BLOCK_ROWS); position++) {
        add(fromBlock, block, frontRows, position);
      }
      fold(fromBlock, block, fromBlock, block + 1);
    }
  }

  private void load(int block) {
    long first = origin + (long) block * BLOCK_ROWS;
    int count = (int) Math.min(BLOCK_ROWS, middle - first);
    fromRow.clear();
    fromRow.ensureGroups(count + 1);
    fold(fromRow, count, fromBlock, block + 1);
    for (int offset = count - 1; offset >= 0; offset--) {
      add(fromRow, offset, frontRows, first + offset);
      fold(fromRow, offset, fromRow, offset + 1);
    }
    loadedBlock = block;
  }

  private static void add(Accumulator to, int group, Partition.Cursor rows, long position) {
    int row = rows.seek(position);
    to.add(group, rows.columns(), row);
  }

  private void fold(Accumulator to, int group, Accumulator from, int fromGroup) {
    from.export(fromGroup, state, 0);
    to.absorb(group, state, 0);
  }
}
