package dev.penstock.jdbc;

import dev.penstock.jdbc.backend.Backend;
import dev.penstock.parser.Keywords;
import dev.penstock.sql.statement.KeyRequest;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.calcite.avatica.AvaticaStatement;
import org.apache.calcite.avatica.AvaticaUtils;
import org.apache.calcite.avatica.Meta;
import org.jspecify.annotations.Nullable;

/** What plain and prepared statements share: their settings, their batch and their outcome. */
abstract class BaseStatement extends AvaticaStatement {
  final Execution execution;
  final List<Backend.Command> batch = new ArrayList<>();
  // Avatica's own counts milliseconds in an int, which overflows.
  private int timeoutSeconds;
  // Avatica's own starts at 100, which would make a server's results slow.
  private int fetchSize;
  private int maxFieldSize;
  private boolean poolable;

  BaseStatement(
      PenstockConnection connection,
      Meta.@Nullable StatementHandle handle,
      int type,
      boolean poolable) {
    super(connection, handle, type, ResultSet.CONCUR_READ_ONLY, ResultSet.HOLD_CURSORS_OVER_COMMIT);
    this.execution = new Execution(connection, this, type != ResultSet.TYPE_FORWARD_ONLY);
    this.poolable = poolable;
  }

  /** What to run for SQL that is given to a call. */
  abstract Backend.Command command(@Nullable String sql, @Nullable KeyRequest keys)
      throws SQLException;

  final ResultSet query(Execution.Work work) throws SQLException {
    execution.run(work, Backend.Expect.ROWS);
    ResultSet result = execution.result();
    if (result == null) {
      throw Errors.closed("statement");
    }
    return result;
  }

  final long update(Execution.Work work) throws SQLException {
    execution.run(work, Backend.Expect.COUNT);
    return execution.updateCount();
  }

  @Override
  protected final void checkOpen() throws SQLException {
    if (isClosed()) {
      throw Errors.closed("statement");
    }
  }

  @Override
  public final boolean isClosed() throws SQLException {
    return execution.isClosed() || connection.isClosed();
  }

  @Override
  public final boolean execute(String sql) throws SQLException {
    return execution.run(() -> command(sql, null), Backend.Expect.EITHER);
  }

  @Override
  public final ResultSet executeQuery(String sql) throws SQLException {
    return query(() -> command(sql, null));
  }

  @Override
  public final long executeLargeUpdate(String sql) throws SQLException {
    return update(() -> command(sql, null));
  }

  @Override
  public final boolean execute(String sql, int keys) throws SQLException {
    return execution.run(() -> command(sql, Requests.keys(keys)), Backend.Expect.EITHER);
  }

  @Override
  public final int executeUpdate(String sql, int keys) throws SQLException {
    return AvaticaUtils.toSaturatedInt(executeLargeUpdate(sql, keys));
  }

  @Override
  public final long executeLargeUpdate(String sql, int keys) throws SQLException {
    return update(() -> command(sql, Requests.keys(keys)));
  }

  @Override
  public final boolean execute(String sql, int @Nullable [] columns) throws SQLException {
    return execution.run(() -> command(sql, Requests.keys(columns)), Backend.Expect.EITHER);
  }

  @Override
  public final int executeUpdate(String sql, int @Nullable [] columns) throws SQLException {
    return AvaticaUtils.toSaturatedInt(executeLargeUpdate(sql, columns));
  }

  @Override
  public final long executeLargeUpdate(String sql, int @Nullable [] columns) throws SQLException {
    return update(() -> command(sql, Requests.keys(columns)));
  }

  @Override
  public final boolean execute(String sql, String @Nullable [] columns) throws SQLException {
    return execution.run(() -> command(sql, Requests.keys(columns)), Backend.Expect.EITHER);
  }

  @Override
  public final int executeUpdate(String sql, String @Nullable [] columns) throws SQLException {
    return AvaticaUtils.toSaturatedInt(executeLargeUpdate(sql, columns));
  }

  @Override
  public final long executeLargeUpdate(String sql, String @Nullable [] columns)
      throws SQLException {
    return update(() -> command(sql, Requests.keys(columns)));
  }

  @Override
  public final ResultSet getGeneratedKeys() throws SQLException {
    checkOpen();
    return execution.keys();
  }

  @Override
  public final void addBatch(String sql) throws SQLException {
    checkOpen();
    batch.add(command(sql, null));
  }

  @Override
  public final void clearBatch() throws SQLException {
    checkOpen();
    batch.clear();
  }

  @Override
  public final long[] executeLargeBatch() throws SQLException {
    try {
      return execution.runBatch(batch);
    } finally {
      batch.clear();
    }
  }

  @Override
  public final @Nullable ResultSet getResultSet() throws SQLException {
    checkOpen();
    return execution.result();
  }

  @Override
  public final int getUpdateCount() throws SQLException {
    return AvaticaUtils.toSaturatedInt(getLargeUpdateCount());
  }

  @Override
  public final long getLargeUpdateCount() throws SQLException {
    checkOpen();
    return execution.updateCount();
  }

  @Override
  public final boolean getMoreResults(int current) throws SQLException {
    checkOpen();
    Requests.oneOf(
        "way to treat the current result",
        current,
        CLOSE_CURRENT_RESULT,
        KEEP_CURRENT_RESULT,
        CLOSE_ALL_RESULTS);
    if (current == KEEP_CURRENT_RESULT) {
      throw Errors.unsupported("keeping a result open past getMoreResults");
    }
    execution.discardResult();
    return false;
  }

  @Override
  public final @Nullable SQLWarning getWarnings() throws SQLException {
    checkOpen();
    return execution.warnings();
  }

  @Override
  public final void clearWarnings() throws SQLException {
    checkOpen();
    execution.clearWarnings();
  }

  @Override
  public final int getQueryTimeout() throws SQLException {
    checkOpen();
    return timeoutSeconds;
  }

  @Override
  public final void setQueryTimeout(int seconds) throws SQLException {
    checkOpen();
    Requests.notNegative("time-out", seconds);
    timeoutSeconds = seconds;
  }

  @Override
  public final void setLargeMaxRows(long rows) throws SQLException {
    Requests.notNegative("row limit", rows);
    super.setLargeMaxRows(rows);
  }

  @Override
  public final void setMaxFieldSize(int bytes) throws SQLException {
    checkOpen();
    Requests.notNegative("field size", bytes);
    maxFieldSize = bytes;
  }

  @Override
  public final int getMaxFieldSize() throws SQLException {
    checkOpen();
    return maxFieldSize;
  }

  @Override
  public final void setFetchSize(int rows) throws SQLException {
    checkOpen();
    Requests.notNegative("fetch size", rows);
    fetchSize = rows;
  }

  @Override
  public final int getFetchSize() throws SQLException {
    checkOpen();
    return fetchSize;
  }

  @Override
  public final int getFetchDirection() throws SQLException {
    checkOpen();
    return ResultSet.FETCH_FORWARD;
  }

  @Override
  public final void setFetchDirection(int direction) throws SQLException {
    checkOpen();
    Requests.fetchDirection(direction);
  }

  /** Escapes are part of the SQL that the parser reads, so there is nothing to turn off. */
  @Override
  public final void setEscapeProcessing(boolean on) throws SQLException {
    checkOpen();
  }

  /** JDBC has this do nothing where there are no positioned updates. */
  @Override
  public final void setCursorName(String name) throws SQLException {
    checkOpen();
  }

  @Override
  public final boolean isPoolable() throws SQLException {
    checkOpen();
    return poolable;
  }

  @Override
  public final void setPoolable(boolean on) throws SQLException {
    checkOpen();
    poolable = on;
  }

  @Override
  public final String enquoteLiteral(@Nullable String text) throws SQLException {
    return super.enquoteLiteral(Requests.given("text", text));
  }

  @Override
  public final String enquoteNCharLiteral(@Nullable String text) throws SQLException {
    return super.enquoteNCharLiteral(Requests.given("text", text));
  }

  @Override
  public final String enquoteIdentifier(@Nullable String name, boolean always) throws SQLException {
    String given = Requests.given("name", name);
    if (given.matches("\"(?:[^\"]|\"\")++\"") || (!always && isSimpleIdentifier(given))) {
      return given;
    }
    return '"' + given.replace("\"", "\"\"") + '"';
  }

  @Override
  public final boolean isSimpleIdentifier(@Nullable String name) throws SQLException {
    String given = Requests.given("name", name);
    return super.isSimpleIdentifier(given)
        && !Keywords.RESERVED.contains(given.toUpperCase(Locale.ROOT));
  }

  @Override
  public final <T> T unwrap(@Nullable Class<T> type) throws SQLException {
    return Requests.unwrap(this, type);
  }

  @Override
  public final boolean isWrapperFor(@Nullable Class<?> type) {
    return Requests.wraps(this, type);
  }

  @Override
  @SuppressWarnings("UnsynchronizedOverridesSynchronized") // It must not wait for the statement.
  public final void cancel() throws SQLException {
    checkOpen();
    execution.cancel();
  }

  @Override
  protected final void close_() {
    execution.close();
    super.close_();
  }
}
