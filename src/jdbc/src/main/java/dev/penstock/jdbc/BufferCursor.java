package dev.penstock.jdbc;

import dev.penstock.api.Column;
import dev.penstock.api.Vector;
import dev.penstock.engine.run.Activity;
import dev.penstock.jdbc.backend.Deadline;
import dev.penstock.jdbc.backend.Pages;
import java.lang.reflect.Proxy;
import java.sql.SQLException;
import java.util.AbstractList;
import java.util.Calendar;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.avatica.ColumnMetaData;
import org.apache.calcite.avatica.util.ArrayImpl;
import org.apache.calcite.avatica.util.Cursor;
import org.jspecify.annotations.Nullable;

/** Walks the buffers of a result. No row is copied or boxed on the way to the caller. */
final class BufferCursor implements Cursor {
  private final Pages stream;
  private final Activity activity;
  private final int timeoutSeconds;
  private boolean exhausted;
  private int size;
  private long rowsBefore;
  private boolean finished;
  private Pages.@Nullable Page ahead;

  // Read by the accessors for every value.
  Vector[] vectors = {};
  int row;
  boolean wasNull;

  /** A limit of 0 seconds is none. */
  BufferCursor(Pages stream, Activity activity, int timeoutSeconds) {
    this.stream = stream;
    this.activity = activity;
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
    rowsBefore += size;
    row = 0;
    size = 0;
    Pages.Page page = peek();
    ahead = null;
    if (page == null) {
      finished = true;
      return false;
    }
    vectors = page.vectors().toArray(Vector[]::new);
    size = page.size();
    return true;
  }

  /** The next rows. Asking for them gives the current ones back to the flow. */
  private Pages.@Nullable Page peek() throws SQLException {
    if (ahead == null && !exhausted) {
      ahead = Errors.get(() -> Deadline.within(timeoutSeconds, activity, stream::next));
      exhausted = ahead == null;
    }
    return ahead;
  }

  boolean hasNext() throws SQLException {
    if (row + 1 < size) {
      return true;
    }
    if (size > 0) {
      keepOnlyThisRow();
    }
    return peek() != null;
  }

  private void keepOnlyThisRow() {
    Vector[] copies = new Vector[vectors.length];
    for (int position = 0; position < copies.length; position++) {
      copies[position] = Vector.of(columns().get(position).type(), 1);
      copies[position].set(0, vectors[position].get(row));
    }
    vectors = copies;
    rowsBefore += row;
    row = 0;
    size = 1;
  }

  /** Counted from 1, and 0 when the cursor is on no row. */
  long rowNumber() {
    return size == 0 ? 0 : rowsBefore + row + 1;
  }

  boolean isAfterLast() {
    return finished && rowsBefore > 0;
  }

  /** Any other position gives an accessor that refuses, so that the error is ours. */
  @Override
  public List<Cursor.Accessor> createAccessors(
      List<ColumnMetaData> columns, Calendar localCalendar, ArrayImpl.Factory arrays) {
    ColumnAccessor[] accessors =
        IntStream.range(0, columns.size())
            .mapToObj(position -> new ColumnAccessor(this, position, localCalendar))
            .toArray(ColumnAccessor[]::new);
    return new AbstractList<>() {
      @Override
      public Cursor.Accessor get(int position) {
        return position >= 0 && position < accessors.length
            ? accessors[position]
            : missing(position + 1, accessors.length);
      }

      @Override
      public int size() {
        return accessors.length;
      }
    };
  }

  private static Cursor.Accessor missing(int index, int count) {
    return (Cursor.Accessor)
        Proxy.newProxyInstance(
            BufferCursor.class.getClassLoader(),
            new Class<?>[] {Cursor.Accessor.class},
            (proxy, method, arguments) -> {
              throw Requests.noSuch("column", index, count);
            });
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
