package dev.penstock.store.attached;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.ValueText;
import dev.penstock.store.ColumnDefinition;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.temporal.Temporal;
import org.jspecify.annotations.Nullable;

/** DuckDB. Its driver passes a date through the Julian calendar, so dates cross as text. */
final class DuckDbDialect extends Dialect {
  DuckDbDialect(DatabaseMetaData database) throws SQLException {
    super(database);
  }

  @Override
  boolean hasMoreResults() {
    return false;
  }

  @Override
  String identity(ColumnDefinition.Numbering numbering) {
    throw ErrorCode.NOT_SUPPORTED.error(
        "DuckDB has no identity columns.",
        "Make a sequence and the table with CALL execute_sql(...).");
  }

  @Override
  void bindTime(PreparedStatement statement, int parameter, Temporal time) throws SQLException {
    statement.setString(parameter, ValueText.of(time));
  }

  @Override
  <T extends Temporal> @Nullable T readTime(ResultSet result, int column, Class<T> kind)
      throws SQLException {
    if (kind != LocalDate.class) {
      return super.readTime(result, column, kind);
    }
    String text = result.getString(column);
    return text == null ? null : kind.cast(LocalDate.parse(text));
  }

  @Override
  GeneratedKeys generatedKeys() {
    return GeneratedKeys.RETURNING;
  }
}
