package dev.penstock.sql.listing;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.Type;
import dev.penstock.store.StoredTable;
import dev.penstock.store.attached.AttachedSchema;
import java.sql.DatabaseMetaData;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lists keys and indexes. Only attached databases have foreign keys. */
public final class KeyLister {
  private final Visible visible;

  KeyLister(Visible visible) {
    this.visible = visible;
  }

  public Listing primaryKeys(Search search) {
    return Layout.PRIMARY_KEYS.of(
        visible.rows(
            search, table -> table.primaryKey().stream().flatMap(key -> rows(table, key))));
  }

  public Listing indexes(Search search, boolean onlyUnique) {
    return Layout.INDEXES.of(
        visible.rows(
            search,
            table ->
                table.indexes().stream()
                    .filter(index -> isUnique(index) || !onlyUnique)
                    .flatMap(index -> rows(table, index))));
  }

  private static boolean isUnique(StoredTable.Index index) {
    return index.kind() != StoredTable.Index.Kind.PLAIN;
  }

  private static Stream<Row> rows(ListedTable table, StoredTable.Index index) {
    String name = index.name().isEmpty() ? null : index.name();
    return IntStream.range(0, index.columns().size())
        .mapToObj(
            position ->
                table
                    .name()
                    .row()
                    .with("COLUMN_NAME", index.columns().get(position))
                    .with("KEY_SEQ", position + 1)
                    .with("ORDINAL_POSITION", position + 1)
                    .with("PK_NAME", name)
                    .with("INDEX_NAME", name)
                    .with("NON_UNIQUE", !isUnique(index))
                    .with("TYPE", (int) DatabaseMetaData.tableIndexOther));
  }

  /** The columns of the primary key, or else of the shortest unique index that will do. */
  public Listing rowIdentifiers(Search search, boolean allowsNull) {
    return Layout.ROW_IDENTIFIERS.of(
        visible.rows(search, table -> rowIdentifier(table, allowsNull)));
  }

  private static Stream<Row> rowIdentifier(ListedTable table, boolean allowsNull) {
    Map<String, Type> usable = new HashMap<>();
    table.columns().stream()
        .filter(column -> allowsNull || !column.type().nullable())
        .forEach(column -> usable.put(column.name(), column.type()));
    Stream<StoredTable.Index> others =
        table.indexes().stream()
            .filter(KeyLister::isUnique)
            .sorted(Comparator.comparingInt(index -> index.columns().size()));
    return Stream.concat(table.primaryKey().stream(), others)
        .filter(key -> usable.keySet().containsAll(key.columns()))
        .limit(1)
        .flatMap(key -> key.columns().stream())
        .map(
            column ->
                new Row()
                    .typed(requireNonNull(usable.get(column)))
                    .with("COLUMN_NAME", column)
                    .with("SCOPE", DatabaseMetaData.bestRowSession)
                    .with("PSEUDO_COLUMN", DatabaseMetaData.bestRowNotPseudo));
  }

  public Listing importedKeys(Search children) {
    return Layout.IMPORTED_KEYS.of(
        visible.rows(children, table -> rows(table, table.referencesFrom())));
  }

  public Listing exportedKeys(Search parents) {
    return Layout.EXPORTED_KEYS.of(
        visible.rows(parents, table -> rows(table, table.referencesTo())));
  }

  public Listing crossReference(Search parents, Search children) {
    Set<TableName> wanted =
        visible.tables(parents).map(ListedTable::name).collect(Collectors.toSet());
    return Layout.EXPORTED_KEYS.of(
        visible.rows(
            children,
            table ->
                rows(
                    table,
                    table.referencesFrom().stream()
                        .filter(reference -> wanted.contains(nameOf(reference.parent(), table)))
                        .toList())));
  }

  private static TableName nameOf(AttachedSchema.End end, ListedTable neighbour) {
    return new TableName(neighbour.name().catalog(), end.schema(), end.table());
  }

  private Stream<Row> rows(ListedTable table, List<AttachedSchema.Reference> references) {
    return references.stream()
        .filter(
            reference ->
                visible.mayRead(nameOf(reference.parent(), table))
                    && visible.mayRead(nameOf(reference.child(), table)))
        .map(
            reference -> {
              Row row = nameOf(reference.parent(), table).into(new Row(), "PK");
              return nameOf(reference.child(), table)
                  .into(row, "FK")
                  .with("PKCOLUMN_NAME", reference.parent().column())
                  .with("FKCOLUMN_NAME", reference.child().column())
                  .with("KEY_SEQ", reference.position())
                  .with("UPDATE_RULE", reference.onUpdate())
                  .with("DELETE_RULE", reference.onDelete())
                  .with("FK_NAME", reference.child().keyName())
                  .with("PK_NAME", reference.parent().keyName())
                  .with("DEFERRABILITY", reference.deferrability());
            });
  }
}
