package dev.penstock.jdbc;

import java.sql.SQLException;
import java.util.List;
import org.apache.calcite.avatica.Meta;
import org.jspecify.annotations.Nullable;

/**
 * A statement that is given its SQL each time: one statement, or several with semicolons between.
 */
final class PlainStatement extends BaseStatement {
  PlainStatement(PenstockConnection connection, Meta.@Nullable StatementHandle handle) {
    super(connection, handle, /* poolable= */ false);
  }

  @Override
  List<Execution.Step> steps(@Nullable String sql) throws SQLException {
    return PenstockConnection.parse(sql).stream()
        .map(statement -> new Execution.Step(statement, List.of()))
        .toList();
  }
}
