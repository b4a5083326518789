package dev.penstock.jdbc;

import dev.penstock.api.Column;
import dev.penstock.api.Type;
import dev.penstock.engine.flow.FlowBuilder;
import dev.penstock.engine.relational.Values;
import dev.penstock.engine.run.Activity;
import dev.penstock.engine.run.ResultStream;
import dev.penstock.sql.StatementContext;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.calcite.avatica.AvaticaDatabaseMetaData;
import org.apache.calcite.avatica.AvaticaStatement;
import org.jspecify.annotations.Nullable;

/** What the driver says of itself, and the catalog. Browsing reads no log and fetches no feed. */
final class PenstockMetaData extends AvaticaDatabaseMetaData {
  private final PenstockConnection connection;

  PenstockMetaData(PenstockConnection connection) {
    super(connection);
    this.connection = connection;
  }

  /** A result with these columns, of which those that end in # hold integers. */
  private ResultSet result(String columnNames, Supplier<Stream<List<@Nullable Object>>> rows)
      throws SQLException {
    List<Column> columns =
        Stream.of(columnNames.strip().split("\\s+", -1))
            .map(
                name ->
                    new Column(
                        Column.UNUSED,
                        name.replace("#", ""),
                        name.endsWith("#") ? Type.INTEGER : Type.VARCHAR))
            .toList();
    AvaticaStatement statement = connection.createStatement();
    statement.closeOnCompletion();
    Activity activity = new Activity();
    FlowBuilder flow = new FlowBuilder();
    ResultStream stream =
        Errors.get(
            () ->
                new ResultStream(
                    flow,
                    Values.add(flow, columns, rows.get().toList()),
                    connection.session.options().engine(),
                    activity));
    return new StreamResultSet(statement, new BufferCursor(stream, activity, 0, 0));
  }

  private CatalogRows catalog(@Nullable String catalog, @Nullable String schemaPattern) {
    boolean isOurs =
        (catalog == null || catalog.isEmpty())
            && CatalogRows.matches(schemaPattern, StatementContext.MAIN);
    return new CatalogRows(isOurs ? connection.session.tables() : List.of());
  }

  @Override
  public ResultSet getTables(
      @Nullable String catalog,
      @Nullable String schemaPattern,
      @Nullable String tablePattern,
      String @Nullable [] types)
      throws SQLException {
    return result(
        CatalogRows.TABLES, () -> catalog(catalog, schemaPattern).tables(tablePattern, types));
  }

  @Override
  public ResultSet getColumns(
      @Nullable String catalog,
      @Nullable String schemaPattern,
      @Nullable String tablePattern,
      @Nullable String columnPattern)
      throws SQLException {
    return result(
        CatalogRows.COLUMNS,
        () -> catalog(catalog, schemaPattern).columns(tablePattern, columnPattern));
  }

  @Override
  public ResultSet getPrimaryKeys(@Nullable String catalog, @Nullable String schema, String table)
      throws SQLException {
    return result(CatalogRows.PRIMARY_KEYS, () -> catalog(catalog, schema).primaryKey(table));
  }

  @Override
  public ResultSet getSchemas(@Nullable String catalog, @Nullable String schemaPattern)
      throws SQLException {
    return result(
        "TABLE_SCHEM TABLE_CATALOG",
        () ->
            Stream.of(StatementContext.MAIN)
                .filter(name -> CatalogRows.matches(schemaPattern, name))
                .map(name -> CatalogRows.row(name, null)));
  }

  @Override
  public ResultSet getSchemas() throws SQLException {
    return getSchemas(null, null);
  }

  @Override
  public ResultSet getCatalogs() throws SQLException {
    return result("TABLE_CAT", Stream::empty);
  }

  @Override
  public ResultSet getTableTypes() throws SQLException {
    return result("TABLE_TYPE", () -> Stream.of(CatalogRows.row("TABLE"), CatalogRows.row("VIEW")));
  }

  @Override
  public boolean isReadOnly() throws SQLException {
    return connection.isReadOnly();
  }

  @Override
  public boolean nullsAreSortedLow() {
    return true;
  }

  @Override
  public boolean nullsAreSortedHigh() {
    return false;
  }

  @Override
  public boolean nullsAreSortedAtEnd() {
    return false;
  }

  @Override
  public boolean storesUpperCaseIdentifiers() {
    return false;
  }

  @Override
  public boolean storesMixedCaseIdentifiers() {
    return true;
  }

  @Override
  public boolean supportsMixedCaseIdentifiers() {
    return false;
  }

  @Override
  public boolean storesMixedCaseQuotedIdentifiers() {
    return true;
  }

  @Override
  public boolean supportsMixedCaseQuotedIdentifiers() {
    return false;
  }

  @Override
  public boolean supportsTransactions() {
    return true;
  }

  @Override
  public int getDefaultTransactionIsolation() {
    return Connection.TRANSACTION_READ_COMMITTED;
  }

  @Override
  public boolean supportsTransactionIsolationLevel(int level) {
    return level == Connection.TRANSACTION_READ_COMMITTED;
  }

  @Override
  public boolean supportsDataDefinitionAndDataManipulationTransactions() {
    return true;
  }
}
