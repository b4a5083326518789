package dev.penstock.sql.listing;

import dev.penstock.engine.plugin.ComponentRegistry;
import dev.penstock.sql.StatementContext;
import dev.penstock.sql.VisibleCatalog;
import dev.penstock.store.ColumnDefinition;
import dev.penstock.store.Home;
import dev.penstock.store.attached.Attachment;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes the listings of one session. It fetches no feed and scans no log. */
public final class Lister {
  private final Visible visible;
  private final Home home;
  private final ComponentRegistry components;

  public Lister(VisibleCatalog catalog, Home home, ComponentRegistry components) {
    this.home = home;
    this.visible = new Visible(catalog);
    this.components = components;
  }

  /** The catalog that a question about tables means, if it names none. */
  public String catalogOr(@Nullable String named) {
    return named == null || named.isEmpty() ? home.catalog() : named;
  }

  /** The listings of keys and indexes. */
  public KeyLister keys() {
    return new KeyLister(visible);
  }

  /** The listings of functions and procedures. */
  public RoutineLister routines() {
    return new RoutineLister(visible, components);
  }

  public Listing catalogs() {
    return Layout.CATALOGS.of(
        Stream.concat(
                Stream.of(StatementContext.MAIN),
                visible.catalog().databases().stream().map(Attachment::name))
            .map(name -> new Row().with("TABLE_CAT", name)));
  }

  public Listing schemas(Search search) {
    Optional<String> database = search.database();
    return Layout.SCHEMAS.of(
        database.isEmpty()
            ? schemas(StatementContext.MAIN, visible.ownSchemas(), search)
            : visible.catalog().database(database.get()).stream()
                .flatMap(link -> schemas(link.name(), link.schemas(), search)));
  }

  private static Stream<Row> schemas(String catalog, List<String> names, Search search) {
    return search.schema().select(names).stream()
        .map(name -> new Row().with("TABLE_SCHEM", name).with("TABLE_CATALOG", catalog));
  }

  public static Listing tableTypes() {
    return Layout.TABLE_TYPES.of(
        Stream.of(
                ListedTable.TABLE,
                ListedTable.VIEW,
                ListedTable.SYSTEM_TABLE,
                ListedTable.TEMPORARY)
            .map(type -> new Row().with("TABLE_TYPE", type)));
  }

  /** The tables of these types, or with null of any. */
  public Listing tables(Search search, @Nullable List<String> types) {
    return Layout.TABLES.of(
        visible
            .tables(search)
            .filter(
                table -> types == null || types.stream().anyMatch(table.type()::equalsIgnoreCase))
            .map(
                table ->
                    table
                        .name()
                        .row()
                        .with("TABLE_TYPE", table.type())
                        .with("REMARKS", table.remark())));
  }

  public Listing columns(Search search, NameFilter names) {
    return Layout.COLUMNS.of(visible.rows(search, table -> columns(table, names)));
  }

  private static Stream<Row> columns(ListedTable table, NameFilter names) {
    List<ColumnDefinition> columns = table.columns();
    Function<String, Optional<String>> remarks = table.columnRemarks();
    return IntStream.range(0, columns.size())
        .filter(position -> names.takes(columns.get(position).name()))
        .mapToObj(
            position -> {
              ColumnDefinition column = columns.get(position);
              return table
                  .name()
                  .row()
                  .typed(column.type())
                  .with("COLUMN_NAME", column.name())
                  .with("REMARKS", remarks.apply(column.name()).orElse(null))
                  .with("COLUMN_DEF", column.defaultSql())
                  .with("ORDINAL_POSITION", position + 1)
                  .with("IS_AUTOINCREMENT", Row.yesOrNo(column.identity()))
                  // Another database may compute a column, which JDBC's empty text leaves open.
                  .with("IS_GENERATEDCOLUMN", table instanceof OwnTable ? "NO" : "");
            });
  }

  public Listing tablePrivileges(Search search) {
    return Layout.TABLE_PRIVILEGES.of(
        visible.rows(search, table -> privileges(table, "DELETE", "INSERT", "UPDATE")));
  }

  public Listing columnPrivileges(Search search, NameFilter names) {
    return Layout.COLUMN_PRIVILEGES.of(
        visible.rows(
            search,
            table ->
                table.columns().stream()
                    .map(ColumnDefinition::name)
                    .filter(names::takes)
                    .flatMap(
                        column ->
                            privileges(table, "INSERT", "UPDATE")
                                .map(row -> row.with("COLUMN_NAME", column)))));
  }

  private Stream<Row> privileges(ListedTable table, String... changes) {
    boolean mayChange = visible.mayChange(table);
    return Stream.concat(Stream.of("SELECT"), mayChange ? Stream.of(changes) : Stream.empty())
        .map(
            privilege ->
                table
                    .name()
                    .row()
                    .with("GRANTEE", "PUBLIC")
                    .with("PRIVILEGE", privilege)
                    .with("IS_GRANTABLE", "NO"));
  }
}
