package dev.penstock.store.attached;

import static java.util.Objects.requireNonNullElse;

import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Keeps what a driver fetches in one round trip to a few megabytes. It starts with few rows, and
 * goes by the width of those that it has seen.
 */
final class FetchSize {
  static final int FIRST_ROWS = 4;
  private static final int MOST_ROWS = 4096;
  private static final int GROWTH = 8;
  static final long BYTES = 4 << 20;
  private static final int BYTES_PER_VALUE = 32;

  private final ResultSet result;
  private final List<Integer> unread = new ArrayList<>();
  private int rows = FIRST_ROWS;
  private int rowsSeen;
  private long bytesSeen;

  /** Only the columns at these positions are read, though the driver fetches all. */
  FetchSize(ResultSet result, List<Integer> read) throws SQLException {
    this.result = result;
    IntStream.rangeClosed(1, result.getMetaData().getColumnCount())
        .filter(position -> !read.contains(position))
        .forEach(unread::add);
  }

  /** Takes note of the row that the result stands at, whose values are these. */
  void saw(Vector[] row) throws SQLException {
    bytesSeen += (long) BYTES_PER_VALUE * row.length + textBytes(row, 0);
    if (++rowsSeen == rows) {
      long width = bytesSeen / rows + unreadBytes();
      rows = (int) Math.max(1, Math.min(BYTES / width, Math.min(MOST_ROWS, GROWTH * rows)));
      result.setFetchSize(rows);
      rowsSeen = 0;
      bytesSeen = 0;
    }
  }

  /** The size of a row's text and binary values. */
  static long textBytes(Vector[] values, int row) {
    long bytes = 0;
    for (Vector value : values) {
      Type.Kind kind = value.type().kind();
      if ((kind == Type.Kind.VARCHAR || kind == Type.Kind.VARBINARY) && !value.isNull(row)) {
        bytes += value.length(row);
      }
    }
    return bytes;
  }

  private long unreadBytes() throws SQLException {
    long bytes = 0;
    for (int position : unread) {
      bytes += BYTES_PER_VALUE + requireNonNullElse(result.getString(position), "").length();
    }
    return bytes;
  }
}
