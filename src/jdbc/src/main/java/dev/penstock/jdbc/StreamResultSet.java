package dev.penstock.jdbc;

import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.TimeZone;
import org.apache.calcite.avatica.AvaticaResultSet;
import org.apache.calcite.avatica.AvaticaResultSetMetaData;
import org.apache.calcite.avatica.AvaticaStatement;
import org.apache.calcite.avatica.Meta;
import org.jspecify.annotations.Nullable;

/** A result whose rows come from a running flow. */
final class StreamResultSet extends AvaticaResultSet {
  private final BufferCursor rows;
  private volatile boolean discarded;

  StreamResultSet(AvaticaStatement statement, BufferCursor rows) throws SQLException {
    this(statement, rows, JdbcTypes.signature(rows.columns()));
  }

  private StreamResultSet(AvaticaStatement statement, BufferCursor rows, Meta.Signature signature)
      throws SQLException {
    super(
        statement,
        null,
        signature,
        new AvaticaResultSetMetaData(statement, null, signature),
        TimeZone.getDefault(),
        null);
    this.rows = rows;
    execute2(rows, signature.columns);
  }

  /** Closes the result for a statement that goes on, so not as {@code closeOnCompletion} means. */
  void discard() {
    discarded = true;
    rows.close();
  }

  @Override
  public boolean isClosed() throws SQLException {
    return discarded || super.isClosed();
  }

  /** Warnings such as skipped rows are only known once the rows have been read. */
  @Override
  public @Nullable SQLWarning getWarnings() throws SQLException {
    return statement.getWarnings();
  }
}
