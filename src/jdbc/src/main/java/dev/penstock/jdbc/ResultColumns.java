package dev.penstock.jdbc;

import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.List;
import org.apache.calcite.avatica.ColumnMetaData;
import org.apache.calcite.avatica.Meta;
import org.jspecify.annotations.Nullable;

/** The columns of a result. Avatica's own description throws unchecked for a wrong number. */
final class ResultColumns implements ResultSetMetaData {
  private final List<ColumnMetaData> columns;

  ResultColumns(Meta.Signature signature) {
    this.columns = signature.columns;
  }

  private ColumnMetaData column(int index) throws SQLException {
    return columns.get(Requests.position("column", index, columns.size()));
  }

  @Override
  public int getColumnCount() {
    return columns.size();
  }

  @Override
  public String getColumnLabel(int index) throws SQLException {
    return column(index).label;
  }

  @Override
  public String getColumnName(int index) throws SQLException {
    return column(index).columnName;
  }

  @Override
  public String getTableName(int index) throws SQLException {
    return column(index).tableName;
  }

  @Override
  public String getSchemaName(int index) throws SQLException {
    return column(index).schemaName;
  }

  @Override
  public String getCatalogName(int index) throws SQLException {
    return column(index).catalogName;
  }

  @Override
  public int getColumnType(int index) throws SQLException {
    return column(index).type.id;
  }

  @Override
  public String getColumnTypeName(int index) throws SQLException {
    return column(index).type.name;
  }

  @Override
  public String getColumnClassName(int index) throws SQLException {
    return column(index).columnClassName;
  }

  @Override
  public int getPrecision(int index) throws SQLException {
    return column(index).precision;
  }

  @Override
  public int getScale(int index) throws SQLException {
    return column(index).scale;
  }

  @Override
  public int getColumnDisplaySize(int index) throws SQLException {
    return column(index).displaySize;
  }

  @Override
  public int isNullable(int index) throws SQLException {
    return column(index).nullable;
  }

  @Override
  public boolean isSigned(int index) throws SQLException {
    return column(index).signed;
  }

  @Override
  public boolean isAutoIncrement(int index) throws SQLException {
    return column(index).autoIncrement;
  }

  @Override
  public boolean isCaseSensitive(int index) throws SQLException {
    return column(index).caseSensitive;
  }

  @Override
  public boolean isSearchable(int index) throws SQLException {
    return column(index).searchable;
  }

  @Override
  public boolean isCurrency(int index) throws SQLException {
    return column(index).currency;
  }

  @Override
  public boolean isReadOnly(int index) throws SQLException {
    return column(index).readOnly;
  }

  @Override
  public boolean isWritable(int index) throws SQLException {
    return column(index).writable;
  }

  @Override
  public boolean isDefinitelyWritable(int index) throws SQLException {
    return column(index).definitelyWritable;
  }

  @Override
  public <T> T unwrap(@Nullable Class<T> type) throws SQLException {
    return Requests.unwrap(this, type);
  }

  @Override
  public boolean isWrapperFor(@Nullable Class<?> type) {
    return Requests.wraps(this, type);
  }
}
