package dev.penstock.sql.listing;

import dev.penstock.sql.StatementContext;

/**
 * A table's place.
 *
 * @param schema empty where its database has none
 */
record TableName(String catalog, String schema, String table) {
  @Override
  public String toString() {
    if (catalog.equals(StatementContext.MAIN)) {
      return schema.equals(StatementContext.MAIN) ? table : schema + "." + table;
    }
    return catalog + "." + (schema.isEmpty() ? "" : schema + ".") + table;
  }

  Row row() {
    return into(new Row(), "");
  }

  Row into(Row row, String prefix) {
    return row.with(prefix + "TABLE_CAT", catalog)
        .with(prefix + "TABLE_SCHEM", schema.isEmpty() ? null : schema)
        .with(prefix + "TABLE_NAME", table);
  }
}
