package dev.penstock.engine.run;

import static java.util.Objects.requireNonNullElse;

import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import dev.penstock.engine.buffer.Buffer;
import dev.penstock.engine.buffer.SpilledRows;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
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
  // Where the rows that wait came from: their lines are a last column, and this has each new file.
  private final Map<Long, String> sourcesByFirstRow = new HashMap<>();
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
    long position = 0;
    for (int rows = reader.next(); rows > 0 && wantsRows(); rows = reader.next()) {
      for (int row = 0; row < rows; row++) {
        String source = sourcesByFirstRow.get(position++);
        if (source != null || buffer.size() == buffer.capacity()) {
          send(buffer, lane);
          buffer.setSource(requireNonNullElse(source, buffer.source()));
        }
        int at = buffer.size();
        for (int column = 0; column < vectors.length; column++) {
          vectors[column].borrow(at, reader.columns()[column], row);
        }
        buffer.setLine(at, reader.columns()[vectors.length].getLong(row));
        buffer.setSize(at + 1);
      }
      send(buffer, lane);
    }
    lane.endSegment(true);
  }

  private static void send(Buffer buffer, Lane lane) {
    if (buffer.size() > 0) {
      lane.push(buffer);
      buffer.clear();
    }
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
    private final Vector lines = Vector.of(Type.BIGINT, 0);
    private String source = "";

    @Override
    public Lane open() {
      return this;
    }

    @Override
    public void beginSegment() {}

    @Override
    public void push(Buffer buffer) {
      Vector[] vectors = Arrays.copyOf(Buffer.vectors(buffer, next.live()), next.live().size() + 1);
      vectors[vectors.length - 1] = lines;
      if (waiting == null) {
        waiting =
            new SpilledRows(stage.first().task, Stream.of(vectors).map(Vector::type).toList());
      }
      if (!source.equals(buffer.source())) {
        source = buffer.source();
        sourcesByFirstRow.put(waiting.size(), source);
      }
      lines.ensureCapacity(buffer.size());
      for (int row = 0; row < buffer.size(); row++) {
        lines.setLong(row, buffer.line(row));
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
