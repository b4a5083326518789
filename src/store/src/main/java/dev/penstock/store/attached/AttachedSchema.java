package dev.penstock.store.attached;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.penstock.store.ColumnDefinition;
import dev.penstock.store.StoredTable;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What an attached database says of one schema, for browsing.
 *
 * @param name empty where the database has no schemas
 */
public record AttachedSchema(Link link, String name) {
  /** One column of a foreign key. A rule or deferrability is one of JDBC's numbers. */
  public record Reference(
      End parent, End child, int position, int onUpdate, int onDelete, int deferrability) {}

  /** The referring or the referred side of a foreign key. */
  public record End(String schema, String table, String column, @Nullable String keyName) {}

  private interface Question {
    ResultSet ask(DatabaseMetaData database, @Nullable String catalog, @Nullable String schema)
        throws SQLException;
  }

  private interface Reader<T> {
    Optional<T> read(ResultSet row, Line line) throws SQLException;
  }

  private record KeyColumn(String key, boolean unique, int position, @Nullable String column) {}

  /** The columns of a table of this kind, with the types that a query gives them. */
  public List<ColumnDefinition> columns(String table, String kind) {
    return link.look(on -> new Shapes(on).table(link, name, table, kind)).attachedColumns().stream()
        .map(AttachedColumn::definition)
        .toList();
  }

  /** The remarks of the tables that have one, by name. */
  public Map<String, String> tableRemarks() {
    return remarks(
        (database, catalog, schema) -> database.getTables(catalog, schema, "%", null),
        null,
        "TABLE_NAME");
  }

  /** The remarks of the columns that have one, by name. */
  public Map<String, String> columnRemarks(String table) {
    return remarks(
        (database, catalog, schema) -> database.getColumns(catalog, schema, table, "%"),
        table,
        "COLUMN_NAME");
  }

  private Map<String, String> remarks(Question question, @Nullable String table, String label) {
    Map<String, String> remarks = new HashMap<>();
    Reader<Map.Entry<String, String>> reader =
        (row, line) -> {
          boolean ours =
              new Shapes(line).isIn(name, row)
                  && (table == null || table.equals(row.getString("TABLE_NAME")));
          String subject = row.getString(label);
          String text = row.getString("REMARKS");
          return (ours && text != null && !text.isEmpty())
              ? Optional.of(Map.entry(subject, text))
              : Optional.empty();
        };
    rows(question, reader).forEach(remark -> remarks.put(remark.getKey(), remark.getValue()));
    return remarks;
  }

  /** The primary key, if there is one. Its name is empty if the database gives none. */
  public List<StoredTable.Index> primaryKey(String table) {
    return grouped(
        rows(
            (database, catalog, schema) -> database.getPrimaryKeys(catalog, schema, table),
            (row, line) ->
                Optional.of(
                    new KeyColumn(
                        requireNonNullElse(row.getString("PK_NAME"), ""),
                        true,
                        row.getInt("KEY_SEQ"),
                        row.getString("COLUMN_NAME")))),
        StoredTable.Index.Kind.PRIMARY);
  }

  /** The indexes. One that covers only some rows does not make them unique. */
  public List<StoredTable.Index> indexes(String table) {
    return grouped(
        rows(
            (database, catalog, schema) ->
                database.getIndexInfo(catalog, schema, table, false, true),
            (row, line) -> {
              String index = row.getString("INDEX_NAME");
              boolean unique =
                  !row.getBoolean("NON_UNIQUE") && row.getString("FILTER_CONDITION") == null;
              int position = row.getInt("ORDINAL_POSITION");
              String column = row.getString("COLUMN_NAME");
              return Optional.ofNullable(index)
                  .map(key -> new KeyColumn(key, unique, position, column));
            }),
        StoredTable.Index.Kind.UNIQUE);
  }

  /** Leaves out an index on an expression that the driver does not name. */
  private static List<StoredTable.Index> grouped(
      List<KeyColumn> columns, StoredTable.Index.Kind ifUnique) {
    return columns.stream()
        .sorted(Comparator.comparingInt(KeyColumn::position))
        .collect(Collectors.groupingBy(KeyColumn::key))
        .values()
        .stream()
        .filter(key -> key.stream().allMatch(part -> part.column() != null))
        .map(
            key ->
                new StoredTable.Index(
                    key.get(0).key(),
                    key.get(0).unique() ? ifUnique : StoredTable.Index.Kind.PLAIN,
                    key.stream().map(part -> requireNonNull(part.column())).toList()))
        .toList();
  }

  /** The foreign keys of a table. */
  public List<Reference> referencesFrom(String table) {
    return rows(
        (database, catalog, schema) -> database.getImportedKeys(catalog, schema, table),
        AttachedSchema::reference);
  }

  /** The foreign keys that refer to a table. */
  public List<Reference> referencesTo(String table) {
    return rows(
        (database, catalog, schema) -> database.getExportedKeys(catalog, schema, table),
        AttachedSchema::reference);
  }

  private static Optional<Reference> reference(ResultSet row, Line line) throws SQLException {
    return Optional.of(
        new Reference(
            end(row, "PK", line),
            end(row, "FK", line),
            row.getInt("KEY_SEQ"),
            row.getInt("UPDATE_RULE"),
            row.getInt("DELETE_RULE"),
            row.getInt("DEFERRABILITY")));
  }

  private static End end(ResultSet row, String side, Line line) throws SQLException {
    String schema =
        row.getString(side + (line.dialect.catalogsAreSchemas ? "TABLE_CAT" : "TABLE_SCHEM"));
    String key = row.getString(side + "_NAME");
    return new End(
        requireNonNullElse(schema, ""),
        row.getString(side + "TABLE_NAME"),
        row.getString(side + "COLUMN_NAME"),
        (key == null || key.isEmpty()) ? null : key);
  }

  private <T> List<T> rows(Question question, Reader<T> reader) {
    return link.look(
        on -> {
          Shapes shapes = new Shapes(on);
          List<T> found = new ArrayList<>();
          try (ResultSet rows =
              question.ask(
                  on.connection.getMetaData(), shapes.catalog(name), shapes.schemaOrNull(name))) {
            while (rows.next()) {
              reader.read(rows, on).ifPresent(found::add);
            }
          } catch (SQLFeatureNotSupportedException e) {
            // Such a driver has nothing to list.
          }
          return found;
        });
  }
}
