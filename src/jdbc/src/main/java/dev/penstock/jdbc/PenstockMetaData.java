package dev.penstock.jdbc;

import dev.penstock.engine.flow.FlowBuilder;
import dev.penstock.engine.relational.Values;
import dev.penstock.engine.run.Activity;
import dev.penstock.engine.run.ResultStream;
import dev.penstock.sql.listing.Layout;
import dev.penstock.sql.listing.Lister;
import dev.penstock.sql.listing.Listing;
import dev.penstock.sql.listing.NameFilter;
import dev.penstock.sql.listing.Search;
import dev.penstock.sql.listing.TypeFacts;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.function.Function;
import org.apache.calcite.avatica.AvaticaStatement;
import org.jspecify.annotations.Nullable;

/** The session's listings, as results. */
final class PenstockMetaData extends DriverFeatures {
  private final PenstockConnection connection;

  PenstockMetaData(PenstockConnection connection) {
    super(connection);
    this.connection = connection;
  }

  private ResultSet list(Function<Lister, Listing> request) throws SQLException {
    connection.checkOpen();
    Activity activity = new Activity();
    Listing listing = Errors.get(() -> connection.session.list(activity, request));
    AvaticaStatement statement = connection.createStatement();
    statement.closeOnCompletion();
    FlowBuilder flow = new FlowBuilder();
    ResultStream stream =
        Errors.get(
            () ->
                new ResultStream(
                    flow,
                    Values.add(flow, listing.columns(), listing.rows()),
                    connection.session.options().engine(),
                    activity));
    return new StreamResultSet(statement, new BufferCursor(stream, activity, 0, 0));
  }

  @Override
  public boolean isReadOnly() throws SQLException {
    return connection.isReadOnly();
  }

  @Override
  public boolean usesLocalFiles() {
    return connection.session.folder().isPresent();
  }

  @Override
  public <T> T unwrap(@Nullable Class<T> type) throws SQLException {
    return Requests.unwrap(this, type);
  }

  @Override
  public boolean isWrapperFor(@Nullable Class<?> type) {
    return Requests.wraps(this, type);
  }

  @Override
  public ResultSet getCatalogs() throws SQLException {
    return list(Lister::catalogs);
  }

  @Override
  public ResultSet getSchemas() throws SQLException {
    return getSchemas(null, null);
  }

  @Override
  public ResultSet getSchemas(@Nullable String catalog, @Nullable String schema)
      throws SQLException {
    return list(lister -> lister.schemas(Search.matching(catalog, schema, null)));
  }

  @Override
  public ResultSet getTableTypes() throws SQLException {
    return list(lister -> Lister.tableTypes());
  }

  @Override
  public ResultSet getTables(
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String table,
      String @Nullable [] types)
      throws SQLException {
    return list(
        lister ->
            lister.tables(
                Search.matching(catalog, schema, table),
                types == null ? null : Arrays.asList(types)));
  }

  @Override
  public ResultSet getColumns(
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String table,
      @Nullable String column)
      throws SQLException {
    return list(
        lister ->
            lister.columns(Search.matching(catalog, schema, table), NameFilter.pattern(column)));
  }

  @Override
  public ResultSet getTablePrivileges(
      @Nullable String catalog, @Nullable String schema, @Nullable String table)
      throws SQLException {
    return list(lister -> lister.tablePrivileges(Search.matching(catalog, schema, table)));
  }

  @Override
  public ResultSet getColumnPrivileges(
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String table,
      @Nullable String column)
      throws SQLException {
    return list(
        lister ->
            lister.columnPrivileges(
                Search.named(catalog, schema, table), NameFilter.pattern(column)));
  }

  @Override
  public ResultSet getPrimaryKeys(
      @Nullable String catalog, @Nullable String schema, @Nullable String table)
      throws SQLException {
    return list(lister -> lister.keys().primaryKeys(Search.named(catalog, schema, table)));
  }

  @Override
  public ResultSet getIndexInfo(
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String table,
      boolean unique,
      boolean approximate)
      throws SQLException {
    return list(lister -> lister.keys().indexes(Search.named(catalog, schema, table), unique));
  }

  @Override
  public ResultSet getBestRowIdentifier(
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String table,
      int scope,
      boolean nullable)
      throws SQLException {
    return list(
        lister -> lister.keys().rowIdentifiers(Search.named(catalog, schema, table), nullable));
  }

  @Override
  public ResultSet getImportedKeys(
      @Nullable String catalog, @Nullable String schema, @Nullable String table)
      throws SQLException {
    return list(lister -> lister.keys().importedKeys(Search.named(catalog, schema, table)));
  }

  @Override
  public ResultSet getExportedKeys(
      @Nullable String catalog, @Nullable String schema, @Nullable String table)
      throws SQLException {
    return list(lister -> lister.keys().exportedKeys(Search.named(catalog, schema, table)));
  }

  @Override
  public ResultSet getCrossReference(
      @Nullable String parentCatalog,
      @Nullable String parentSchema,
      @Nullable String parentTable,
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String table)
      throws SQLException {
    return list(
        lister ->
            lister
                .keys()
                .crossReference(
                    Search.named(parentCatalog, parentSchema, parentTable),
                    Search.named(catalog, schema, table)));
  }

  @Override
  public ResultSet getTypeInfo() throws SQLException {
    return list(lister -> TypeFacts.listing());
  }

  @Override
  public ResultSet getFunctions(
      @Nullable String catalog, @Nullable String schema, @Nullable String function)
      throws SQLException {
    return list(lister -> lister.routines().functions(Search.matching(catalog, schema, function)));
  }

  @Override
  public ResultSet getFunctionColumns(
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String function,
      @Nullable String column)
      throws SQLException {
    return list(
        lister ->
            lister
                .routines()
                .functionColumns(
                    Search.matching(catalog, schema, function), NameFilter.pattern(column)));
  }

  @Override
  public ResultSet getProcedures(
      @Nullable String catalog, @Nullable String schema, @Nullable String procedure)
      throws SQLException {
    return list(
        lister -> lister.routines().procedures(Search.matching(catalog, schema, procedure)));
  }

  @Override
  public ResultSet getProcedureColumns(
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String procedure,
      @Nullable String column)
      throws SQLException {
    return list(
        lister ->
            lister
                .routines()
                .procedureColumns(
                    Search.matching(catalog, schema, procedure), NameFilter.pattern(column)));
  }

  @Override
  public ResultSet getVersionColumns(
      @Nullable String catalog, @Nullable String schema, @Nullable String table)
      throws SQLException {
    return list(lister -> Layout.ROW_IDENTIFIERS.empty());
  }

  @Override
  public ResultSet getPseudoColumns(
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String table,
      @Nullable String column)
      throws SQLException {
    return list(lister -> Layout.PSEUDO_COLUMNS.empty());
  }

  @Override
  public ResultSet getUDTs(
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String type,
      int @Nullable [] kinds)
      throws SQLException {
    return list(lister -> Layout.USER_TYPES.empty());
  }

  @Override
  public ResultSet getSuperTypes(
      @Nullable String catalog, @Nullable String schema, @Nullable String type)
      throws SQLException {
    return list(lister -> Layout.SUPER_TYPES.empty());
  }

  @Override
  public ResultSet getSuperTables(
      @Nullable String catalog, @Nullable String schema, @Nullable String table)
      throws SQLException {
    return list(lister -> Layout.SUPER_TABLES.empty());
  }

  @Override
  public ResultSet getAttributes(
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String type,
      @Nullable String attribute)
      throws SQLException {
    return list(lister -> Layout.ATTRIBUTES.empty());
  }

  @Override
  public ResultSet getClientInfoProperties() throws SQLException {
    return list(lister -> Layout.CLIENT_INFO.empty());
  }
}
