package dev.penstock.store;

import dev.penstock.api.Column;
import dev.penstock.api.Type;
import org.jspecify.annotations.Nullable;

/**
 * A column in the catalog.
 *
 * @param defaultSql the expression for a row that does not give it a value
 * @param identity whether such a row gets the next number instead
 */
public record ColumnDefinition(
    String name, Type type, @Nullable String defaultSql, boolean identity) {
  /** A column with no default. */
  public static ColumnDefinition of(Column column) {
    return new ColumnDefinition(column.name(), column.type(), null, false);
  }

  /** The same, as a column that is not yet in any flow. */
  public Column toColumn() {
    return new Column(Column.UNUSED, name, type);
  }
}
