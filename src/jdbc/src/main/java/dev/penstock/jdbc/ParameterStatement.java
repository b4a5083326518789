package dev.penstock.jdbc;

import dev.penstock.jdbc.backend.Backend;
import dev.penstock.jdbc.backend.SqlText;
import dev.penstock.sql.statement.KeyRequest;
import java.sql.ParameterMetaData;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.Optional;
import org.apache.calcite.avatica.AvaticaUtils;
import org.jspecify.annotations.Nullable;

/**
 * A prepared statement. It is planned for each run, with its values, so that they can be pushed
 * down.
 */
final class ParameterStatement extends ParameterSetters {
  private final Backend backend;
  private final SqlText text;
  private final int parameterCount;
  private final @Nullable KeyRequest wantedKeys;
  private Optional<Backend.Description> described = Optional.empty();

  ParameterStatement(
      PenstockConnection connection,
      int type,
      SqlText text,
      int parameterCount,
      @Nullable KeyRequest wantedKeys) {
    super(connection, type, parameterCount);
    this.wantedKeys = wantedKeys;
    this.backend = connection.backend;
    this.text = text;
    this.parameterCount = parameterCount;
  }

  @Override
  Backend.Command command(@Nullable String sql, @Nullable KeyRequest keys) throws SQLException {
    throw Errors.wrongCall(
        "a PreparedStatement takes no other SQL.",
        "Call the method without SQL, or use a Statement.");
  }

  private Backend.Command bound() throws SQLException {
    return new Backend.Command(text, values(), wantedKeys);
  }

  @Override
  public boolean execute() throws SQLException {
    return execution.run(this::bound, Backend.Expect.EITHER);
  }

  @Override
  public ResultSet executeQuery() throws SQLException {
    return query(this::bound);
  }

  @Override
  public int executeUpdate() throws SQLException {
    return AvaticaUtils.toSaturatedInt(executeLargeUpdate());
  }

  @Override
  public long executeLargeUpdate() throws SQLException {
    return update(this::bound);
  }

  @Override
  public void addBatch() throws SQLException {
    checkOpen();
    batch.add(bound());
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
    return Errors.get(() -> backend.describe(text))
        .filter(statement -> !statement.columns().isEmpty())
        .map(query -> new ResultColumns(JdbcTypes.signature(query.columns(), query.identities())))
        .orElse(null);
  }

  @Override
  public ParameterMetaData getParameterMetaData() throws SQLException {
    checkOpen();
    // Spring asks again for each NULL that it sets.
    if (parameterCount > 0 && described.isEmpty()) {
      described = Errors.get(() -> backend.describe(text));
    }
    return new ParameterTypes(JdbcTypes.parameterTypes(parameterCount, described));
  }
}
