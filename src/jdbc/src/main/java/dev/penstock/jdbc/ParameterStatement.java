package dev.penstock.jdbc;

import dev.penstock.api.Type;
import dev.penstock.parser.ParsedStatement;
import dev.penstock.sql.plan.Query;
import dev.penstock.sql.session.Session;
import java.sql.ParameterMetaData;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import org.apache.calcite.avatica.AvaticaUtils;
import org.jspecify.annotations.Nullable;

/**
 * A prepared statement. It is planned for each run, with its values, so that they can be pushed
 * down.
 */
final class ParameterStatement extends ParameterSetters {
  private final Session session;
  private final ParsedStatement statement;

  ParameterStatement(PenstockConnection connection, ParsedStatement statement) {
    super(connection, statement.parameterCount());
    this.session = connection.session;
    this.statement = statement;
  }

  @Override
  List<Execution.Step> steps(@Nullable String sql) throws SQLException {
    throw Errors.wrongCall(
        "a PreparedStatement takes no other SQL.",
        "Call the method without SQL, or use a Statement.");
  }

  private List<Execution.Step> bound() throws SQLException {
    return List.of(new Execution.Step(statement, values()));
  }

  @Override
  public boolean execute() throws SQLException {
    return execution.run(this::bound, Execution.Expect.EITHER);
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
    return Errors.get(() -> session.describe(statement))
        .map(query -> new ResultColumns(JdbcTypes.signature(query.columns())))
        .orElse(null);
  }

  /** A parameter whose type the query does not imply is described as text, which fits anywhere. */
  @Override
  public ParameterMetaData getParameterMetaData() throws SQLException {
    checkOpen();
    int count = statement.parameterCount();
    return new ParameterTypes(
        count == 0
            ? List.of()
            : Errors.get(() -> session.describe(statement))
                .map(Query::parameters)
                .filter(types -> types.size() == count)
                .orElse(Collections.nCopies(count, Type.VARCHAR)));
  }
}
