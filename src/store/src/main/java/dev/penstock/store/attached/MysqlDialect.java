package dev.penstock.store.attached;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.Type;
import dev.penstock.api.ValueText;
import dev.penstock.store.ColumnDefinition;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.Temporal;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** MariaDB and MySQL. */
final class MysqlDialect extends Dialect {
  private static final int LONGEST_VARCHAR = 255;
  private static final int LONGEST_KEY = 768;
  private static final int LOCK_TIME_OUT = 1205;
  // Cut short, no default, a value of the wrong kind, a failed check, and a trigger's refusal.
  private static final Set<Integer> ROW_FAULTS = Set.of(1265, 1364, 1366, 3819, 1644);

  private final boolean oracleDriver;

  MysqlDialect(DatabaseMetaData database) throws SQLException {
    super(database);
    oracleDriver = database.getDriverName().startsWith("MySQL");
  }

  /**
   * Without a strict mode the server cuts values down to fit. It would also hang up on a reader
   * that waits a minute for a slow destination.
   */
  @Override
  List<String> settings() {
    return List.of(
        "SET time_zone = '+00:00', net_write_timeout = 86400,"
            + " sql_mode = concat_ws(',', nullif(@@sql_mode, ''), 'STRICT_ALL_TABLES')");
  }

  /** Whether a backslash escapes depends on the server's mode. */
  @Override
  String literal(String text) {
    return "(_utf8mb4 X'" + HexFormat.of().formatHex(text.getBytes(UTF_8)) + "')";
  }

  @Override
  boolean readsSnapshots() {
    return true;
  }

  @Override
  void startReading(Line line) throws SQLException {
    line.execute("SET SESSION TRANSACTION READ ONLY");
    super.startReading(line);
  }

  @Override
  Optional<LockWaits> lockWaits() {
    return Optional.of(
        new LockWaits(
            "SELECT concat(@@hostname, ':', @@port)",
            "SET innodb_lock_wait_timeout = %1$d, lock_wait_timeout = %1$d",
            failure -> failure.getErrorCode() == LOCK_TIME_OUT));
  }

  /** The server sends rows unasked, so more of them at once would save no round trip. */
  @Override
  boolean fetchesInParts() {
    return false;
  }

  @Override
  void stream(Statement query) throws SQLException {
    query.setFetchSize(oracleDriver ? Integer.MIN_VALUE : FetchSize.FIRST_ROWS);
  }

  @Override
  boolean drainsOnClose() {
    return true;
  }

  /** The server prints a FLOAT with six digits. */
  @Override
  String recast(String column) {
    return column + " + 0E0";
  }

  @Override
  boolean rollsBack(Line line, AttachedTable table) throws SQLException {
    try (PreparedStatement query =
        line.prepare(
            """
            SELECT 1 FROM information_schema.tables JOIN information_schema.engines USING (engine)
            WHERE table_schema = ? AND table_name = ? AND transactions = 'NO'
            """)) {
      query.setString(1, table.schema());
      query.setString(2, table.nativeName());
      try (ResultSet row = query.executeQuery()) {
        return !row.next();
      }
    }
  }

  @Override
  Mapping map(NativeType type) {
    if (type.name().equals("bit") && type.precision() > 1) {
      return opaque(Type.of(Type.Kind.VARBINARY));
    }
    return switch (type.code()) {
      case Types.BOOLEAN, Types.BIT -> new Mapping(Type.BOOLEAN, AttachedColumn.Form.FLAG);
      case Types.REAL -> new Mapping(Type.of(Type.Kind.REAL), AttachedColumn.Form.RECAST);
      case Types.DATE -> new Mapping(Type.DATE, AttachedColumn.Form.ZEROABLE);
      case Types.TIMESTAMP -> new Mapping(Type.TIMESTAMP, AttachedColumn.Form.ZEROABLE);
      // MariaDB's driver gives the type that the values fit, and MySQL's the declared one.
      case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT ->
          super.map(new NativeType(integerCode(type.name()), type.name(), 0, 0, type.signed()));
      default -> super.map(type);
    };
  }

  private static int integerCode(String name) {
    if (name.startsWith("tinyint")) {
      return Types.TINYINT;
    }
    if (name.startsWith("smallint") || name.startsWith("year")) {
      return Types.SMALLINT;
    }
    return name.startsWith("bigint") ? Types.BIGINT : Types.INTEGER;
  }

  /** Text gets the collation that, like ours, tells every character apart. */
  @Override
  String typeName(Type type, boolean inKey) {
    int length = type.precision();
    boolean inline = length > 0 && length <= (inKey ? LONGEST_KEY : LONGEST_VARCHAR);
    String size = "(" + (inline ? length : LONGEST_VARCHAR) + ")";
    return switch (type.kind()) {
      case TINYINT -> "TINYINT";
      case REAL -> "FLOAT";
      case VARCHAR ->
          ((inline || inKey) ? "VARCHAR" + size : "LONGTEXT")
              + " CHARACTER SET utf8mb4 COLLATE "
              + (product.equals("MariaDB") ? "utf8mb4_nopad_bin" : "utf8mb4_bin");
      case VARBINARY -> (inline || inKey) ? "VARBINARY" + size : "LONGBLOB";
      case TIME -> "TIME(6)";
      case TIMESTAMP -> "DATETIME(6)";
      default -> super.typeName(type, inKey);
    };
  }

  @Override
  String identity(ColumnDefinition.Numbering numbering) {
    if (numbering.start() != 1 || numbering.step() != 1) {
      throw ErrorCode.NOT_SUPPORTED.error(
          "an identity column in " + product + " counts from 1, in steps of 1.",
          "Write IDENTITY alone.");
    }
    return " AUTO_INCREMENT";
  }

  @Override
  String now() {
    return "(UTC_TIMESTAMP(6))";
  }

  @Override
  String insertOfDefaults(String table) {
    return "INSERT INTO " + table + " () VALUES ()";
  }

  /** One RENAME swaps both tables at once. */
  @Override
  List<String> publish(String schema, String staged, String name, boolean taken) {
    String aside = qualified(schema, staged + "_old");
    String moveIn = qualified(schema, staged) + " TO " + qualified(schema, name);
    return taken
        ? List.of(
            "RENAME TABLE " + qualified(schema, name) + " TO " + aside + ", " + moveIn,
            "DROP TABLE " + aside)
        : List.of("RENAME TABLE " + moveIn);
  }

  /** The drivers pass a time through the JVM's zone, which moves one that summer time skips. */
  @Override
  void bindTime(PreparedStatement statement, int parameter, Temporal time) throws SQLException {
    statement.setString(parameter, ValueText.of(time));
  }

  @Override
  <T extends Temporal> @Nullable T readTime(ResultSet result, int column, Class<T> kind)
      throws SQLException {
    if (oracleDriver || kind != LocalDateTime.class) {
      return super.readTime(result, column, kind);
    }
    // A calendar made this way has no Julian part.
    Calendar utc = GregorianCalendar.from(Instant.EPOCH.atZone(ZoneOffset.UTC));

    Timestamp time = result.getTimestamp(column, utc);
    return time == null
        ? null
        : kind.cast(LocalDateTime.ofInstant(time.toInstant(), ZoneOffset.UTC));
  }

  @Override
  boolean isRowFault(SQLException failure) {
    return super.isRowFault(failure) || ROW_FAULTS.contains(failure.getErrorCode());
  }

  @Override
  Optional<StagingSql> staging(Line line) {
    return Optional.of(new StagingSql.Mysql());
  }

  @Override
  GeneratedKeys generatedKeys() {
    return product.equals("MariaDB") ? GeneratedKeys.RETURNING : GeneratedKeys.IDENTITY_ONLY;
  }
}
