package dev.penstock.server.console;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.penstock.engine.run.KeptRows;
import dev.penstock.server.clients.Job;
import dev.penstock.server.clients.ServerErrors;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Takes in the result of a query: its first rows unasked, and the rest once they are wanted. */
final class Intake {
  private static final long ROWS_UNASKED = 100_000;
  private static final long BYTES_UNASKED = 128L << 20;
  private static final long MOST_BYTES = 1L << 30;

  private final CountDownLatch allWanted = new CountDownLatch(1);
  private volatile @Nullable KeptRows kept;
  private volatile boolean hasPaused;
  private volatile boolean complete;
  private boolean closed;

  /** What has come so far. */
  record Extent(List<Table.Field> columns, long rows, boolean complete) {}

  /**
   * Returns with the number of rows, after the last.
   *
   * @param pause is given the wait for {@link #readAll} to run, if there is one
   */
  long take(Job job, KeptRows rows, Consumer<Runnable> pause) {
    keep(rows);
    Job.RowSink sink =
        (values, row) -> {
          rows.add(values, row);
          if (rows.bytes() > MOST_BYTES) {
            throw ServerErrors.SERVER_BUSY.error(
                "the result has passed 1 GB, the most that the console keeps.",
                "Ask for fewer rows or columns, or write them with COPY.");
          }
          return !hasEnough(rows);
        };
    while (!job.take(sink, false)) {
      if (hasEnough(rows)) {
        pause.accept(
            () -> {
              hasPaused = true;
              Uninterruptibles.awaitUninterruptibly(allWanted);
            });
      }
    }
    complete = true;
    return rows.size();
  }

  private synchronized void keep(KeptRows rows) {
    kept = rows;
    if (closed) {
      rows.close();
    }
  }

  /** One row more than is shown tells that there are more. */
  private boolean hasEnough(KeptRows rows) {
    return allWanted.getCount() > 0 && (rows.size() > ROWS_UNASKED || rows.bytes() > BYTES_UNASKED);
  }

  void readAll() {
    allWanted.countDown();
  }

  boolean isPaused() {
    return hasPaused && allWanted.getCount() > 0;
  }

  /** Null until a query has started to give rows. */
  @Nullable Extent extent() {
    boolean hasAll = complete;
    KeptRows rows = kept;
    if (rows == null) {
      return null;
    }
    long size = isPaused() ? Math.min(rows.size(), ROWS_UNASKED) : rows.size();
    return new Extent(Table.fields(rows.columns()), size, hasAll);
  }

  KeptRows rows() {
    KeptRows rows = kept;
    if (rows == null) {
      throw ServerErrors.BAD_REQUEST.error("the statement has given no rows.", "");
    }
    return rows;
  }

  /** The same, if none is missing. */
  KeptRows allRows() {
    if (!complete) {
      throw ServerErrors.BAD_REQUEST.error(
          "the result is not complete.", "Run the query to its end.");
    }
    return rows();
  }

  synchronized void close() {
    closed = true;
    Optional.ofNullable(kept).ifPresent(KeptRows::close);
  }
}
