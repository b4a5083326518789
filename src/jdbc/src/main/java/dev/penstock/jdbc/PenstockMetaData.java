package dev.penstock.jdbc;

import dev.penstock.engine.run.Activity;
import dev.penstock.jdbc.backend.ListedPages;
import dev.penstock.jdbc.backend.Pages;
import dev.penstock.jdbc.backend.Question;
import dev.penstock.jdbc.backend.Question.Topic;
import dev.penstock.sql.listing.Layout;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The session's listings, as results. */
final class PenstockMetaData extends DriverFeatures {
  private final PenstockConnection connection;

  PenstockMetaData(PenstockConnection connection) {
    super(connection);
    this.connection = connection;
  }

  private ResultSet list(Question question) throws SQLException {
    return result(activity -> connection.backend.list(question, activity));
  }

  private ResultSet list(Topic topic, @Nullable String... names) throws SQLException {
    return list(Question.of(topic, names));
  }

  private ResultSet none(Layout layout) throws SQLException {
    return result(activity -> new ListedPages(layout.empty()));
  }

  private ResultSet result(Function<Activity, Pages> listing) throws SQLException {
    BaseStatement statement =
        (BaseStatement)
            connection.createStatement(
                ResultSet.TYPE_SCROLL_INSENSITIVE, ResultSet.CONCUR_READ_ONLY);
    try {
      statement.closeOnCompletion();
      return statement.execution.list(listing);
    } catch (SQLException e) {
      statement.close();
      throw e;
    }
  }

  @Override
  public String getUserName() {
    return connection.backend.facts().user();
  }

  @Override
  public boolean isReadOnly() throws SQLException {
    return connection.isReadOnly() || !connection.backend.facts().takesChanges();
  }

  @Override
  public boolean usesLocalFiles() {
    return connection.backend.facts().usesLocalFiles();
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
    return list(Topic.CATALOGS);
  }

  @Override
  public ResultSet getSchemas() throws SQLException {
    return getSchemas(null, null);
  }

  @Override
  public ResultSet getSchemas(@Nullable String catalog, @Nullable String schema)
      throws SQLException {
    return list(Topic.SCHEMAS, catalog, schema);
  }

  @Override
  public ResultSet getTableTypes() throws SQLException {
    return list(Topic.TABLE_TYPES);
  }

  @Override
  public ResultSet getTables(
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String table,
      String @Nullable [] types)
      throws SQLException {
    return list(
        Question.of(Topic.TABLES, catalog, schema, table)
            .ofTypes(types == null ? null : Arrays.asList(types)));
  }

  @Override
  public ResultSet getColumns(
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String table,
      @Nullable String column)
      throws SQLException {
    return list(Topic.COLUMNS, catalog, schema, table, column);
  }

  @Override
  public ResultSet getTablePrivileges(
      @Nullable String catalog, @Nullable String schema, @Nullable String table)
      throws SQLException {
    return list(Topic.TABLE_PRIVILEGES, catalog, schema, table);
  }

  @Override
  public ResultSet getColumnPrivileges(
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String table,
      @Nullable String column)
      throws SQLException {
    return list(Topic.COLUMN_PRIVILEGES, catalog, schema, table, column);
  }

  @Override
  public ResultSet getPrimaryKeys(
      @Nullable String catalog, @Nullable String schema, @Nullable String table)
      throws SQLException {
    return list(Topic.PRIMARY_KEYS, catalog, schema, table);
  }

  @Override
  public ResultSet getIndexInfo(
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String table,
      boolean unique,
      boolean approximate)
      throws SQLException {
    return list(Question.of(Topic.INDEXES, catalog, schema, table).flagged(unique));
  }

  @Override
  public ResultSet getBestRowIdentifier(
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String table,
      int scope,
      boolean nullable)
      throws SQLException {
    return list(Question.of(Topic.ROW_IDENTIFIERS, catalog, schema, table).flagged(nullable));
  }

  @Override
  public ResultSet getImportedKeys(
      @Nullable String catalog, @Nullable String schema, @Nullable String table)
      throws SQLException {
    return list(Topic.IMPORTED_KEYS, catalog, schema, table);
  }

  @Override
  public ResultSet getExportedKeys(
      @Nullable String catalog, @Nullable String schema, @Nullable String table)
      throws SQLException {
    return list(Topic.EXPORTED_KEYS, catalog, schema, table);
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
        Topic.CROSS_REFERENCE, parentCatalog, parentSchema, parentTable, catalog, schema, table);
  }

  @Override
  public ResultSet getTypeInfo() throws SQLException {
    return list(Topic.TYPES);
  }

  @Override
  public ResultSet getFunctions(
      @Nullable String catalog, @Nullable String schema, @Nullable String function)
      throws SQLException {
    return list(Topic.FUNCTIONS, catalog, schema, function);
  }

  @Override
  public ResultSet getFunctionColumns(
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String function,
      @Nullable String column)
      throws SQLException {
    return list(Topic.FUNCTION_COLUMNS, catalog, schema, function, column);
  }

  @Override
  public ResultSet getProcedures(
      @Nullable String catalog, @Nullable String schema, @Nullable String procedure)
      throws SQLException {
    return list(Topic.PROCEDURES, catalog, schema, procedure);
  }

  @Override
  public ResultSet getProcedureColumns(
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String procedure,
      @Nullable String column)
      throws SQLException {
    return list(Topic.PROCEDURE_COLUMNS, catalog, schema, procedure, column);
  }

  @Override
  public ResultSet getVersionColumns(
      @Nullable String catalog, @Nullable String schema, @Nullable String table)
      throws SQLException {
    return none(Layout.ROW_IDENTIFIERS);
  }

  @Override
  public ResultSet getPseudoColumns(
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String table,
      @Nullable String column)
      throws SQLException {
    return none(Layout.PSEUDO_COLUMNS);
  }

  @Override
  public ResultSet getUDTs(
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String type,
      int @Nullable [] kinds)
      throws SQLException {
    return none(Layout.USER_TYPES);
  }

  @Override
  public ResultSet getSuperTypes(
      @Nullable String catalog, @Nullable String schema, @Nullable String type)
      throws SQLException {
    return none(Layout.SUPER_TYPES);
  }

  @Override
  public ResultSet getSuperTables(
      @Nullable String catalog, @Nullable String schema, @Nullable String table)
      throws SQLException {
    return none(Layout.SUPER_TABLES);
  }

  @Override
  public ResultSet getAttributes(
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String type,
      @Nullable String attribute)
      throws SQLException {
    return none(Layout.ATTRIBUTES);
  }

  @Override
  public ResultSet getClientInfoProperties() throws SQLException {
    return none(Layout.CLIENT_INFO);
  }
}
