package dev.penstock.store.attached;

import dev.penstock.api.Type;
import dev.penstock.api.ValueText;
import dev.penstock.api.Vector;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/**
 * Finds a buffer's rows that break a constraint with one query, where each would cost a failed
 * COPY. It knows only the constraints that have already refused a row of this load.
 */
final class PostgresScreen {
  // Each gives a row for each column concerned: a condition or NULL for a key, and that column.
  private static final String CONSTRAINT =
      """
      SELECT pg_get_expr(c.conbin, c.conrelid), a.attname,
        format_type(a.atttypid, a.atttypmod), CAST(CAST(nullif(a.attcollation, 0) AS regcollation) AS text)
      FROM pg_constraint AS c JOIN pg_attribute AS a ON a.attrelid = c.conrelid AND a.attnum = ANY (c.conkey)
      WHERE a.attrelid = CAST(? AS regclass) AND c.conname = ? AND c.contype IN ('c', 'p', 'u')
      """;
  private static final String NOT_NULL =
      """
      SELECT quote_ident(a.attname) || ' IS NOT NULL', a.attname, 'text', NULL FROM pg_attribute AS a
      WHERE a.attrelid = CAST(? AS regclass) AND a.attname = ? AND a.attnotnull
      """;
  // A trigger could change a row before the constraint sees it.
  private static final String WITHOUT_TRIGGERS =
      "AND NOT EXISTS (SELECT FROM pg_trigger WHERE tgrelid = a.attrelid AND NOT tgisinternal)";
  private static final String NULL_REFUSED = "23502";

  private final Line line;
  private final String table;
  private final List<String> columns;
  private final Map<String, SQLException> unexamined = new LinkedHashMap<>();
  private final Set<String> met = new HashSet<>();
  private final List<Test> tests = new ArrayList<>();

  /** A query for the places of the rows that break a constraint, given these columns as arrays. */
  private record Test(String sql, List<Integer> columns, SQLException refusal) {}

  PostgresScreen(Line line, String table, List<AttachedColumn> columns) {
    this.line = line;
    this.table = table;
    this.columns = columns.stream().map(AttachedColumn::sql).toList();
  }

  void learnFrom(SQLException failure) {
    ServerErrorMessage error =
        failure instanceof PSQLException own ? own.getServerErrorMessage() : null;
    String constraint =
        error == null
            ? null
            : NULL_REFUSED.equals(failure.getSQLState())
                ? error.getColumn()
                : error.getConstraint();
    if (error != null && constraint != null && met.add(constraint)) {
      // Without the detail, which shows the values of this one row.
      unexamined.put(constraint, new SQLException(error.getMessage(), failure.getSQLState()));
    }
  }

  /** The refusals that are certain, by row. A test that fails finds none, and COPY then decides. */
  Map<Integer, SQLException> refusals(Vector[] values, int[] rows) throws SQLException {
    Map<Integer, SQLException> refused = new HashMap<>();
    if (tests.isEmpty() && unexamined.isEmpty()) {
      return refused;
    }
    Savepoint before = line.connection.setSavepoint();
    try {
      for (Map.Entry<String, SQLException> constraint : unexamined.entrySet()) {
        testFor(constraint.getKey(), constraint.getValue()).ifPresent(tests::add);
      }
      for (Test test : tests) {
        run(test, values, rows, refused);
      }
    } catch (SQLException e) {
      if (!String.valueOf(e.getSQLState()).matches("(22|23|42|0A)...")) {
        throw e;
      }
      line.connection.rollback(before);
    }
    unexamined.clear();
    line.connection.releaseSavepoint(before);
    return refused;
  }

  private Optional<Test> testFor(String constraint, SQLException refusal) throws SQLException {
    List<Integer> read = new ArrayList<>();
    StringJoiner arrays = new StringJoiner(", ");
    StringJoiner names = new StringJoiner(", ");
    StringJoiner typed = new StringJoiner(", ");
    StringJoiner sameKey =
        new StringJoiner(" AND ", "EXISTS (SELECT FROM ONLY " + table + " AS old WHERE ", ")");
    String check = null;
    try (PreparedStatement query =
        line.prepare(
            (NULL_REFUSED.equals(refusal.getSQLState()) ? NOT_NULL : CONSTRAINT)
                + WITHOUT_TRIGGERS)) {
      query.setString(1, table);
      query.setString(2, constraint);
      try (ResultSet parts = query.executeQuery()) {
        while (parts.next()) {
          String name = line.dialect.quote(parts.getString(2));
          String collation = parts.getString(4);
          check = parts.getString(1);
          read.add(columns.indexOf(name));
          arrays.add("?");
          names.add(name);
          typed.add(
              "CAST("
                  + name
                  + " AS "
                  + parts.getString(3)
                  + ")"
                  + (collation == null ? "" : " COLLATE " + collation)
                  + " AS "
                  + name);
          sameKey.add("old." + name + " = given." + name);
        }
      }
    }
    if (read.isEmpty() || read.contains(-1) || (check != null && check.contains("?"))) {
      return Optional.empty();
    }
    String sql =
        "SELECT \"$place\" FROM (SELECT \"$place\", %s FROM unnest(%s) WITH ORDINALITY AS texts (%s, \"$place\")) AS given WHERE %s"
            .formatted(typed, arrays, names, check == null ? sameKey : "NOT (" + check + ")");
    return Optional.of(new Test(sql, read, refusal));
  }

  private void run(Test test, Vector[] values, int[] rows, Map<Integer, SQLException> refused)
      throws SQLException {
    try (PreparedStatement query = line.prepare(test.sql())) {
      for (int at = 0; at < test.columns().size(); at++) {
        Vector column = values[test.columns().get(at)];
        String prefix = column.type().kind() == Type.Kind.VARBINARY ? "\\x" : "";
        String[] texts = new String[rows.length];
        for (int index = 0; index < rows.length; index++) {
          if (!column.isNull(rows[index])) {
            texts[index] = prefix + ValueText.of(column, rows[index]);
          }
        }
        query.setArray(at + 1, line.connection.createArrayOf("text", texts));
      }
      try (ResultSet places = query.executeQuery()) {
        while (places.next()) {
          refused.putIfAbsent(rows[places.getInt(1) - 1], test.refusal());
        }
      }
    }
  }
}
