package dev.penstock.jdbc;

import dev.penstock.api.Vector;
import dev.penstock.engine.run.Activity;
import dev.penstock.jdbc.backend.Pages;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Walks the buffers of a result, forward. No row is copied or boxed on the way to the caller. */
final class BufferCursor extends RowCursor {
  private int size;
  private long rowsBefore;
  private boolean finished;
  private Pages.@Nullable Page ahead;

  BufferCursor(Pages stream, Activity activity, int timeoutSeconds) {
    super(stream, activity, timeoutSeconds);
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

  private Pages.@Nullable Page peek() throws SQLException {
    if (ahead == null) {
      ahead = fetch();
    }
    return ahead;
  }

  @Override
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

  @Override
  long rowNumber() {
    return size == 0 ? 0 : rowsBefore + row + 1;
  }

  @Override
  boolean isAfterLast() {
    return finished && rowsBefore > 0;
  }
}
