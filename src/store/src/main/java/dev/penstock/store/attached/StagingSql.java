package dev.penstock.store.attached;

import static java.util.stream.Collectors.joining;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The SQL for a {@link Staging} table: the standard's, and that of the databases which differ. */
class StagingSql {
  /** The name by which the statements here know the staged rows. */
  static final String ROWS = "staged";

  private static final String CHANGED = "changed";

  /** The type of a whole number of 64 bits. */
  final String numberType;

  /** Not every database has a BIGINT. */
  StagingSql() {
    this("NUMERIC(19)");
  }

  private StagingSql(String numberType) {
    this.numberType = numberType;
  }

  String create(String table, String columns) {
    return "CREATE TABLE " + table + " (" + columns + ")";
  }

  /** What fails if a table of this name could be made, but not dropped again. */
  List<String> beforeCreate(String table) {
    return List.of();
  }

  /** What hides a new table's rows from other users. */
  List<String> afterCreate(String table) {
    return List.of();
  }

  /** The type of each column of a table, which takes NULL, by the column's quoted name. */
  Map<String, String> typesOf(Line line, AttachedTable table) throws SQLException {
    Map<String, String> types = new HashMap<>();
    try (Statement query = line.plain();
        ResultSet none =
            query.executeQuery("SELECT * FROM " + table.sql(line.dialect) + line.dialect.probe())) {
      ResultSetMetaData shape = none.getMetaData();
      for (int column = 1; column <= shape.getColumnCount(); column++) {
        types.put(line.dialect.quote(shape.getColumnLabel(column)), sized(shape, column));
      }
    }
    return types;
  }

  /** A driver gives sizes even for types that take none, which only their names tell apart. */
  private static String sized(ResultSetMetaData shape, int column) throws SQLException {
    String name = shape.getColumnTypeName(column).toUpperCase(Locale.ROOT);
    int precision = shape.getPrecision(column);
    int scale = shape.getScale(column);
    if (name.matches("TIME(STAMP)?( WITH.*)?") && scale > 0) {
      return name.replaceFirst("TIME(STAMP)?", "$0(" + scale + ")");
    }
    if (name.matches("DECIMAL|NUMERIC|NUMBER") && precision > 0 && scale >= 0) {
      return name + "(" + precision + ", " + scale + ")";
    }
    return name.matches("(N?(VAR)?CHAR(ACTER|2)?|(VAR)?BINARY|RAW)( VARYING)?") && precision > 0
        ? name + "(" + precision + ")"
        : shape.getColumnTypeName(column);
  }

  /** For a query that gives each column's name and type. */
  private static Map<String, String> asked(Line line, String sql, String... parameters)
      throws SQLException {
    Map<String, String> types = new HashMap<>();
    try (PreparedStatement query = line.prepare(sql)) {
      for (int at = 0; at < parameters.length; at++) {
        query.setString(at + 1, parameters[at]);
      }
      try (ResultSet rows = query.executeQuery()) {
        while (rows.next()) {
          types.put(line.dialect.quote(rows.getString(1)), rows.getString(2));
        }
      }
    }
    return types;
  }

  /** What prepares a full table for being joined. */
  List<String> beforeJoins(String table) {
    return List.of();
  }

  String insert(String table, String columns, String query) {
    return "INSERT INTO " + table + " (" + columns + ") " + query;
  }

  /**
   * Updates the rows of a table that those of a query match.
   *
   * @param key for each column of the table's key, the value in {@link #ROWS} that it must have
   * @param values likewise for the columns that are set
   */
  String update(String table, String query, Map<String, String> key, Map<String, String> values) {
    return merge(table, query, key, "UPDATE SET " + equations("", values, ", "));
  }

  String delete(String table, String query, Map<String, String> key) {
    return merge(table, query, key, "DELETE");
  }

  String merge(String table, String query, Map<String, String> key, String action) {
    return "MERGE INTO %s %s USING (%s) %s ON (%s) WHEN MATCHED THEN %s"
        .formatted(table, CHANGED, query, ROWS, matching(CHANGED, key), action);
  }

  private static String matching(String table, Map<String, String> key) {
    return equations(table + ".", key, " AND ");
  }

  private static String equations(String prefix, Map<String, String> values, String separator) {
    return values.entrySet().stream()
        .map(value -> prefix + value.getKey() + " = " + value.getValue())
        .collect(joining(separator));
  }

  /** Before version 15 it has no MERGE. */
  static final class Postgres extends StagingSql {
    Postgres() {
      super("BIGINT");
    }

    @Override
    String create(String table, String columns) {
      return "CREATE UNLOGGED TABLE " + table + " (" + columns + ")";
    }

    /** With no policy only the owner sees a row, whatever rights new tables get by default. */
    @Override
    List<String> afterCreate(String table) {
      return List.of("ALTER TABLE " + table + " ENABLE ROW LEVEL SECURITY");
    }

    /** A domain could refuse the NULL that stands for the values of another action. */
    @Override
    Map<String, String> typesOf(Line line, AttachedTable table) throws SQLException {
      return asked(
          line,
          """
          SELECT attname, CASE typtype WHEN 'd' THEN format_type(typbasetype, typtypmod) ELSE format_type(atttypid, atttypmod) END
          FROM pg_attribute JOIN pg_type ON pg_type.oid = atttypid WHERE attrelid = CAST(? AS regclass)
          """,
          table.sql(line.dialect));
    }

    @Override
    List<String> beforeJoins(String table) {
      return List.of("ANALYZE " + table);
    }

    /** COPY takes values for an identity column, so this must too. */
    @Override
    String insert(String table, String columns, String query) {
      return super.insert(table, columns, "OVERRIDING SYSTEM VALUE " + query);
    }

    @Override
    String update(String table, String query, Map<String, String> key, Map<String, String> values) {
      return "UPDATE %s %s SET %s FROM (%s) %s WHERE %s"
          .formatted(
              table, CHANGED, equations("", values, ", "), query, ROWS, matching(CHANGED, key));
    }

    @Override
    String delete(String table, String query, Map<String, String> key) {
      return "DELETE FROM %s %s USING (%s) %s WHERE %s"
          .formatted(table, CHANGED, query, ROWS, matching(CHANGED, key));
    }
  }

  /** The table has no alias here, since a DELETE would look for that in the default database. */
  static final class Mysql extends StagingSql {
    Mysql() {
      super("BIGINT");
    }

    @Override
    String create(String table, String columns) {
      return super.create(table, columns) + " ENGINE = InnoDB";
    }

    @Override
    List<String> beforeCreate(String table) {
      return List.of("DROP TABLE IF EXISTS " + table);
    }

    @Override
    Map<String, String> typesOf(Line line, AttachedTable table) throws SQLException {
      return asked(
          line,
          """
          SELECT column_name, concat(column_type, coalesce(concat(' COLLATE ', collation_name), ''), ' NULL')
          FROM information_schema.columns WHERE table_schema = ? AND table_name = ?
          """,
          table.schema(),
          table.nativeName());
    }

    @Override
    String update(String table, String query, Map<String, String> key, Map<String, String> values) {
      return "UPDATE %s JOIN (%s) %s ON %s SET %s"
          .formatted(
              table, query, ROWS, matching(table, key), equations(table + ".", values, ", "));
    }

    @Override
    String delete(String table, String query, Map<String, String> key) {
      return "DELETE %1$s FROM %1$s JOIN (%2$s) %3$s ON %4$s"
          .formatted(table, query, ROWS, matching(table, key));
    }
  }

  /** Microsoft SQL Server. */
  static final class SqlServer extends StagingSql {
    SqlServer() {
      super("BIGINT NULL");
    }

    /** A CLR type, such as geography, has no system type, and its values cross as bytes. */
    @Override
    Map<String, String> typesOf(Line line, AttachedTable table) throws SQLException {
      return asked(
          line,
          """
          SELECT name, CONCAT(COALESCE(system_type_name, 'varbinary(max)'), ' COLLATE ' + collation_name, ' NULL')
          FROM sys.dm_exec_describe_first_result_set(?, NULL, 0) WHERE name IS NOT NULL
          """,
          "SELECT * FROM " + table.sql(line.dialect));
    }

    @Override
    String merge(String table, String query, Map<String, String> key, String action) {
      return super.merge(table, query, key, action) + ";";
    }
  }
}
