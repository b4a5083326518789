package dev.penstock.transforms;

import dev.penstock.api.Batch;
import dev.penstock.api.Column;
import dev.penstock.api.Rows;
import dev.penstock.api.Stage;
import dev.penstock.api.Task;
import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sets rows aside on disk until all are seen, since the last may join two sessions into one. */
final class SessionStage implements Stage {
  private final Passage passage;
  private final List<Column> keys;
  private final Column time;
  private final List<Column> added;
  private final Sessions sessions;
  private @Nullable Spool spool;

  SessionStage(
      Passage passage, List<Column> keys, Column time, List<Column> added, Sessions sessions) {
    this.passage = passage;
    this.keys = keys;
    this.time = time;
    this.added = added;
    this.sessions = sessions;
  }

  @Override
  public void accept(int input, Batch batch, Rows out, Task task) {
    Vector[] key = Vectors.of(batch, keys);
    Vector times = batch.vector(time);
    Vector spans = Vector.of(Type.INTEGER, batch.size());
    for (int row = 0; row < batch.size(); row++) {
      if (!times.isNull(row)) {
        spans.setLong(row, sessions.add(key, row, times.getLong(row)));
      }
    }
    task.hold(sessions.retainedBytes());
    Vector[] columns =
        Stream.concat(passage.inputs().stream().map(batch::vector), Stream.of(spans))
            .toArray(Vector[]::new);
    if (spool == null) {
      spool = new Spool(task.spillFile(), Stream.of(columns).map(Vector::type).toList());
    }
    spool.write(batch, columns);
  }

  @Override
  public void finish(int input, Rows out, Task task) {
    if (spool == null) {
      return;
    }
    sessions.settle();
    spool.replay(
        (source, lines, columns) -> {
          Vector spans = columns[columns.length - 1];
          RowOutput output = new RowOutput(out, source, passage.outputs(), added);
          for (int row = 0; row < lines.length; row++) {
            int outRow = output.pass(columns, row, lines[row]);
            if (!spans.isNull(row)) {
              int span = (int) spans.getLong(row);
              output.added(0).setLong(outRow, sessions.number(span));
              output.added(1).setLong(outRow, sessions.start(span));
              output.added(2).setLong(outRow, sessions.end(span));
            }
          }
          output.flush();
        });
  }
}
