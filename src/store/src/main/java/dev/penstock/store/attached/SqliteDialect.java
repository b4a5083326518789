package dev.penstock.store.attached;

import dev.penstock.api.Type;
import dev.penstock.api.ValueText;
import dev.penstock.store.ColumnDefinition;
import java.math.BigDecimal;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** SQLite, where a declared type is only a hint and times are text. */
final class SqliteDialect extends Dialect {
  private static final Set<Integer> ROW_FAULTS = Set.of(19, 20);

  SqliteDialect(DatabaseMetaData database) throws SQLException {
    super(database);
  }

  /** A column with no declared type has that of its first value. */
  @Override
  String probe() {
    return " LIMIT 1";
  }

  @Override
  boolean describesPrepared(String sql) {
    return !sql.matches("(?is)\\s*(select|with|values)\\b.*");
  }

  @Override
  List<AttachedColumn> rowAddress() {
    return List.of(
        new AttachedColumn(
            new ColumnDefinition("$rowid", Type.BIGINT, null, null),
            "_rowid_",
            AttachedColumn.Form.PLAIN));
  }

  @Override
  Mapping map(NativeType type) {
    String name = type.name();
    if (name.startsWith("bool")) {
      return new Mapping(Type.BOOLEAN, AttachedColumn.Form.FLAG);
    }
    if (name.contains("int")) {
      return plain(Type.BIGINT);
    }
    return switch (name) {
      case "real", "float", "double", "double precision" -> opaque(Type.DOUBLE);
      case "decimal", "numeric" ->
          super.map(new NativeType(Types.DECIMAL, name, type.precision(), type.scale(), true));
      case "text_decimal" -> opaque(Type.decimal(type.precision(), type.scale()));
      case "blob" -> opaque(Type.of(Type.Kind.VARBINARY));
      case "date" -> opaque(Type.DATE);
      case "time" -> opaque(Type.TIME);
      case "datetime", "timestamp" -> opaque(Type.TIMESTAMP);
      case "text", "varchar" -> plain(Type.VARCHAR);
      default -> opaque(Type.VARCHAR);
    };
  }

  /**
   * A decimal of more than 15 digits would be stored as a double, so it is kept as text, which the
   * name of its type asks for.
   */
  @Override
  String typeName(Type type, boolean inKey) {
    return switch (type.kind()) {
      case TINYINT, SMALLINT, INTEGER, BIGINT -> "INTEGER";
      case DECIMAL -> (type.precision() > 15 ? "TEXT_" : "") + type;
      case VARCHAR -> "TEXT";
      case VARBINARY -> "BLOB";
      case TIMESTAMP -> "TIMESTAMP";
      default -> super.typeName(type, inKey);
    };
  }

  /** An INTEGER that is the primary key numbers itself. */
  @Override
  String identity(ColumnDefinition.Numbering numbering) {
    return "";
  }

  @Override
  void bindDecimal(PreparedStatement statement, int parameter, BigDecimal number)
      throws SQLException {
    statement.setString(parameter, number.toPlainString());
  }

  @Override
  void bindTime(PreparedStatement statement, int parameter, Temporal time) throws SQLException {
    statement.setString(parameter, ValueText.of(time));
  }

  @Override
  <T extends Temporal> @Nullable T readTime(ResultSet result, int column, Class<T> kind)
      throws SQLException {
    String text = result.getString(column);
    if (text == null) {
      return null;
    }
    LocalDateTime time =
        text.contains(":")
            ? LocalDateTime.parse(text.replace(' ', 'T').replaceFirst("Z$", ""))
            : LocalDate.parse(text).atStartOfDay();
    if (kind == LocalDate.class && !time.toLocalTime().equals(LocalTime.MIDNIGHT)) {
      throw new DateTimeException("a time of day in a date");
    }
    return kind.cast(kind == LocalDate.class ? time.toLocalDate() : time);
  }

  @Override
  boolean isRowFault(SQLException failure) {
    return ROW_FAULTS.contains(failure.getErrorCode());
  }

  @Override
  GeneratedKeys generatedKeys() {
    return GeneratedKeys.RETURNING;
  }
}
