package dev.penstock.jdbc;

import static java.util.Objects.requireNonNull;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.avatica.AvaticaStatement;
import org.apache.calcite.avatica.AvaticaUtils;
import org.apache.calcite.avatica.Meta;
import org.jspecify.annotations.Nullable;

/**
 * A statement that is given its SQL each time: one statement, or several with semicolons between.
 */
final class PlainStatement extends AvaticaStatement {
  private final Execution execution;
  private final List<Execution.Step> batch = new ArrayList<>();

  PlainStatement(
      PenstockConnection connection, Meta.@Nullable StatementHandle handle, int holdability) {
    super(connection, handle, ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_READ_ONLY, holdability);
    this.execution = new Execution(connection, this);
  }

  private static List<Execution.Step> steps(String sql) throws SQLException {
    return PenstockConnection.parse(sql).stream()
        .map(statement -> new Execution.Step(statement, List.of()))
        .toList();
  }

  @Override
  public boolean execute(String sql) throws SQLException {
    return execution.run(steps(sql), Execution.Expect.EITHER);
  }

  @Override
  public ResultSet executeQuery(String sql) throws SQLException {
    execution.run(steps(sql), Execution.Expect.ROWS);
    return requireNonNull(execution.result());
  }

  @Override
  public long executeLargeUpdate(String sql) throws SQLException {
    execution.run(steps(sql), Execution.Expect.COUNT);
    return execution.updateCount();
  }

  @Override
  public void addBatch(String sql) throws SQLException {
    checkOpen();
    batch.addAll(steps(sql));
  }

  @Override
  public void clearBatch() {
    batch.clear();
  }

  @Override
  protected long[] executeBatchInternal() throws SQLException {
    return execution.runBatch(batch);
  }

  @Override
  public @Nullable ResultSet getResultSet() throws SQLException {
    checkOpen();
    return execution.result();
  }

  @Override
  public int getUpdateCount() throws SQLException {
    return AvaticaUtils.toSaturatedInt(getLargeUpdateCount());
  }

  @Override
  public long getLargeUpdateCount() throws SQLException {
    checkOpen();
    return execution.updateCount();
  }

  @Override
  public boolean getMoreResults(int current) {
    execution.discardResult();
    return false;
  }

  @Override
  public @Nullable SQLWarning getWarnings() {
    return execution.warnings();
  }

  @Override
  public void clearWarnings() {
    execution.clearWarnings();
  }

  @Override
  @SuppressWarnings("UnsynchronizedOverridesSynchronized") // It must not wait for the statement.
  public void cancel() {
    execution.cancel();
  }

  @Override
  protected void close_() {
    execution.close();
    super.close_();
  }
}
