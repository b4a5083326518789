package dev.penstock.parser;

import java.util.List;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.SqlIdentifier;
import org.jspecify.annotations.Nullable;

/** One change to the shape of a table. */
public sealed interface Alteration {
  /** ADD: a column with any keys declared on it, or just a key. */
  record Add(List<Statement.ColumnSpec> columns, List<Statement.KeySpec> keys)
      implements Alteration {}

  /** DROP COLUMN. */
  record DropColumn(SqlIdentifier column) implements Alteration {}

  /** RENAME COLUMN. */
  record RenameColumn(SqlIdentifier column, SqlIdentifier newName) implements Alteration {}

  /** A new type, a new nullability, or both; what is null stays. */
  record Retype(SqlIdentifier column, @Nullable SqlDataTypeSpec type, @Nullable Boolean nullable)
      implements Alteration {}

  /** SET DEFAULT, or with null DROP DEFAULT. */
  record SetDefault(SqlIdentifier column, @Nullable String sql) implements Alteration {}

  /** CREATE INDEX. */
  record AddIndex(SqlIdentifier name, boolean unique, boolean ifAbsent, List<SqlIdentifier> columns)
      implements Alteration {}

  /** REFRESH, of a virtual table. */
  record Refresh() implements Alteration {}
}
