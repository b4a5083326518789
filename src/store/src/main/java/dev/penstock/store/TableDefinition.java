package dev.penstock.store;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.List;

/**
 * An entry of the catalog. The fields of these records are the stored format: do not rename them.
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonSubTypes({
  @JsonSubTypes.Type(value = StoredTable.class, name = "table"),
  @JsonSubTypes.Type(value = VirtualTable.class, name = "virtual table"),
  @JsonSubTypes.Type(value = View.class, name = "view")
})
public sealed interface TableDefinition permits StoredTable, VirtualTable, View {
  /** Its name, in the case that it was given. */
  String name();

  /** Its columns; for a view or a virtual table, as they were when it was made. */
  List<ColumnDefinition> columns();

  /** What messages call it. */
  default String kindName() {
    return this instanceof View ? "view" : "virtual table";
  }

  /** Whether it is the connection's own, and goes with it. */
  default boolean isTemporary() {
    return false;
  }
}
