package dev.penstock.jdbc;

import dev.penstock.api.Type;
import dev.penstock.engine.expression.Constant;
import dev.penstock.engine.function.FunctionLibrary;
import dev.penstock.sql.StatementContext;
import dev.penstock.store.ColumnDefinition;
import dev.penstock.store.StoredTable;
import dev.penstock.store.TableDefinition;
import dev.penstock.store.View;
import dev.penstock.store.VirtualTable;
import java.sql.DatabaseMetaData;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The catalog as the rows that DatabaseMetaData specifies, in the order that it specifies. */
record CatalogRows(List<TableDefinition> all) {
  static final String TABLES =
      """
      TABLE_CAT TABLE_SCHEM TABLE_NAME TABLE_TYPE REMARKS TYPE_CAT TYPE_SCHEM TYPE_NAME
      SELF_REFERENCING_COL_NAME REF_GENERATION
      """;
  static final String COLUMNS =
      """
      TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME DATA_TYPE# TYPE_NAME COLUMN_SIZE# BUFFER_LENGTH#
      DECIMAL_DIGITS# NUM_PREC_RADIX# NULLABLE# REMARKS COLUMN_DEF SQL_DATA_TYPE# SQL_DATETIME_SUB#
      CHAR_OCTET_LENGTH# ORDINAL_POSITION# IS_NULLABLE SCOPE_CATALOG SCOPE_SCHEMA SCOPE_TABLE
      SOURCE_DATA_TYPE# IS_AUTOINCREMENT IS_GENERATEDCOLUMN
      """;
  static final String PRIMARY_KEYS =
      "TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME KEY_SEQ# PK_NAME";

  static List<@Nullable Object> row(@Nullable Object... values) {
    return Arrays.asList(values);
  }

  /** JDBC's patterns are LIKE with a backslash for its escape. Null matches everything. */
  static boolean matches(@Nullable String pattern, String name) {
    return pattern == null
        || Boolean.TRUE.equals(
            Constant.evaluate(
                    FunctionLibrary.standard()
                        .call("ilike", Constant.of(name), Constant.of(pattern), Constant.of("\\")))
                .value());
  }

  private static String typeOf(TableDefinition table) {
    return table instanceof View ? "VIEW" : "TABLE";
  }

  Stream<List<@Nullable Object>> tables(@Nullable String pattern, String @Nullable [] types) {
    return all.stream()
        .filter(
            table ->
                matches(pattern, table.name())
                    && (types == null
                        || Stream.of(types).anyMatch(typeOf(table)::equalsIgnoreCase)))
        .sorted(Comparator.comparing(CatalogRows::typeOf))
        .map(
            table ->
                row(
                    null,
                    StatementContext.MAIN,
                    table.name(),
                    typeOf(table),
                    remarks(table),
                    null,
                    null,
                    null,
                    null,
                    null));
  }

  private static @Nullable String remarks(TableDefinition table) {
    return table instanceof VirtualTable virtual
        ? "virtual table using " + virtual.component()
        : null;
  }

  Stream<List<@Nullable Object>> columns(
      @Nullable String tablePattern, @Nullable String columnPattern) {
    return all.stream()
        .filter(table -> matches(tablePattern, table.name()))
        .flatMap(
            table ->
                IntStream.range(0, table.columns().size())
                    .filter(
                        position -> matches(columnPattern, table.columns().get(position).name()))
                    .mapToObj(position -> column(table, position)));
  }

  private static List<@Nullable Object> column(TableDefinition table, int position) {
    ColumnDefinition column = table.columns().get(position);
    Type type = column.type();
    return row(
        null,
        StatementContext.MAIN,
        table.name(),
        column.name(),
        JdbcTypes.code(type.kind()),
        JdbcTypes.name(type),
        JdbcTypes.size(type),
        null,
        JdbcTypes.scale(type),
        type.isNumeric() ? 10 : null,
        type.nullable() ? DatabaseMetaData.columnNullable : DatabaseMetaData.columnNoNulls,
        null,
        column.defaultSql(),
        null,
        null,
        type.kind() == Type.Kind.VARCHAR
            ? Math.min(Integer.MAX_VALUE, 4L * JdbcTypes.size(type))
            : null,
        position + 1,
        type.nullable() ? "YES" : "NO",
        null,
        null,
        null,
        null,
        column.identity() ? "YES" : "NO",
        "NO");
  }

  Stream<List<@Nullable Object>> primaryKey(String tableName) {
    return all.stream()
        .flatMap(
            table ->
                table instanceof StoredTable stored && stored.name().equalsIgnoreCase(tableName)
                    ? Stream.of(stored)
                    : Stream.empty())
        .flatMap(
            table ->
                table.indexes().stream()
                    .filter(index -> index.kind() == StoredTable.Index.Kind.PRIMARY)
                    .flatMap(key -> keyColumns(table, key)));
  }

  private static Stream<List<@Nullable Object>> keyColumns(
      StoredTable table, StoredTable.Index key) {
    return key.columns().stream()
        .sorted()
        .map(
            name ->
                row(
                    null,
                    StatementContext.MAIN,
                    table.name(),
                    name,
                    key.columns().indexOf(name) + 1,
                    null));
  }
}
