package dev.penstock.engine.run;

import dev.penstock.api.Vector;
import dev.penstock.engine.buffer.Buffer;
import dev.penstock.engine.buffer.RowStore;
import dev.penstock.engine.buffer.SpilledRows;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a stage's input shut until its earlier inputs have ended. Rows that come sooner, as they do
 * when a flow forks and rejoins, wait in a spill file: no sender is ever blocked, so such a flow
 * cannot deadlock.
 */
final class Gate implements Inlet {
  private final NodeRun stage;
  private final Downstream next;
  private final Runnable afterEnd;
  private final Sequencer early;
  private @Nullable SpilledRows waiting;
  private volatile boolean opened;
  private boolean ended;

  Gate(NodeRun stage, Downstream next, Runnable afterEnd) {
    this.stage = stage;
    this.next = next;
    this.afterEnd = afterEnd;
    this.early = new Sequencer(next.through(new Spool()), stage.activity);
  }

  /** Lets rows through, starting with those that waited. No lane is in use when this is called. */
  void letThrough() {
    opened = true;
    if (waiting != null) {
      replay(waiting.reader());
    }
    if (ended) {
      end();
    }
  }

  private void replay(SpilledRows.Reader reader) {
    Lane lane = next.inlet().open();
    Buffer buffer = new Buffer(next.layout(), stage.options.bufferRows());
    Vector[] vectors = Buffer.vectors(buffer, next.live());
    lane.beginSegment();
    for (int rows = reader.next(); rows > 0 && wantsRows(); rows = reader.next()) {
      for (int start = 0; start < rows; start += buffer.capacity()) {
        buffer.setSize(Math.min(buffer.capacity(), rows - start));
        for (int column = 0; column < vectors.length; column++) {
          for (int row = 0; row < buffer.size(); row++) {
            vectors[column].borrow(row, reader.columns()[column], start + row);
          }
        }
        lane.push(buffer);
        buffer.clear();
      }
    }
    lane.endSegment(true);
  }

  @Override
  public Lane open() {
    return opened ? next.inlet().open() : early.open();
  }

  @Override
  public void end() {
    ended = true;
    if (opened) {
      next.inlet().end();
      afterEnd.run();
    }
  }

  @Override
  public boolean wantsRows() {
    return next.inlet().wantsRows();
  }

  private final class Spool implements Inlet, Lane {
    @Override
    public Lane open() {
      return this;
    }

    @Override
    public void beginSegment() {}

    @Override
    public void push(Buffer buffer) {
      if (waiting == null) {
        waiting = new SpilledRows(stage.first().task, RowStore.typesOf(next.live()));
      }
      Vector[] vectors = Buffer.vectors(buffer, next.live());
      for (int row = 0; row < buffer.size(); row++) {
        waiting.add(vectors, row);
      }
    }

    @Override
    public void endSegment(boolean complete) {}

    @Override
    public void end() {}

    @Override
    public boolean wantsRows() {
      return true;
    }
  }
}
