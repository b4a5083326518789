package dev.penstock.jdbc;

import java.util.List;
import org.apache.calcite.avatica.AvaticaConnection;
import org.apache.calcite.avatica.Meta;
import org.apache.calcite.avatica.MetaImpl;
import org.apache.calcite.avatica.QueryState;
import org.apache.calcite.avatica.remote.TypedValue;

/**
 * What Avatica needs of a connection besides running statements. Those go round it, through {@link
 * Execution}: Avatica's own route boxes every value, drops SQLStates and blocks cancel.
 */
final class LocalMeta extends MetaImpl {
  LocalMeta(AvaticaConnection connection) {
    super(connection);
  }

  @Override
  public void closeStatement(Meta.StatementHandle handle) {}

  @Override
  public Meta.StatementHandle prepare(Meta.ConnectionHandle handle, String sql, long maxRows) {
    throw notRouted();
  }

  @Deprecated
  @Override
  public Meta.ExecuteResult prepareAndExecute(
      Meta.StatementHandle handle, String sql, long maxRows, Meta.PrepareCallback callback) {
    throw notRouted();
  }

  @Override
  public Meta.ExecuteResult prepareAndExecute(
      Meta.StatementHandle handle,
      String sql,
      long maxRows,
      int firstRows,
      Meta.PrepareCallback callback) {
    throw notRouted();
  }

  @Override
  public Meta.ExecuteBatchResult prepareAndExecuteBatch(
      Meta.StatementHandle handle, List<String> statements) {
    throw notRouted();
  }

  @Override
  public Meta.ExecuteBatchResult executeBatch(
      Meta.StatementHandle handle, List<List<TypedValue>> values) {
    throw notRouted();
  }

  @Override
  public Meta.Frame fetch(Meta.StatementHandle handle, long offset, int rows) {
    throw notRouted();
  }

  @Deprecated
  @Override
  public Meta.ExecuteResult execute(
      Meta.StatementHandle handle, List<TypedValue> values, long maxRows) {
    throw notRouted();
  }

  @Override
  public Meta.ExecuteResult execute(
      Meta.StatementHandle handle, List<TypedValue> values, int firstRows) {
    throw notRouted();
  }

  @Override
  public boolean syncResults(Meta.StatementHandle handle, QueryState state, long offset) {
    throw notRouted();
  }

  @Override
  public void commit(Meta.ConnectionHandle handle) {
    throw notRouted();
  }

  @Override
  public void rollback(Meta.ConnectionHandle handle) {
    throw notRouted();
  }

  private static IllegalStateException notRouted() {
    return new IllegalStateException("statements do not run through Meta");
  }
}
