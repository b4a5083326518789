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
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.avatica.ColumnMetaData;
import org.apache.calcite.avatica.util.ArrayImpl;
import org.apache.calcite.avatica.util.Cursor;
import org.jspecify.annotations.Nullable;

/** A place among the rows of a result, from which the accessors read. */
abstract class RowCursor implements Cursor {
  private final Pages stream;
  private final Activity activity;
  private final int timeoutSeconds;
  private boolean exhausted;

  // Read by the accessors for every value.
  Vector[] vectors = {};
  int row;
  boolean wasNull;

  /** A limit of 0 seconds is none. */
  RowCursor(Pages stream, Activity activity, int timeoutSeconds) {
    this.stream = stream;
    this.activity = activity;
    this.timeoutSeconds = timeoutSeconds;
  }

  final Set<Integer> identities() {
    return stream.identities();
  }

  final List<Column> columns() {
    return stream.columns();
  }

  /**
   * The next rows, or null after the last. Asking for them gives the current ones back to the flow.
   */
  final Pages.@Nullable Page fetch() throws SQLException {
    Pages.Page page =
        exhausted
            ? null
            : Errors.get(() -> Deadline.within(timeoutSeconds, activity, stream::next));
    exhausted = page == null;
    return page;
  }

  /** Whether a row comes after this place. It may wait for that row. */
  abstract boolean hasNext() throws SQLException;

  /** Counted from 1, and 0 when the cursor is on no row. */
  abstract long rowNumber();

  abstract boolean isAfterLast();

  /** Any other position gives an accessor that refuses, so that the error is ours. */
  @Override
  public final List<Cursor.Accessor> createAccessors(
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
            RowCursor.class.getClassLoader(),
            new Class<?>[] {Cursor.Accessor.class},
            (proxy, method, arguments) -> {
              throw Requests.noSuch("column", index, count);
            });
  }

  @Override
  public final boolean wasNull() {
    return wasNull;
  }

  @Override
  public void close() {
    stream.close();
  }
}
