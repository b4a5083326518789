package dev.penstock.store.attached;

import static java.util.stream.Collectors.joining;

import dev.penstock.api.Vector;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Sends rows as a JDBC batch of one statement, which has a parameter for each column. */
final class BatchSink implements Sink {
  private final Dialect dialect;
  private final PreparedStatement statement;
  private final List<AttachedColumn> columns;
  private final boolean mustFindRows;

  private BatchSink(Line line, String sql, List<AttachedColumn> columns, boolean mustFindRows)
      throws SQLException {
    this.dialect = line.dialect;
    this.statement = line.prepare(sql);
    this.columns = columns;
    this.mustFindRows = mustFindRows;
  }

  static BatchSink inserting(Line line, AttachedTable table, List<AttachedColumn> columns)
      throws SQLException {
    String name = table.sql(line.dialect);
    String names = columns.stream().map(AttachedColumn::sql).collect(joining(", "));
    String marks = String.join(", ", Collections.nCopies(columns.size(), "?"));
    return new BatchSink(
        line,
        columns.isEmpty()
            ? line.dialect.insertOfDefaults(name)
            : "INSERT INTO " + name + " (" + names + ") VALUES (" + marks + ")",
        columns,
        false);
  }

  /** Its values are those of the columns, and then those of the key. */
  static BatchSink updating(
      Line line, AttachedTable table, List<AttachedColumn> columns, List<AttachedColumn> defaulted)
      throws SQLException {
    String assignments =
        Stream.concat(
                columns.stream().map(column -> column.sql() + " = ?"),
                defaulted.stream().map(column -> column.sql() + " = DEFAULT"))
            .collect(joining(", "));
    return new BatchSink(
        line,
        "UPDATE " + table.sql(line.dialect) + " SET " + assignments + byKey(table),
        Stream.concat(columns.stream(), table.key().stream()).toList(),
        true);
  }

  /** Its values are those of the key. */
  static BatchSink deleting(Line line, AttachedTable table) throws SQLException {
    // A row may have gone with another, by a cascade. But a key that is not exact, or an address
    // that moves, could also miss a row that is still there.
    boolean exact =
        table.attachedColumns().containsAll(table.key())
            && table.key().stream().allMatch(key -> key.form() == AttachedColumn.Form.PLAIN);
    return new BatchSink(
        line, "DELETE FROM " + table.sql(line.dialect) + byKey(table), table.key(), !exact);
  }

  private static String byKey(AttachedTable table) {
    return table.key().stream()
        .map(column -> column.sql() + " = ?")
        .collect(joining(" AND ", " WHERE ", ""));
  }

  @Override
  public void send(Vector[] values, int[] rows, int from, int to) throws SQLException {
    statement.clearBatch();
    for (int index = from; index < to; index++) {
      for (int column = 0; column < values.length; column++) {
        Crossing.bind(
            dialect, statement, column + 1, columns.get(column), values[column].get(rows[index]));
      }
      statement.addBatch();
    }
    int[] counts = statement.executeBatch();
    if (mustFindRows && IntStream.of(counts).anyMatch(count -> count == 0)) {
      throw new SQLException(
          "a row was not found again by its key, or a trigger held it back; change this table with CALL execute_sql(...)",
          "40001");
    }
  }

  @Override
  public void close() throws SQLException {
    statement.close();
  }
}
