package dev.penstock.jdbc;

import dev.penstock.jdbc.backend.Backend;
import dev.penstock.sql.statement.KeyRequest;
import java.sql.SQLException;
import java.util.List;
import org.apache.calcite.avatica.Meta;
import org.jspecify.annotations.Nullable;

/**
 * A statement that is given its SQL each time: one statement, or several with semicolons between.
 */
final class PlainStatement extends BaseStatement {
  PlainStatement(PenstockConnection connection, Meta.@Nullable StatementHandle handle, int type) {
    super(connection, handle, type, /* poolable= */ false);
  }

  @Override
  Backend.Command command(@Nullable String sql, @Nullable KeyRequest keys) throws SQLException {
    return new Backend.Command(PenstockConnection.textOf(sql), List.of(), keys);
  }
}
