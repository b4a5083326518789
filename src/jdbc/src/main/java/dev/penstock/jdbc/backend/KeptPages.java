package dev.penstock.jdbc.backend;

import dev.penstock.api.Column;
import dev.penstock.engine.buffer.SpilledRows;
import dev.penstock.engine.run.KeptRows;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows that have been kept, which go when this is closed. */
final class KeptPages implements Pages {
  private final KeptRows rows;
  private final SpilledRows.Reader reader;

  private KeptPages(KeptRows rows) {
    this.rows = rows;
    this.reader = rows.reader();
  }

  static @Nullable Pages of(@Nullable KeptRows rows) {
    return rows == null ? null : new KeptPages(rows);
  }

  @Override
  public List<Column> columns() {
    return rows.columns();
  }

  @Override
  public @Nullable Page next() {
    int size = reader.next();
    return size == 0 ? null : new Page(Arrays.asList(reader.columns()), size);
  }

  @Override
  public boolean isReady() {
    return true;
  }

  @Override
  public void close() {
    rows.close();
  }
}
