package dev.penstock.jdbc;

import dev.penstock.api.Vector;
import dev.penstock.engine.buffer.SpilledRows;
import dev.penstock.engine.run.Activity;
import dev.penstock.engine.run.KeptRows;
import dev.penstock.jdbc.backend.Pages;
import java.sql.SQLException;

/** Moves anywhere in a result. It takes only as many rows as it needs, and keeps them on disk. */
final class ScrollCursor extends RowCursor {
  /** A place after the last row, however many there are. */
  static final long END = Long.MAX_VALUE;

  private final KeptRows kept;
  private SpilledRows.Reader reader;
  private boolean broken;
  // 0 before the first row, and one more than their number after the last.
  private long place;

  ScrollCursor(Pages stream, Activity activity, int timeoutSeconds) {
    super(stream, activity, timeoutSeconds);
    this.kept = new KeptRows(stream.columns());
    this.reader = kept.reader();
  }

  @Override
  public boolean next() throws SQLException {
    return moveBy(1);
  }

  /** These moves say whether they end on a row. */
  boolean moveBy(int rows) throws SQLException {
    return moveTo(place + rows);
  }

  /** The last row is -1. */
  boolean moveFromEnd(int number) throws SQLException {
    reaches(END);
    return moveTo(kept.size() + 1 + number);
  }

  boolean moveTo(long number) throws SQLException {
    place = reaches(number) ? Math.max(0, number) : kept.size() + 1;
    show();
    return rowNumber() > 0;
  }

  private boolean reaches(long number) throws SQLException {
    if (number <= kept.size()) {
      return true;
    }
    if (broken) {
      throw Errors.wrongCall("the rest of this result could not be kept.", "Run the query again.");
    }
    try {
      for (Pages.Page page = fetch(); page != null; page = fetch()) {
        keep(page);
        if (number <= kept.size()) {
          return true;
        }
      }
      return false;
    } finally {
      // The row that is shown may have been in memory that the new ones have taken.
      reader = kept.reader();
      show();
    }
  }

  /** A page that is half kept would leave a gap, so nothing may be added after it. */
  private void keep(Pages.Page page) throws SQLException {
    broken = true;
    Errors.run(() -> kept.addAll(page.vectors().toArray(Vector[]::new), page.size()));
    broken = false;
  }

  private void show() throws SQLException {
    vectors = new Vector[0];
    if (rowNumber() > 0) {
      row = Errors.get(() -> reader.seek(place - 1));
      vectors = reader.columns();
    }
  }

  @Override
  boolean hasNext() throws SQLException {
    return reaches(place + 1);
  }

  @Override
  long rowNumber() {
    return place > kept.size() ? 0 : place;
  }

  @Override
  boolean isAfterLast() {
    return place > kept.size() && kept.size() > 0;
  }

  @Override
  public void close() {
    super.close();
    kept.close();
  }
}
