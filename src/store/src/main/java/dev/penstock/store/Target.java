package dev.penstock.store;

import java.util.List;
import java.util.Optional;

/** A table whose rows can be changed: one of the workspace, or of an attached database. */
public interface Target {
  String name();

  /** Its columns, with the types that values are converted to on their way in. */
  List<ColumnDefinition> columns();

  /** The column of this name, in any case. */
  default Optional<ColumnDefinition> column(String columnName) {
    return columns().stream()
        .filter(column -> column.name().equalsIgnoreCase(columnName))
        .findFirst();
  }

  /** See {@link TableDefinition#isTemporary}. */
  default boolean isTemporary() {
    return false;
  }
}
