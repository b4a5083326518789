package dev.penstock.sql.listing;

import dev.penstock.store.ColumnDefinition;
import dev.penstock.store.StoredTable;
import dev.penstock.store.attached.AttachedSchema;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A table of an attached database.
 *
 * @param kind the database's own word for it
 * @param remarks of all the tables in its schema
 */
record ForeignTable(
    AttachedSchema schema, String table, String kind, Supplier<Map<String, String>> remarks)
    implements ListedTable {
  @Override
  public TableName name() {
    return new TableName(schema.link().name(), schema.name(), table);
  }

  @Override
  public String type() {
    if (kind.startsWith("system") || schema.name().equalsIgnoreCase("information_schema")) {
      return SYSTEM_TABLE;
    }
    return kind.endsWith("view") ? VIEW : TABLE;
  }

  @Override
  public boolean takesChanges() {
    return type().equals(TABLE);
  }

  @Override
  public @Nullable String remark() {
    return remarks.get().get(table);
  }

  @Override
  public List<ColumnDefinition> columns() {
    return schema.columns(table, kind);
  }

  @Override
  public Function<String, Optional<String>> columnRemarks() {
    Map<String, String> all = schema.columnRemarks(table);
    return column -> Optional.ofNullable(all.get(column));
  }

  @Override
  public Optional<StoredTable.Index> primaryKey() {
    return schema.primaryKey(table).stream().findFirst();
  }

  @Override
  public List<StoredTable.Index> indexes() {
    return schema.indexes(table);
  }

  @Override
  public List<AttachedSchema.Reference> referencesFrom() {
    return schema.referencesFrom(table);
  }

  @Override
  public List<AttachedSchema.Reference> referencesTo() {
    return schema.referencesTo(table);
  }
}
