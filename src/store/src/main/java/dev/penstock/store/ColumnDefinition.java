package dev.penstock.store;

import dev.penstock.api.Column;
import dev.penstock.api.Type;
import org.jspecify.annotations.Nullable;

/**
 * A column in the catalog.
 *
 * @param defaultSql the expression for a row that does not give it a value
 * @param numbering for an identity column, how such rows are numbered instead
 */
public record ColumnDefinition(
    String name, Type type, @Nullable String defaultSql, @Nullable Numbering numbering) {
  /**
   * How an identity column counts.
   *
   * @param always whether a statement may not give the numbers itself
   */
  public record Numbering(long start, long step, boolean always) {}

  /** A column with no default. */
  public static ColumnDefinition of(Column column) {
    return new ColumnDefinition(column.name(), column.type(), null, null);
  }

  public boolean identity() {
    return numbering != null;
  }

  /** The same, as a column that is not yet in any flow. */
  public Column toColumn() {
    return new Column(Column.UNUSED, name, type);
  }
}
