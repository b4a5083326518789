package dev.penstock.store;

import java.util.List;

/**
 * The default catalog and schema: where a table's plain name is looked for.
 *
 * @param schema empty in a database that has none
 */
public record Home(String catalog, String schema) {
  public static final Home MAIN = new Home("main", "main");

  public boolean isAttached() {
    return !catalog.equals(MAIN.catalog);
  }

  /** The full name of a table here. */
  public List<String> nameOf(String table) {
    return schema.isEmpty() ? List.of(catalog, table) : List.of(catalog, schema, table);
  }
}
