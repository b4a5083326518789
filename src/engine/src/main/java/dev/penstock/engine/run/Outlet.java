package dev.penstock.engine.run;

import dev.penstock.api.BadRow;
import dev.penstock.api.Batch;
import dev.penstock.api.Column;
import dev.penstock.api.Rows;
import dev.penstock.api.Source;
import dev.penstock.engine.buffer.Buffer;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The {@link Rows} of one thread of a source or a stage: a buffer, and the lane it is sent down.
 */
final class Outlet implements Rows {
  private final NodeRun owner;
  private final Downstream downstream;
  private final Lane lane;
  private final BooleanSupplier abandoned;
  private @Nullable Buffer buffer;
  private String source = "";
  private int pendingRows;

  Outlet(NodeRun owner, Downstream downstream, BooleanSupplier abandoned) {
    this.owner = owner;
    this.downstream = downstream;
    this.lane = downstream.inlet().open();
    this.abandoned = abandoned;
  }

  void beginSegment() {
    source = "";
    lane.beginSegment();
  }

  /** Ends the segment, as complete unless sending its last rows fails. */
  void endSegment(boolean complete) {
    boolean sent = false;
    owner.time.enter();
    try {
      if (complete) {
        flush();
        sent = true;
      }
    } catch (Unwanted e) {
      sent = true;
    } finally {
      owner.time.leave();
      pendingRows = 0;
      lane.endSegment(sent);
    }
  }

  private Buffer buffer() {
    if (buffer == null) {
      buffer = new Buffer(downstream.layout(), owner.options.bufferRows());
    }
    return buffer;
  }

  @Override
  public void from(String newSource) {
    if (!newSource.equals(source)) {
      flush();
      source = newSource;
    }
  }

  @Override
  public Rows line(long line) {
    buffer().setLine(pendingRows, line);
    return this;
  }

  @Override
  public Rows set(Column column, long value) {
    if (column.isUsed()) {
      buffer().vector(column).setLong(pendingRows, value);
    }
    return this;
  }

  @Override
  public Rows set(Column column, double value) {
    if (column.isUsed()) {
      buffer().vector(column).setDouble(pendingRows, value);
    }
    return this;
  }

  @Override
  public Rows set(Column column, @Nullable Object value) {
    if (column.isUsed()) {
      buffer().vector(column).set(pendingRows, value);
    }
    return this;
  }

  @Override
  public void endRow() {
    if (++pendingRows == buffer().capacity()) {
      flush();
    }
  }

  /** Whether ending the current row sends the buffer on. */
  boolean isOnLastRow() {
    return pendingRows + 1 == buffer().capacity();
  }

  boolean isFrom(String other) {
    return source.equals(other);
  }

  /** Takes back the values that have been set in the current row. */
  void forgetRow() {
    owner.node.outputs().forEach(column -> buffer().vector(column).setNull(pendingRows));
  }

  private void flush() {
    if (pendingRows > 0) {
      emit(pendingRows);
    }
  }

  @Override
  public Batch batch() {
    flush();
    buffer().setSource(source);
    return buffer();
  }

  @Override
  public void emit(int size) {
    Buffer full = buffer();
    pendingRows = 0;
    // The time spent downstream is not this component's.
    owner.time.leave();
    try {
      owner.activity.checkCancelled();
      if (abandoned.getAsBoolean() || !downstream.inlet().wantsRows()) {
        throw new Unwanted();
      }
      full.setSize(size);
      full.setSource(source);
      if (owner.watch.isOn()) {
        DeclaredValues.check(owner.node, full);
      }
      owner.errors.collect(full, owner.node.outputs());
      full.compact(owner.node.outputs());
      send(full);
    } finally {
      full.clear();
      owner.time.enter();
    }
  }

  private void send(Buffer full) {
    owner.rowsOut.addAndGet(full.size());
    if (owner.node.component() instanceof Source && !(owner.node.component() instanceof Arrival)) {
      owner.activity.rowsRead.addAndGet(full.size());
    }
    if (full.size() > 0) {
      lane.push(full);
    }
  }

  @Override
  public void reject(BadRow row) {
    owner.activity.checkCancelled();
    owner.errors.accept(row);
  }
}
