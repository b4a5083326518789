package dev.penstock.jdbc;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.Type;
import dev.penstock.parser.ParsedStatement;
import dev.penstock.sql.session.Session;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.avatica.AvaticaParameter;
import org.apache.calcite.avatica.AvaticaResultSetMetaData;
import org.apache.calcite.avatica.AvaticaUtils;
import org.apache.calcite.avatica.Meta;
import org.jspecify.annotations.Nullable;

/**
 * A prepared statement. It is planned for each run, with its values, so that they can be pushed
 * down.
 */
final class ParameterStatement extends ParameterSetters {
  private final Session session;
  private final ParsedStatement statement;
  private final Execution execution;
  private final List<Execution.Step> batch = new ArrayList<>();

  ParameterStatement(
      PenstockConnection connection,
      Meta.@Nullable StatementHandle handle,
      ParsedSignature signature,
      int holdability)
      throws SQLException {
    super(connection, handle, signature, holdability);
    this.session = connection.session;
    this.statement = signature.statement;
    this.execution = new Execution(connection, this);
  }

  private boolean run(Execution.Expect expect) throws SQLException {
    return execution.run(List.of(new Execution.Step(statement, values())), expect);
  }

  @Override
  public boolean execute() throws SQLException {
    return run(Execution.Expect.EITHER);
  }

  @Override
  public ResultSet executeQuery() throws SQLException {
    run(Execution.Expect.ROWS);
    return requireNonNull(execution.result());
  }

  @Override
  public long executeLargeUpdate() throws SQLException {
    run(Execution.Expect.COUNT);
    return execution.updateCount();
  }

  @Override
  public void addBatch() throws SQLException {
    batch.add(new Execution.Step(statement, values()));
  }

  @Override
  public void clearBatch() {
    batch.clear();
  }

  @Override
  public long[] executeLargeBatch() throws SQLException {
    try {
      return execution.runBatch(batch);
    } finally {
      batch.clear();
    }
  }

  /**
   * Null where the columns depend on a parameter, as they do on a source's path, until it has run.
   */
  @Override
  public @Nullable ResultSetMetaData getMetaData() throws SQLException {
    checkOpen();
    ResultSet result = execution.result();
    if (result != null && !result.isClosed()) {
      return result.getMetaData();
    }
    return Errors.get(() -> session.describe(statement))
        .map(
            query -> new AvaticaResultSetMetaData(this, null, JdbcTypes.signature(query.columns())))
        .orElse(null);
  }

  /** A parameter whose type the query does not imply is described as text, which fits anywhere. */
  @Override
  protected AvaticaParameter getParameter(int index) throws SQLException {
    int position = position(index);
    return JdbcTypes.parameter(
        Errors.get(() -> session.describe(statement))
            .filter(query -> query.parameters().size() == getParameterCount())
            .map(query -> query.parameters().get(position))
            .orElse(Type.VARCHAR));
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
