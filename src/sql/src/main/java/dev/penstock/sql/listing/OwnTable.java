package dev.penstock.sql.listing;

import dev.penstock.engine.Names;
import dev.penstock.sql.StatementContext;
import dev.penstock.sql.plan.SystemTables;
import dev.penstock.store.ColumnDefinition;
import dev.penstock.store.Remarks;
import dev.penstock.store.RunTable;
import dev.penstock.store.StoredTable;
import dev.penstock.store.TableDefinition;
import dev.penstock.store.View;
import dev.penstock.store.VirtualTable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table of the workspace, as its catalog has it. Its source is never looked at. */
record OwnTable(
    TableName name,
    String type,
    boolean takesChanges,
    Remarks remarks,
    List<ColumnDefinition> columns,
    List<StoredTable.Index> indexes)
    implements ListedTable {
  /** The tables of sys that show what has been loaded and run. */
  static final List<OwnTable> HISTORY =
      Stream.concat(
              Stream.of(
                  system(
                      SystemTables.BOOKMARKS,
                      "The bookmarks of incremental loads.",
                      SystemTables.BOOKMARK_COLUMNS)),
              Stream.of(RunTable.values())
                  .map(table -> system(table.tableName(), table.remark(), table.columns())))
          .toList();

  static final OwnTable COMPONENTS =
      system(
          ComponentFacts.TABLE,
          "The components and functions that adapters give.",
          ComponentFacts.COLUMNS);

  private static OwnTable system(String name, String remark, List<ColumnDefinition> columns) {
    return new OwnTable(
        new TableName(StatementContext.MAIN, StatementContext.SYS, name),
        SYSTEM_TABLE,
        false,
        new Remarks(name, remark, Map.of()),
        columns,
        List.of());
  }

  static OwnTable of(TableDefinition table, Remarks remarks) {
    boolean temporary = table.isTemporary();
    return new OwnTable(
        new TableName(
            StatementContext.MAIN,
            temporary ? StatementContext.TEMP : StatementContext.MAIN,
            table.name()),
        table instanceof View ? VIEW : temporary ? TEMPORARY : TABLE,
        table instanceof StoredTable,
        (remarks.text() == null && table instanceof VirtualTable virtual)
            ? new Remarks(
                table.name(), "virtual table using " + virtual.component(), remarks.columns())
            : remarks,
        table.columns(),
        table instanceof StoredTable stored ? named(stored) : List.of());
  }

  /** Tools tell indexes apart by name, so keys get one, as in PostgreSQL. */
  private static List<StoredTable.Index> named(StoredTable table) {
    Set<String> taken = new HashSet<>();
    table.indexes().forEach(index -> taken.add(Names.key(index.name())));
    List<StoredTable.Index> named = new ArrayList<>();
    for (StoredTable.Index index : table.indexes()) {
      String stem =
          index.kind() == StoredTable.Index.Kind.PRIMARY
              ? table.name() + "_pkey"
              : table.name() + "_" + String.join("_", index.columns()) + "_key";
      String name = index.name();
      for (int tries = 0; name.isEmpty(); tries++) {
        String candidate = tries == 0 ? stem : stem + tries;
        name = taken.add(Names.key(candidate)) ? candidate : "";
      }
      named.add(new StoredTable.Index(name, index.kind(), index.columns()));
    }
    return named;
  }

  @Override
  public @Nullable String remark() {
    return remarks.text();
  }

  @Override
  public Function<String, Optional<String>> columnRemarks() {
    return column -> Optional.ofNullable(remarks.columns().get(Names.key(column)));
  }

  @Override
  public Optional<StoredTable.Index> primaryKey() {
    return indexes.stream()
        .filter(index -> index.kind() == StoredTable.Index.Kind.PRIMARY)
        .findFirst();
  }
}
