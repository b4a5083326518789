package dev.penstock.store.attached;

import dev.penstock.api.Type;
import dev.penstock.store.ColumnDefinition;
import java.nio.charset.Charset;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Microsoft SQL Server. */
final class SqlServerDialect extends Dialect {
  private static final int DATETIMEOFFSET = -155;
  private static final int LONGEST_NVARCHAR = 4000;
  private static final int LONGEST_KEY = 450;
  private static final int LOCK_TIME_OUT = 1222;
  private static final int FIRST_GREGORIAN_YEAR = 1582;
  // Overflow, failed conversions, and text or a key that is too long. The driver gives them no
  // standard SQLState.
  private static final Set<Integer> ROW_FAULTS =
      Set.of(220, 232, 241, 242, 1946, 2628, 8114, 8115, 8152, 8169);

  SqlServerDialect(DatabaseMetaData database) throws SQLException {
    super(database);
  }

  /** A server's "user options" can hide counts, and have any error end the transaction. */
  @Override
  List<String> settings() {
    return List.of("SET NOCOUNT OFF; SET XACT_ABORT OFF; SET ANSI_WARNINGS ON");
  }

  /** A savepoint has the driver begin the transaction now, so that its end can be noticed. */
  @Override
  void startWriting(Line line) throws SQLException {
    super.startWriting(line);
    line.connection.setSavepoint();
  }

  /**
   * An error in a trigger, a deadlock and some conversions undo the whole transaction. The driver
   * then skips a rollback to a savepoint, and the next statement begins a new transaction.
   */
  @Override
  boolean lostTransaction(Line line) throws SQLException {
    return line.valueOf("SELECT @@TRANCOUNT").equals("0");
  }

  @Override
  Optional<LockWaits> lockWaits() {
    return Optional.of(
        new LockWaits(
            "SELECT CONCAT(@@SERVERNAME, ' ', DB_NAME())",
            "SET LOCK_TIMEOUT %d000",
            failure -> failure.getErrorCode() == LOCK_TIME_OUT));
  }

  /**
   * The driver puts SET FMTONLY ON before the SQL, with no semicolon for a WITH. An error leaves it
   * on, and no later statement would do anything.
   */
  @Override
  List<AttachedColumn> describe(Line line, String sql) throws SQLException {
    try {
      return super.describe(line, ";" + sql);
    } finally {
      line.execute("SET FMTONLY OFF");
    }
  }

  /** The driver reads each row from the socket as it is asked for. */
  @Override
  boolean fetchesInParts() {
    return false;
  }

  @Override
  void stream(Statement query) {}

  @Override
  String quote(String name) {
    return "[" + name.replace("]", "]]") + "]";
  }

  @Override
  String literal(String text) {
    return "N" + super.literal(text);
  }

  @Override
  boolean drainsOnClose() {
    return true;
  }

  @Override
  String locking(String columns, String table, String where) {
    return "SELECT " + columns + " FROM " + table + " WITH (UPDLOCK)" + where;
  }

  @Override
  Mapping map(NativeType type) {
    if (type.code() == DATETIMEOFFSET) {
      return new Mapping(Type.TIMESTAMP, AttachedColumn.Form.ZONED);
    }
    return switch (type.name()) {
      case "tinyint" -> plain(Type.of(Type.Kind.SMALLINT));
      case "money" -> plain(Type.decimal(19, 4));
      case "smallmoney" -> plain(Type.decimal(10, 4));
      case "datetime" -> new Mapping(Type.TIMESTAMP, AttachedColumn.Form.TICKS);
      case "geometry", "geography" -> opaque(Type.of(Type.Kind.VARBINARY));
      case "uniqueidentifier" -> opaque(Type.VARCHAR);
      default -> super.map(type);
    };
  }

  /** NVARCHAR counts a character outside the basic plane as two. */
  @Override
  String typeName(Type type, boolean inKey) {
    long units = 2L * type.precision();
    int most = inKey ? LONGEST_KEY : LONGEST_NVARCHAR;
    String size =
        (units > 0 && units <= most) ? "(" + units + ")" : inKey ? "(" + most + ")" : "(MAX)";
    return switch (type.kind()) {
      case BOOLEAN -> "BIT";
      case VARCHAR -> "NVARCHAR" + size;
      case VARBINARY -> "VARBINARY" + size;
      case TIME -> "TIME(6)";
      case TIMESTAMP -> "DATETIME2(6)";
      default -> super.typeName(type, inKey);
    };
  }

  @Override
  String exactCollation() {
    return " COLLATE Latin1_General_100_BIN2";
  }

  @Override
  String identity(ColumnDefinition.Numbering numbering) {
    return " IDENTITY(" + numbering.start() + ", " + numbering.step() + ")";
  }

  @Override
  String booleanLiteral(boolean value) {
    return value ? "1" : "0";
  }

  @Override
  String now() {
    return "SYSUTCDATETIME()";
  }

  @Override
  Optional<String> identityInsert(String table, boolean on) {
    return Optional.of("SET IDENTITY_INSERT " + table + (on ? " ON" : " OFF"));
  }

  @Override
  String truncate(String table) {
    return "TRUNCATE TABLE " + table;
  }

  @Override
  String rename(String schema, String table, String name) {
    return "EXEC sp_rename " + literal(qualified(schema, table)) + ", " + literal(name);
  }

  /**
   * ISO text reads the same under every language setting, and passes through no calendar. The
   * driver's lacks ten days of 1582. Other timestamps go typed, since a datetime takes no text with
   * microseconds.
   */
  @Override
  void bindTime(PreparedStatement statement, int parameter, Temporal time) throws SQLException {
    if (time instanceof LocalDate) {
      statement.setString(parameter, DateTimeFormatter.BASIC_ISO_DATE.format(time));
    } else if (time instanceof LocalDateTime old && old.getYear() == FIRST_GREGORIAN_YEAR) {
      statement.setString(parameter, DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(old));
    } else {
      super.bindTime(statement, parameter, time);
    }
  }

  /** The driver would send the Julian date of an instant before 1582. */
  @Override
  void bindInstant(PreparedStatement statement, int parameter, OffsetDateTime time)
      throws SQLException {
    statement.setString(parameter, DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(time));
  }

  @Override
  Map<String, Charset> narrowColumns(Line line, AttachedTable table) throws SQLException {
    return CodePages.of(line, table);
  }

  /** In a batch the driver gives the first count that it meets, which may be a trigger's. */
  @Override
  boolean countsRows(Line line, AttachedTable table) throws SQLException {
    String id = "OBJECT_ID(" + literal(table.sql(this)) + ")";
    return line.valueOf("SELECT COUNT(*) FROM sys.triggers WHERE parent_id = " + id).equals("0");
  }

  @Override
  boolean isRowFault(SQLException failure) {
    return super.isRowFault(failure) || ROW_FAULTS.contains(failure.getErrorCode());
  }

  /** It has no such statement. */
  @Override
  void release(Connection connection, Savepoint savepoint) {}

  @Override
  Optional<StagingSql> staging(Line line) {
    return Optional.of(new StagingSql.SqlServer());
  }
}
