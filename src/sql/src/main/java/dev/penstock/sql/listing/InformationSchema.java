package dev.penstock.sql.listing;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.Column;
import dev.penstock.api.Type;
import dev.penstock.sql.StatementContext;
import dev.penstock.sql.VisibleCatalog;
import dev.penstock.store.ColumnDefinition;
import dev.penstock.store.Remarks;
import dev.penstock.store.StoredTable;
import dev.penstock.store.View;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The standard's views of the workspace's catalog. No source and no database is looked at. */
public final class InformationSchema {
  private static final Set<String> NUMBERS =
      Set.of(
          "ordinal_position",
          "character_maximum_length",
          "numeric_precision",
          "numeric_scale",
          "datetime_precision");
  private static final String TABLE = "table_catalog table_schema table_name ";
  private static final String CONSTRAINT =
      "constraint_catalog constraint_schema constraint_name " + TABLE;
  private static final Map<String, String> COLUMNS =
      Map.of(
          "schemata", "catalog_name schema_name",
          "tables", TABLE + "table_type is_insertable_into remarks",
          "columns",
              TABLE
                  + "column_name ordinal_position column_default is_nullable data_type"
                  + " character_maximum_length numeric_precision numeric_scale datetime_precision"
                  + " is_identity remarks",
          "views", TABLE + "view_definition is_updatable",
          "table_constraints", CONSTRAINT + "constraint_type",
          "key_column_usage", CONSTRAINT + "column_name ordinal_position");

  private final Visible visible;

  public InformationSchema(VisibleCatalog catalog) {
    this.visible = new Visible(catalog);
  }

  /** The names of its tables. */
  public static Set<String> names() {
    return COLUMNS.keySet();
  }

  /** Its tables, as listings show them. */
  static Stream<OwnTable> listed() {
    return names().stream()
        .sorted()
        .map(
            name ->
                new OwnTable(
                    new TableName(StatementContext.MAIN, StatementContext.INFORMATION, name),
                    ListedTable.SYSTEM_TABLE,
                    false,
                    Remarks.none(name),
                    definitions(name),
                    List.of()));
  }

  private static List<ColumnDefinition> definitions(String name) {
    return Stream.of(requireNonNull(COLUMNS.get(name)).split(" ", -1))
        .map(
            column ->
                new ColumnDefinition(
                    column, NUMBERS.contains(column) ? Type.INTEGER : Type.VARCHAR, null, null))
        .toList();
  }

  /** The table of one of those names. */
  public Listing table(String name) {
    List<Column> columns =
        definitions(name).stream()
            .map(column -> new Column(Column.UNUSED, column.name(), column.type()))
            .toList();
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (Row row : rows(name).toList()) {
      List<@Nullable Object> values = new ArrayList<>();
      columns.forEach(column -> values.add(row.get(column.name())));
      rows.add(values);
    }
    return new Listing(columns, rows);
  }

  private Stream<Row> rows(String name) {
    return switch (name) {
      case "schemata" ->
          visible.ownSchemas().stream()
              .map(
                  schema ->
                      new Row()
                          .with("catalog_name", StatementContext.MAIN)
                          .with("schema_name", schema));
      case "tables" -> tables().map(this::table);
      case "columns" -> tables().flatMap(InformationSchema::columns);
      case "views" ->
          visible.catalog().tables().stream()
              .filter(View.class::isInstance)
              .map(view -> view((View) view));
      case "table_constraints" ->
          tables().flatMap(table -> keys(table).map(key -> constraint(table, key)));
      default -> tables().flatMap(table -> keys(table).flatMap(key -> keyColumns(table, key)));
    };
  }

  private Stream<ListedTable> tables() {
    return visible.tables(Search.named(null, null, null));
  }

  private static Row of(TableName table) {
    return new Row()
        .with("table_catalog", table.catalog())
        .with("table_schema", table.schema())
        .with("table_name", table.table());
  }

  private Row table(ListedTable table) {
    return of(table.name())
        .with("table_type", table.type().equals(ListedTable.TABLE) ? "BASE TABLE" : table.type())
        .with("is_insertable_into", Row.yesOrNo(visible.mayChange(table)))
        .with("remarks", table.remark());
  }

  private static Stream<Row> columns(ListedTable table) {
    return IntStream.range(0, table.columns().size())
        .mapToObj(at -> column(table, table.columns().get(at)).with("ordinal_position", at + 1));
  }

  private static Row column(ListedTable table, ColumnDefinition column) {
    Type type = column.type();
    Integer scale = TypeFacts.hasScale(type) ? TypeFacts.scale(type) : null;
    boolean hasLength = type.kind() == Type.Kind.VARCHAR || type.kind() == Type.Kind.VARBINARY;
    return of(table.name())
        .with("column_name", column.name())
        .with("column_default", column.defaultSql())
        .with("is_nullable", Row.yesOrNo(type.nullable()))
        .with("data_type", TypeFacts.name(type))
        .with(
            "character_maximum_length", hasLength && type.precision() > 0 ? type.precision() : null)
        .with("numeric_precision", type.isNumeric() ? TypeFacts.size(type) : null)
        .with(type.isNumeric() ? "numeric_scale" : "datetime_precision", scale)
        .with("is_identity", Row.yesOrNo(column.identity()))
        .with("remarks", table.columnRemarks().apply(column.name()).orElse(null));
  }

  private Row view(View view) {
    boolean shown = visible.permissions().covers(view.maker());
    return of(new TableName(StatementContext.MAIN, StatementContext.MAIN, view.name()))
        .with("view_definition", shown ? view.sql() : null)
        .with("is_updatable", "NO");
  }

  private static Stream<StoredTable.Index> keys(ListedTable table) {
    return table.indexes().stream().filter(index -> index.kind() != StoredTable.Index.Kind.PLAIN);
  }

  private static Row constraint(ListedTable table, StoredTable.Index key) {
    return of(table.name())
        .with("constraint_catalog", table.name().catalog())
        .with("constraint_schema", table.name().schema())
        .with("constraint_name", key.name())
        .with(
            "constraint_type",
            key.kind() == StoredTable.Index.Kind.PRIMARY ? "PRIMARY KEY" : "UNIQUE");
  }

  private static Stream<Row> keyColumns(ListedTable table, StoredTable.Index key) {
    return IntStream.range(0, key.columns().size())
        .mapToObj(
            at ->
                constraint(table, key)
                    .with("column_name", key.columns().get(at))
                    .with("ordinal_position", at + 1));
  }
}
