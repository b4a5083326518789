package dev.penstock.engine.run;

import dev.penstock.api.Column;
import dev.penstock.api.Source;
import dev.penstock.api.ValueText;
import dev.penstock.api.Vector;
import dev.penstock.engine.buffer.Outputs;
import dev.penstock.engine.buffer.RowStore;
import dev.penstock.engine.buffer.SpilledRows;
import dev.penstock.engine.flow.Configured;
import dev.penstock.engine.flow.FlowBuilder;
import dev.penstock.engine.flow.FlowPath;
import dev.penstock.engine.relational.Values;
import java.nio.channels.FileChannel;
import java.util.List;
import java.util.function.ObjIntConsumer;

/** The rows of a result, on disk, to be read in any order while more are added. */
public final class KeptRows implements AutoCloseable {
  private static final int ROWS_AT_ONCE = 2048;

  private final List<Column> columns;
  private final Resources resources = new Resources();
  private final Activity keeping = new Activity();
  private final SpilledRows rows;
  private long bytes;

  public KeptRows(List<Column> columns) {
    this.columns = columns;
    this.rows =
        new SpilledRows(
            RowStore.typesOf(columns),
            () -> resources.shared(FileChannel.class, resources::newFile),
            keeping::checkCancelled);
  }

  public List<Column> columns() {
    return columns;
  }

  public synchronized void add(Vector[] values, int row) {
    keeping.checkCancelled();
    rows.add(values, row);
    for (Vector vector : values) {
      boolean hasLength = !vector.isNull(row) && ValueText.isFreeText(vector.type());
      bytes += hasLength ? vector.length(row) + Integer.BYTES : Long.BYTES;
    }
  }

  public synchronized void addAll(Vector[] values, int count) {
    for (int row = 0; row < count; row++) {
      add(values, row);
    }
  }

  /** A reader for one thread, which is of no more use once a row is added. */
  public synchronized SpilledRows.Reader reader() {
    return rows.reader();
  }

  public synchronized long size() {
    return rows.size();
  }

  /** Roughly the room that they take. */
  public synchronized long bytes() {
    return bytes;
  }

  /** Shows up to this many rows to the reader, in vectors that are reused. */
  public synchronized void read(long from, int count, ObjIntConsumer<Vector[]> rowReader) {
    SpilledRows.Reader reader = rows.reader();
    for (long row = from; row < Math.min(from + count, rows.size()); row++) {
      rowReader.accept(reader.columns(), reader.seek(row));
    }
  }

  /** Starts a flow with all the rows. */
  public FlowPath addTo(FlowBuilder flow) {
    return Values.addSource(
        flow, columns, numbered -> new Configured("result", "", source(numbered)));
  }

  private Source source(List<Column> numbered) {
    return binder -> {
      List<Column> outputs = Outputs.like(binder, numbered);
      return (split, out, task) -> {
        for (long from = 0; from < size(); from += ROWS_AT_ONCE) {
          read(
              from,
              ROWS_AT_ONCE,
              (values, row) -> {
                for (int column = 0; column < values.length; column++) {
                  out.set(outputs.get(column), values[column].get(row));
                }
                out.endRow();
              });
        }
      };
    };
  }

  /** Whoever still adds or reads is told that the statement was cancelled. */
  @Override
  public synchronized void close() {
    keeping.cancel();
    resources.close();
  }
}
