package dev.penstock.sql.listing;

import dev.penstock.store.ColumnDefinition;
import dev.penstock.store.StoredTable;
import dev.penstock.store.attached.AttachedSchema;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A table or view. What is not at hand is fetched when it is asked for. */
interface ListedTable {
  String TABLE = "TABLE";
  String VIEW = "VIEW";
  String SYSTEM_TABLE = "SYSTEM TABLE";

  String TEMPORARY = "LOCAL TEMPORARY";

  TableName name();

  /** One of the types above. */
  String type();

  /** Whether statements can change its rows. */
  boolean takesChanges();

  @Nullable String remark();

  List<ColumnDefinition> columns();

  /** Gives the remark of a column by its name. */
  Function<String, Optional<String>> columnRemarks();

  Optional<StoredTable.Index> primaryKey();

  /** With the primary key's, where that has one. */
  List<StoredTable.Index> indexes();

  default List<AttachedSchema.Reference> referencesFrom() {
    return List.of();
  }

  default List<AttachedSchema.Reference> referencesTo() {
    return List.of();
  }
}
