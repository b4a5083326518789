package dev.penstock.jdbc;

import dev.penstock.api.Batch;
import dev.penstock.api.Column;
import dev.penstock.api.Vector;
import dev.penstock.engine.buffer.Buffer;
import dev.penstock.engine.run.Activity;
import dev.penstock.engine.run.ResultStream;
import java.sql.SQLException;
import java.util.Calendar;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.avatica.ColumnMetaData;
import org.apache.calcite.avatica.util.ArrayImpl;
import org.apache.calcite.avatica.util.Cursor;

/** Walks the buffers of a result. No row is copied or boxed on the way to the caller. */
final class BufferCursor implements Cursor {
  private final ResultStream stream;
  private final Activity activity;
  private final int timeoutSeconds;
  private long rowsAllowed;
  private int size;

  // Read by the accessors for every value.
  Vector[] vectors = {};
  int row;
  boolean wasNull;

  /** A limit of 0 rows, or of 0 seconds, is none. */
  BufferCursor(ResultStream stream, Activity activity, long maxRows, int timeoutSeconds) {
    this.stream = stream;
    this.activity = activity;
    this.rowsAllowed = maxRows == 0 ? Long.MAX_VALUE : maxRows;
    this.timeoutSeconds = timeoutSeconds;
  }

  List<Column> columns() {
    return stream.columns();
  }

  @Override
  public boolean next() throws SQLException {
    if (++row < size) {
      return true;
    }
    vectors = new Vector[0];
    row = 0;
    size = 0;
    Batch batch =
        rowsAllowed == 0
            ? null
            : Errors.get(() -> Execution.within(timeoutSeconds, activity, stream::next));
    if (batch == null) {
      rowsAllowed = 0;
      stream.close();
      return false;
    }
    vectors = Buffer.vectors(batch, stream.columns());
    size = (int) Math.min(batch.size(), rowsAllowed);
    rowsAllowed -= size;
    return true;
  }

  @Override
  public List<Cursor.Accessor> createAccessors(
      List<ColumnMetaData> columns, Calendar localCalendar, ArrayImpl.Factory arrays) {
    return IntStream.range(0, columns.size())
        .<Cursor.Accessor>mapToObj(position -> new ColumnAccessor(this, position, localCalendar))
        .toList();
  }

  @Override
  public boolean wasNull() {
    return wasNull;
  }

  @Override
  public void close() {
    stream.close();
  }
}
