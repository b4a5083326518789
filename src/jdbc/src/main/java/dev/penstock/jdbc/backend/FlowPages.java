package dev.penstock.jdbc.backend;

import dev.penstock.api.Batch;
import dev.penstock.api.Column;
import dev.penstock.engine.buffer.Buffer;
import dev.penstock.engine.run.ResultStream;
import dev.penstock.sql.statement.Outcome;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The buffers of a running flow, in place, up to a number of rows. */
public final class FlowPages implements Pages {
  private final ResultStream stream;
  private final Set<Integer> identities;
  private long rowsAllowed;

  /** With 0 for no limit. */
  public FlowPages(Outcome.Rows result, long maxRows) {
    this.stream = result.stream();
    this.identities = result.identities();
    this.rowsAllowed = maxRows == 0 ? Long.MAX_VALUE : maxRows;
  }

  @Override
  public List<Column> columns() {
    return stream.columns();
  }

  @Override
  public Set<Integer> identities() {
    return identities;
  }

  @Override
  public @Nullable Page next() {
    Batch batch = rowsAllowed > 0 ? stream.next() : null;
    if (batch == null) {
      rowsAllowed = 0;
      close();
      return null;
    }
    int size = (int) Math.min(batch.size(), rowsAllowed);
    rowsAllowed -= size;
    return new Page(Arrays.asList(Buffer.vectors(batch, columns())), size);
  }

  @Override
  public boolean isReady() {
    return rowsAllowed == 0 || stream.isReady();
  }

  @Override
  public void close() {
    stream.close();
  }
}
