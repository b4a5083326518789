package dev.penstock.store.attached;

import static java.util.stream.Collectors.joining;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Type;
import dev.penstock.store.ColumnDefinition;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.JDBCType;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.sql.Types;
import java.time.OffsetDateTime;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** How to speak to a database that is known only by what its driver says of it. */
class Dialect {
  static final int OPEN_SCALE = 18;
  private static final int MICROSECOND_DIGITS = 6;

  final String product;
  final boolean catalogsAreSchemas;
  final boolean hasSavepoints;
  private final boolean rollsBackDefinitions;
  private final boolean locksRows;
  private final String quote;

  /** Our type for one of the database's. */
  record Mapping(Type type, AttachedColumn.Form form) {}

  /** A column's type, as its driver gives it. The name is in lower case. */
  record NativeType(int code, String name, int precision, int scale, boolean signed) {}

  /**
   * How to bound waits for locks.
   *
   * @param address a query whose one value is the same for connections that can block each other
   * @param limit a statement with {@code %d} for the seconds
   */
  record LockWaits(String address, String limit, Predicate<SQLException> isTimeOut) {}

  Dialect(DatabaseMetaData database) throws SQLException {
    product = database.getDatabaseProductName();
    quote = database.getIdentifierQuoteString().strip();
    catalogsAreSchemas =
        !database.supportsSchemasInDataManipulation()
            && database.supportsCatalogsInDataManipulation();
    hasSavepoints = database.supportsSavepoints();
    rollsBackDefinitions =
        database.supportsDataDefinitionAndDataManipulationTransactions()
            && !database.dataDefinitionCausesTransactionCommit();
    locksRows = database.supportsSelectForUpdate();
  }

  /** The statements that start each connection. */
  List<String> settings() {
    return List.of();
  }

  String quote(String name) {
    if (quote.isEmpty() && !name.matches("\\w+")) {
      throw ErrorCode.NOT_SUPPORTED.error(
          product + " cannot quote the name " + PenstockException.quote(name) + ".",
          "Use only letters, digits and underscores.");
    }
    return quote.isEmpty() ? name : quote + name.replace(quote, quote + quote) + quote;
  }

  final String qualified(String schema, String table) {
    return (schema.isEmpty() ? "" : quote(schema) + ".") + quote(table);
  }

  String literal(String text) {
    return "'" + text.replace("'", "''") + "'";
  }

  /** Empty unless it is a server, which many processes can load at once, and has savepoints. */
  Optional<StagingSql> staging(Line line) throws SQLException {
    return hasSavepoints && isServer(line.connection.getMetaData())
        ? Optional.of(new StagingSql())
        : Optional.empty();
  }

  boolean isServer(DatabaseMetaData database) throws SQLException {
    return String.valueOf(database.getURL()).matches("(?s)[^/]*(//|@).*")
        && !database.usesLocalFiles();
  }

  /** Whether CREATE and DROP are part of a transaction, rather than ending it. */
  boolean rollsBackDefinitions() {
    return rollsBackDefinitions;
  }

  /** Whether one connection can read a table undisturbed while another writes to the database. */
  boolean readsSnapshots() {
    return false;
  }

  boolean hasMoreResults() {
    return true;
  }

  /** What follows a query's FROM when only its columns are wanted. */
  String probe() {
    return " WHERE 1 = 0";
  }

  /** Whether preparing this SQL is enough to learn its columns. */
  boolean describesPrepared(String sql) {
    return true;
  }

  /** The columns of native SQL, which is not run. */
  List<AttachedColumn> describe(Line line, String sql) throws SQLException {
    return new Shapes(line).ofQuery(sql);
  }

  /** Keeps the driver from taking braces for JDBC's escapes. */
  void sendAsWritten(Statement statement) throws SQLException {
    statement.setEscapeProcessing(false);
  }

  /** Begins a transaction that only reads, and is never committed. */
  void startReading(Line line) throws SQLException {
    line.connection.setAutoCommit(false);
  }

  /** Begins a transaction that writes. */
  void startWriting(Line line) throws SQLException {
    line.connection.setAutoCommit(false);
  }

  /** Whether a failure has ended the transaction, where going back to a savepoint would not say. */
  boolean lostTransaction(Line line) throws SQLException {
    return false;
  }

  /** Empty where the database ends a wait for a lock soon enough by itself. */
  Optional<LockWaits> lockWaits() {
    return Optional.empty();
  }

  /** Whether the driver holds as many rows as its fetch size, and lets that change on the way. */
  boolean fetchesInParts() {
    return true;
  }

  /** Asks that a result come a part at a time. The connection is not auto-committing. */
  void stream(Statement query) throws SQLException {
    query.setFetchSize(FetchSize.FIRST_ROWS);
  }

  /** Whether the driver would read the rest of a result in order to close it. */
  boolean drainsOnClose() {
    return false;
  }

  boolean cancel(Connection connection, List<Statement> statements) throws SQLException {
    for (Statement statement : statements) {
      if (!statement.isClosed()) {
        statement.cancel();
      }
    }
    return true;
  }

  /** A query that also keeps others from changing the rows that it reads. */
  String locking(String columns, String table, String where) {
    return "SELECT " + columns + " FROM " + table + where + (locksRows ? " FOR UPDATE" : "");
  }

  /** Whether a table's primary key finds one row, even halfway through a change. */
  boolean isKeyReliable(Line line, AttachedTable table) throws SQLException {
    return true;
  }

  /** The hidden columns that find a row of an ordinary table with no such key. */
  List<AttachedColumn> rowAddress() {
    return List.of();
  }

  /** What selects these columns with their exact values. */
  final String selectList(List<AttachedColumn> columns) {
    return columns.stream()
        .map(
            column ->
                column.form() == AttachedColumn.Form.RECAST ? recast(column.sql()) : column.sql())
        .collect(joining(", "));
  }

  /** How to select a column whose form is {@code RECAST}. */
  String recast(String column) {
    return column;
  }

  /** Whether the table is an ordinary one, given that the driver calls it a table. */
  boolean isPlain(Line line, String schema, String table) throws SQLException {
    return true;
  }

  /** Whether a failed load into the table can be undone. */
  boolean rollsBack(Line line, AttachedTable table) throws SQLException {
    return line.connection.getMetaData().supportsTransactions();
  }

  /** The same column with a type that suits its values, if its form is {@code OPEN}. */
  AttachedColumn fitted(Line line, String table, AttachedColumn column) throws SQLException {
    return column;
  }

  Mapping map(NativeType type) {
    return switch (type.code()) {
      case Types.BOOLEAN -> plain(Type.BOOLEAN);
      case Types.BIT -> type.precision() <= 1 ? plain(Type.BOOLEAN) : opaque(Type.VARCHAR);
      case Types.TINYINT -> plain(Type.of(type.signed() ? Type.Kind.TINYINT : Type.Kind.SMALLINT));
      case Types.SMALLINT -> plain(type.signed() ? Type.of(Type.Kind.SMALLINT) : Type.INTEGER);
      case Types.INTEGER -> plain(type.signed() ? Type.INTEGER : Type.BIGINT);
      case Types.BIGINT -> plain(type.signed() ? Type.BIGINT : Type.decimal(20, 0));
      // The point of a DECFLOAT moves, though its scale is given as 0.
      case Types.DECIMAL, Types.NUMERIC ->
          decimal(type.name().equals("decfloat") ? 0 : type.precision(), type.scale());
      case Types.REAL -> opaque(Type.of(Type.Kind.REAL));
      case Types.FLOAT, Types.DOUBLE -> opaque(Type.DOUBLE);
      case Types.CHAR, Types.NCHAR -> new Mapping(text(type), AttachedColumn.Form.PADDED);
      case Types.VARCHAR, Types.NVARCHAR -> plain(text(type));
      case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB ->
          opaque(type.name().equals("uuid") ? Type.VARCHAR : Type.of(Type.Kind.VARBINARY));
      case Types.DATE -> plain(Type.DATE);
      case Types.TIME -> opaque(Type.TIME);
      case Types.TIMESTAMP ->
          type.scale() > MICROSECOND_DIGITS
              ? new Mapping(Type.TIMESTAMP, AttachedColumn.Form.FINE)
              : plain(Type.TIMESTAMP);
      case Types.TIMESTAMP_WITH_TIMEZONE -> new Mapping(Type.TIMESTAMP, AttachedColumn.Form.ZONED);
      default -> opaque(Type.VARCHAR);
    };
  }

  static Mapping plain(Type type) {
    return new Mapping(type, AttachedColumn.Form.PLAIN);
  }

  static Mapping opaque(Type type) {
    return new Mapping(type, AttachedColumn.Form.OPAQUE);
  }

  /** Drivers give a huge length for text that has no limit. */
  private static Type text(NativeType type) {
    return (type.precision() > 0 && type.precision() < 1 << 16)
        ? Type.varchar(type.precision())
        : Type.VARCHAR;
  }

  private static Mapping decimal(int precision, int scale) {
    if (precision > 0 && precision <= Type.MAX_DECIMAL_DIGITS && scale >= 0 && scale <= precision) {
      return plain(Type.decimal(precision, scale));
    }
    int places = (precision > 0 && scale > 0) ? Math.min(scale, OPEN_SCALE) : OPEN_SCALE;
    return new Mapping(Type.decimal(Type.MAX_DECIMAL_DIGITS, places), AttachedColumn.Form.OPEN);
  }

  /** The database's type for a new column. Some limit the length of a key. */
  String typeName(Type type, boolean inKey) {
    return switch (type.kind()) {
      case TINYINT -> "SMALLINT";
      case DOUBLE -> "DOUBLE PRECISION";
      // Many count UTF-16 units, where we count characters.
      case VARCHAR -> Type.varchar(2 * type.precision()).toString();
      case TIMESTAMP -> "TIMESTAMP(6)";
      case TIME -> "TIME";
      default -> type.toString();
    };
  }

  /** What follows a type of text so that it tells case apart, if it would not anyway. */
  String exactCollation() {
    return "";
  }

  String identity(ColumnDefinition.Numbering numbering) {
    return " GENERATED "
        + (numbering.always() ? "ALWAYS" : "BY DEFAULT")
        + " AS IDENTITY (START WITH "
        + numbering.start()
        + " INCREMENT BY "
        + numbering.step()
        + ")";
  }

  String booleanLiteral(boolean value) {
    return value ? "TRUE" : "FALSE";
  }

  /** The time of an insert, for a column's default. */
  String now() {
    return "CURRENT_TIMESTAMP";
  }

  String insertOfDefaults(String table) {
    return "INSERT INTO " + table + " DEFAULT VALUES";
  }

  /** What lets an insert give the values of an identity column, or ends that. */
  Optional<String> identityInsert(String table, boolean on) {
    return Optional.empty();
  }

  /** Empties a table, in a way that can be rolled back. */
  String truncate(String table) {
    return "DELETE FROM " + table;
  }

  /** Gives the staged table its name. If that is taken, the old table goes. */
  List<String> publish(String schema, String staged, String name, boolean taken) {
    String aside = staged + "_old";
    if (!taken) {
      return List.of(rename(schema, staged, name));
    }
    return rollsBackDefinitions()
        ? List.of("DROP TABLE " + qualified(schema, name), rename(schema, staged, name))
        : List.of(
            rename(schema, name, aside),
            rename(schema, staged, name),
            "DROP TABLE " + qualified(schema, aside));
  }

  String rename(String schema, String table, String name) {
    return "ALTER TABLE " + qualified(schema, table) + " RENAME TO " + quote(name);
  }

  void bindText(PreparedStatement statement, int parameter, String text) throws SQLException {
    statement.setString(parameter, text);
  }

  void bindDecimal(PreparedStatement statement, int parameter, BigDecimal number)
      throws SQLException {
    statement.setBigDecimal(parameter, number);
  }

  void bindTime(PreparedStatement statement, int parameter, Temporal time) throws SQLException {
    statement.setObject(parameter, time);
  }

  void bindInstant(PreparedStatement statement, int parameter, OffsetDateTime time)
      throws SQLException {
    statement.setObject(parameter, time);
  }

  /** The columns that would silently replace characters, with those that they hold. */
  Map<String, Charset> narrowColumns(Line line, AttachedTable table) throws SQLException {
    return Map.of();
  }

  /** Whether the counts of a batch are those of its own statements. */
  boolean countsRows(Line line, AttachedTable table) throws SQLException {
    return true;
  }

  void bindNull(PreparedStatement statement, int parameter, Type type) throws SQLException {
    statement.setNull(parameter, JDBCType.valueOf(type.kind().name()).getVendorTypeNumber());
  }

  /** Reads a DATE or a TIMESTAMP with no zone. */
  <T extends Temporal> @Nullable T readTime(ResultSet result, int column, Class<T> kind)
      throws SQLException {
    return result.getObject(column, kind);
  }

  /** How the values of a new row are learned. */
  enum GeneratedKeys {
    /** By a RETURNING clause. */
    RETURNING,
    /** From the driver, for any column. */
    BY_NAME,
    /** From the driver, which gives the identity column whichever is asked for. */
    IDENTITY_ONLY
  }

  GeneratedKeys generatedKeys() {
    return GeneratedKeys.IDENTITY_ONLY;
  }

  /** The quickest way to insert rows. */
  Sink inserter(Line line, AttachedTable table, List<AttachedColumn> columns) throws SQLException {
    return BatchSink.inserting(line, table, columns, null);
  }

  /** Whether the failure is one row's, so that the others can go in without it. */
  boolean isRowFault(SQLException failure) {
    return String.valueOf(failure.getSQLState()).matches("(22|23|44)...");
  }

  void release(Connection connection, Savepoint savepoint) throws SQLException {
    try {
      connection.releaseSavepoint(savepoint);
    } catch (SQLFeatureNotSupportedException e) {
      // Then it goes at the commit.
    }
  }
}
