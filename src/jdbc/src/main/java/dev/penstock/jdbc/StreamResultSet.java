package dev.penstock.jdbc;

import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.Set;
import org.apache.calcite.avatica.AvaticaStatement;
import org.jspecify.annotations.Nullable;

/** A result whose rows come from a running flow. */
final class StreamResultSet extends LabelGetters {
  private final RowCursor rows;
  private final Set<StreamResultSet> openResults;
  private int direction = FETCH_FORWARD;
  private volatile boolean ended;

  StreamResultSet(AvaticaStatement statement, RowCursor rows) throws SQLException {
    super(statement, JdbcTypes.signature(rows.columns(), rows.identities()));
    this.rows = rows;
    this.openResults = ((PenstockConnection) statement.connection).results();
    execute2(rows, columnMetaDataList);
    openResults.add(this);
  }

  /** Closes the result for a statement that goes on, so not as {@code closeOnCompletion} means. */
  void discard() {
    ended = true;
    rows.close();
    openResults.remove(this);
  }

  @Override
  public void close() {
    if (!ended) {
      discard();
      super.close();
    }
  }

  @Override
  public boolean isClosed() {
    return ended;
  }

  @Override
  protected void checkOpen() throws SQLException {
    if (ended) {
      throw Errors.closed("result");
    }
  }

  @Override
  public boolean next() throws SQLException {
    checkOpen();
    return rows.next();
  }

  @Override
  public boolean wasNull() throws SQLException {
    checkOpen();
    return rows.wasNull();
  }

  /** Avatica's own gives other classes for small integers than JDBC and the metadata name. */
  @Override
  public @Nullable Object getObject(int column) throws SQLException {
    checkOpen();
    return accessorList.get(column - 1).getObject();
  }

  @Override
  public int getRow() throws SQLException {
    checkOpen();
    return (int) Math.min(rows.rowNumber(), Integer.MAX_VALUE);
  }

  @Override
  public boolean isBeforeFirst() throws SQLException {
    checkOpen();
    return rows.rowNumber() == 0 && rows.hasNext();
  }

  @Override
  public boolean isFirst() throws SQLException {
    return getRow() == 1;
  }

  @Override
  public boolean isLast() throws SQLException {
    return getRow() > 0 && !rows.hasNext();
  }

  @Override
  public boolean isAfterLast() throws SQLException {
    checkOpen();
    return rows.isAfterLast();
  }

  @Override
  public void beforeFirst() throws SQLException {
    absolute(0);
  }

  @Override
  public void afterLast() throws SQLException {
    scrolling().moveTo(ScrollCursor.END);
  }

  @Override
  public boolean first() throws SQLException {
    return absolute(1);
  }

  @Override
  public boolean last() throws SQLException {
    return absolute(-1);
  }

  @Override
  public boolean previous() throws SQLException {
    return relative(-1);
  }

  @Override
  public boolean absolute(int row) throws SQLException {
    return row < 0 ? scrolling().moveFromEnd(row) : scrolling().moveTo(row);
  }

  @Override
  public boolean relative(int distance) throws SQLException {
    return scrolling().moveBy(distance);
  }

  @Override
  public int getType() throws SQLException {
    checkOpen();
    return rows instanceof ScrollCursor ? TYPE_SCROLL_INSENSITIVE : TYPE_FORWARD_ONLY;
  }

  @Override
  public void setFetchDirection(int hint) throws SQLException {
    checkOpen();
    Requests.fetchDirection(hint);
    if (hint != FETCH_FORWARD) {
      scrolling();
    }
    direction = hint;
  }

  @Override
  public int getFetchDirection() throws SQLException {
    checkOpen();
    return direction;
  }

  private ScrollCursor scrolling() throws SQLException {
    checkOpen();
    if (rows instanceof ScrollCursor cursor) {
      return cursor;
    }
    throw Errors.wrongCall(
        "this result is forward only.",
        "Read it with next(), or make its statement with ResultSet.TYPE_SCROLL_INSENSITIVE.");
  }

  @Override
  public void setFetchSize(int size) throws SQLException {
    Requests.notNegative("fetch size", size);
    super.setFetchSize(size);
  }

  /** Warnings such as skipped rows are only known once the rows have been read. */
  @Override
  public @Nullable SQLWarning getWarnings() throws SQLException {
    checkOpen();
    return statement.getWarnings();
  }

  @Override
  public void clearWarnings() throws SQLException {
    checkOpen();
    statement.clearWarnings();
  }

  @Override
  public <T> T unwrap(@Nullable Class<T> type) throws SQLException {
    return Requests.unwrap(this, type);
  }

  @Override
  public boolean isWrapperFor(@Nullable Class<?> type) {
    return Requests.wraps(this, type);
  }
}
