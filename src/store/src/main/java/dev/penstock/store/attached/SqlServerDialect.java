package dev.penstock.store.attached;

import dev.penstock.api.Type;
import dev.penstock.store.ColumnDefinition;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.temporal.Temporal;
import java.util.Optional;
import java.util.Set;

/** Microsoft SQL Server. */
final class SqlServerDialect extends Dialect {
  private static final int DATETIMEOFFSET = -155;
  private static final int LONGEST_NVARCHAR = 4000;
  private static final int LONGEST_KEY = 450;
  // Overflow, a date out of range, and text too long. The driver gives them no standard SQLState.
  private static final Set<Integer> ROW_FAULTS = Set.of(220, 242, 2628, 8115, 8152);

  SqlServerDialect(DatabaseMetaData database) throws SQLException {
    super(database);
  }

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
      case "datetime", "smalldatetime" -> new Mapping(Type.TIMESTAMP, AttachedColumn.Form.FINE);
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

  /** ISO text reads the same under every language setting, and passes through no calendar. */
  @Override
  void bindTime(PreparedStatement statement, int parameter, Temporal time) throws SQLException {
    if (time instanceof LocalDate) {
      statement.setString(parameter, DateTimeFormatter.BASIC_ISO_DATE.format(time));
    } else {
      super.bindTime(statement, parameter, time);
    }
  }

  @Override
  boolean isRowFault(SQLException failure) {
    return super.isRowFault(failure) || ROW_FAULTS.contains(failure.getErrorCode());
  }

  /** It has no such statement. */
  @Override
  void release(Connection connection, Savepoint savepoint) {}
}
