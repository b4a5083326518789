package dev.penstock.store.attached;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Type;
import dev.penstock.store.ColumnDefinition;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.postgresql.PGConnection;

/** PostgreSQL. */
final class PostgresDialect extends Dialect {
  private static final int LONGEST_NAME_BYTES = 63;
  private static final int LONGEST_VARCHAR = 10_485_760;
  private static final int SAMPLE_ROWS = 10_000;
  private static final int LEAST_SCALE = 9;
  private static final Set<String> TEXTS = Set.of("text", "varchar", "bpchar", "name");

  PostgresDialect(DatabaseMetaData database) throws SQLException {
    super(database);
  }

  @Override
  List<String> settings() {
    return List.of("SET TIME ZONE 'UTC'");
  }

  /** The server would cut a longer name short, with only a notice. */
  @Override
  String quote(String name) {
    if (name.getBytes(UTF_8).length > LONGEST_NAME_BYTES) {
      throw ErrorCode.BAD_ARGUMENT.error(
          "the name " + PenstockException.quote(name) + " is longer than PostgreSQL's 63 bytes.",
          "Give a shorter one, as with AS.");
    }
    return super.quote(name);
  }

  @Override
  String literal(String text) {
    return "E" + super.literal(text.replace("\\", "\\\\"));
  }

  @Override
  boolean readsSnapshots() {
    return true;
  }

  @Override
  void startReading(Line line) throws SQLException {
    line.connection.setReadOnly(true);
    super.startReading(line);
  }

  @Override
  Optional<LockWaits> lockWaits() {
    return Optional.of(
        new LockWaits(
            "SELECT current_database() || ' ' || extract(epoch FROM pg_postmaster_start_time())",
            "SET lock_timeout = '%ds'",
            failure -> "55P03".equals(failure.getSQLState())));
  }

  /** The driver would take the question mark of an operator for a parameter. */
  @Override
  boolean describesPrepared(String sql) {
    return !sql.contains("?");
  }

  /** A COPY belongs to no statement. */
  @Override
  boolean cancel(Connection connection, List<Statement> statements) throws SQLException {
    if (!(connection instanceof PGConnection own)) {
      return super.cancel(connection, statements);
    }
    own.cancelQuery();
    return true;
  }

  /**
   * It does not cover the tables that inherit, and one that is deferrable may be broken for a
   * while.
   */
  @Override
  boolean isKeyReliable(Line line, AttachedTable table) throws SQLException {
    String id = "CAST(" + literal(table.sql(this)) + " AS regclass)";
    return line.valueOf(
            """
            SELECT (SELECT count(*) FROM pg_inherits JOIN pg_class ON oid = inhparent WHERE oid = %1$s AND relkind = 'r')
              + (SELECT count(*) FROM pg_constraint WHERE conrelid = %1$s AND contype = 'p' AND condeferrable)
            """
                .formatted(id))
        .equals("0");
  }

  @Override
  List<AttachedColumn> rowAddress() {
    return Stream.of("tableoid", "ctid")
        .map(
            name ->
                new AttachedColumn(
                    new ColumnDefinition("$" + name, Type.VARCHAR, null, null),
                    name,
                    AttachedColumn.Form.OPAQUE))
        .toList();
  }

  @Override
  String recast(String column) {
    return "CAST(" + column + " AS numeric)";
  }

  /** COPY would pass over rules, and is refused under row-level security. */
  @Override
  boolean isPlain(Line line, String schema, String table) throws SQLException {
    try (PreparedStatement query =
        line.prepare(
            "SELECT NOT (relrowsecurity OR relhasrules) FROM pg_class WHERE oid = CAST(? AS regclass)")) {
      query.setString(1, qualified(schema, table));
      try (ResultSet row = query.executeQuery()) {
        return row.next() && row.getBoolean(1);
      }
    }
  }

  @Override
  AttachedColumn fitted(Line line, String table, AttachedColumn column) throws SQLException {
    String sample =
        "SELECT max(scale(v)), max(length(CAST(trunc(abs(v)) AS text))) FROM (SELECT "
            + column.sql()
            + " AS v FROM "
            + table
            + " LIMIT "
            + SAMPLE_ROWS
            + ") AS sample";
    try (Statement query = line.plain();
        ResultSet row = query.executeQuery(sample)) {
      row.next();
      int room = Math.max(0, Type.MAX_DECIMAL_DIGITS - Math.max(1, row.getInt(2)));
      int scale = Math.min(room, Math.max(LEAST_SCALE, row.getInt(1)));
      return column.withType(
          Type.decimal(Type.MAX_DECIMAL_DIGITS, scale)
              .withNullable(column.definition().type().nullable()));
    }
  }

  @Override
  Mapping map(NativeType type) {
    return switch (type.name()) {
      case "timestamptz" -> new Mapping(Type.TIMESTAMP, AttachedColumn.Form.ZONED);
      case "money" -> new Mapping(Type.decimal(22, 3), AttachedColumn.Form.RECAST);
      case "oid" -> opaque(Type.BIGINT);
      case "timetz", "bit" -> opaque(Type.VARCHAR);
      default ->
          // An enum passes for text, but cannot be compared with text that is none of its labels.
          ((type.code() == Types.VARCHAR || type.code() == Types.CHAR)
                  && !TEXTS.contains(type.name()))
              ? opaque(Type.VARCHAR)
              : super.map(
                  new NativeType(type.code(), type.name(), type.precision(), type.scale(), true));
    };
  }

  @Override
  String typeName(Type type, boolean inKey) {
    return switch (type.kind()) {
      case VARCHAR ->
          (type.precision() == 0 || type.precision() > LONGEST_VARCHAR) ? "TEXT" : type.toString();
      case VARBINARY -> "BYTEA";
      default -> super.typeName(type, inKey);
    };
  }

  @Override
  String now() {
    return "(now() AT TIME ZONE 'UTC')";
  }

  @Override
  String truncate(String table) {
    return "TRUNCATE TABLE " + table;
  }

  /** With no type of its own, text is taken as a uuid, an enum or whatever the column is. */
  @Override
  void bindText(PreparedStatement statement, int parameter, String text) throws SQLException {
    statement.setObject(parameter, text, Types.OTHER);
  }

  @Override
  void bindNull(PreparedStatement statement, int parameter, Type type) throws SQLException {
    statement.setNull(parameter, Types.OTHER);
  }

  /**
   * The COPY interface is that of our own copy of the driver, not of one in the adapters folder.
   */
  @Override
  Sink inserter(Line line, AttachedTable table, List<AttachedColumn> columns) throws SQLException {
    return (table.plain() && !columns.isEmpty() && line.connection instanceof PGConnection own)
        ? new CopySink(line, own.getCopyAPI(), table.sql(this), columns)
        : super.inserter(line, table, columns);
  }

  /** P0001 is a trigger's refusal, and 54000 a value that is too large for its index. */
  @Override
  boolean isRowFault(SQLException failure) {
    return super.isRowFault(failure)
        || String.valueOf(failure.getSQLState()).matches("P0001|54000");
  }

  @Override
  Optional<StagingSql> staging(Line line) {
    return Optional.of(new StagingSql.Postgres());
  }

  @Override
  GeneratedKeys generatedKeys() {
    return GeneratedKeys.RETURNING;
  }
}
