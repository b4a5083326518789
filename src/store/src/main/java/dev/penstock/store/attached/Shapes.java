package dev.penstock.store.attached;

import static java.util.Objects.requireNonNullElse;

import dev.penstock.api.guess.ColumnNames;
import dev.penstock.engine.Names;
import dev.penstock.store.ColumnDefinition;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Asks a database what schemas, tables and columns it has. */
final class Shapes {
  private final Line line;
  private final Dialect dialect;
  private final DatabaseMetaData database;

  Shapes(Line line) throws SQLException {
    this.line = line;
    this.dialect = line.dialect;
    this.database = line.connection.getMetaData();
  }

  String defaultSchema() throws SQLException {
    return requireNonNullElse(
        dialect.catalogsAreSchemas ? line.connection.getCatalog() : line.connection.getSchema(),
        "");
  }

  List<String> schemas() throws SQLException {
    List<String> names = new ArrayList<>();
    try (ResultSet rows =
        dialect.catalogsAreSchemas ? database.getCatalogs() : database.getSchemas()) {
      while (rows.next()) {
        names.add(rows.getString(1));
      }
    }
    return names.stream().distinct().toList();
  }

  /** The kind of each table of a schema that can be read, such as "table" or "view". */
  SortedMap<String, String> tables(String schema) throws SQLException {
    SortedMap<String, String> kinds = new TreeMap<>();
    try (ResultSet rows = database.getTables(catalog(schema), schemaOrNull(schema), "%", null)) {
      while (rows.next()) {
        String kind = Names.key(String.valueOf(rows.getString("TABLE_TYPE")));
        if (kind.matches(".*(table|view|synonym|alias)")
            && !(kind.startsWith("system") && schema.isEmpty())
            && isIn(schema, rows)) {
          kinds.put(rows.getString("TABLE_NAME"), kind.replace("base ", ""));
        }
      }
    }
    return kinds;
  }

  /** Names are patterns to the driver, in which an underscore matches anything. */
  boolean isIn(String schema, ResultSet row) throws SQLException {
    return schemaOrNull(schema) == null || schema.equals(row.getString("TABLE_SCHEM"));
  }

  @Nullable String catalog(String schema) throws SQLException {
    return dialect.catalogsAreSchemas ? schema : line.connection.getCatalog();
  }

  @Nullable String schemaOrNull(String schema) {
    return (dialect.catalogsAreSchemas || schema.isEmpty()) ? null : schema;
  }

  AttachedTable table(Link link, String schema, String table, String kind) throws SQLException {
    String sql = dialect.qualified(schema, table);
    // Some drivers allow only one result to be open.
    Map<String, String> defaults = defaults(schema, table);
    List<AttachedColumn> found;
    try (Statement query = line.plain();
        ResultSet none = query.executeQuery("SELECT * FROM " + sql + dialect.probe())) {
      found = columns(dialect, none.getMetaData(), defaults);
    }
    boolean isTable = kind.matches("(partitioned )?table");
    List<AttachedColumn> columns = new ArrayList<>();
    for (AttachedColumn column : found) {
      // A sample of a view could cost as much as all of it.
      boolean sampled = isTable && column.form() == AttachedColumn.Form.OPEN;
      columns.add(sampled ? dialect.fitted(line, sql, column) : column);
    }
    List<AttachedColumn> key = primaryKey(schema, table, columns);
    return new AttachedTable(
        link,
        schema,
        table,
        table,
        columns,
        (key.isEmpty() && isTable) ? dialect.rowAddress() : key,
        isTable && dialect.isPlain(line, schema, table));
  }

  private Map<String, String> defaults(String schema, String table) throws SQLException {
    Map<String, String> defaults = new HashMap<>();
    try (ResultSet rows = database.getColumns(catalog(schema), schemaOrNull(schema), table, "%")) {
      while (rows.next()) {
        boolean ours = isIn(schema, rows) && table.equals(rows.getString("TABLE_NAME"));
        String name = rows.getString("COLUMN_NAME");
        String value = rows.getString("COLUMN_DEF");
        if (ours && value != null && !value.equalsIgnoreCase("NULL")) {
          defaults.put(name, value);
        }
      }
    }
    return defaults;
  }

  private List<AttachedColumn> primaryKey(String schema, String table, List<AttachedColumn> columns)
      throws SQLException {
    Set<String> names = new HashSet<>();
    try (ResultSet rows = database.getPrimaryKeys(catalog(schema), schemaOrNull(schema), table)) {
      while (rows.next()) {
        names.add(dialect.quote(rows.getString("COLUMN_NAME")));
      }
    }
    return columns.stream().filter(column -> names.contains(column.sql())).toList();
  }

  /** The columns of native SQL. */
  List<AttachedColumn> ofQuery(String sql) throws SQLException {
    if (dialect.describesPrepared(sql)) {
      try (PreparedStatement query = line.prepare(sql)) {
        ResultSetMetaData shape = query.getMetaData();
        return shape == null ? List.of() : columns(dialect, shape, Map.of());
      }
    }
    String wrapped =
        "SELECT * FROM (" + sql.replaceFirst(";\\s*$", "") + "\n) AS q" + dialect.probe();
    try (Statement query = line.plain();
        ResultSet none = query.executeQuery(wrapped)) {
      return columns(dialect, none.getMetaData(), Map.of());
    }
  }

  private static List<AttachedColumn> columns(
      Dialect dialect, ResultSetMetaData shape, Map<String, String> defaults) throws SQLException {
    List<AttachedColumn> columns = new ArrayList<>();
    List<String> labels = new ArrayList<>();
    for (int column = 1; column <= shape.getColumnCount(); column++) {
      labels.add(requireNonNullElse(shape.getColumnLabel(column), ""));
    }
    List<String> names = ColumnNames.distinct(labels);
    for (int column = 1; column <= labels.size(); column++) {
      String label = labels.get(column - 1);
      String name = names.get(column - 1);
      Dialect.Mapping mapping =
          dialect.map(
              new Dialect.NativeType(
                  shape.getColumnType(column),
                  Names.key(String.valueOf(shape.getColumnTypeName(column))),
                  shape.getPrecision(column),
                  shape.getScale(column),
                  shape.isSigned(column)));
      boolean nullable = shape.isNullable(column) != ResultSetMetaData.columnNoNulls;
      ColumnDefinition.Numbering numbering =
          shape.isAutoIncrement(column) ? new ColumnDefinition.Numbering(1, 1, false) : null;
      columns.add(
          new AttachedColumn(
              new ColumnDefinition(
                  name, mapping.type().withNullable(nullable), defaults.get(label), numbering),
              dialect.quote(label),
              mapping.form()));
    }
    return columns;
  }
}
