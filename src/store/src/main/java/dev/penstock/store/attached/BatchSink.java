package dev.penstock.store.attached;

import static java.util.stream.Collectors.joining;

import dev.penstock.api.PenstockException;
import dev.penstock.api.Vector;
import dev.penstock.engine.run.KeptRows;
import java.nio.charset.Charset;
import java.sql.PreparedStatement;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLTransactionRollbackException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sends rows as a JDBC batch of one statement, which has a parameter for each column. */
final class BatchSink implements Sink {
  private final Line line;
  private final PreparedStatement statement;
  private final List<AttachedColumn> columns;
  private final Map<String, Charset> narrow;
  private final Missed missed;
  private final @Nullable ReturnedKeys keys;
  private final List<Integer> uncounted = new ArrayList<>();

  /** What it means when a statement has changed no row. */
  private enum Missed {
    NOTHING,
    HELD_BACK,
    FAULT
  }

  private BatchSink(
      Line line,
      AttachedTable table,
      String sql,
      List<AttachedColumn> columns,
      Missed missed,
      @Nullable ReturnedKeys keys)
      throws SQLException {
    this.line = line;
    this.columns = columns;
    this.narrow = line.dialect.narrowColumns(line, table);
    this.missed = line.dialect.countsRows(line, table) ? missed : Missed.NOTHING;
    this.keys = keys;
    this.statement = keys == null ? line.prepare(sql) : keys.prepare(sql);
  }

  static BatchSink inserting(
      Line line, AttachedTable table, List<AttachedColumn> columns, @Nullable KeptRows keys)
      throws SQLException {
    String name = table.sql(line.dialect);
    String names = columns.stream().map(AttachedColumn::sql).collect(joining(", "));
    String marks = String.join(", ", Collections.nCopies(columns.size(), "?"));
    return new BatchSink(
        line,
        table,
        columns.isEmpty()
            ? line.dialect.insertOfDefaults(name)
            : "INSERT INTO " + name + " (" + names + ") VALUES (" + marks + ")",
        columns,
        Missed.HELD_BACK,
        keys == null ? null : new ReturnedKeys(line, table, keys));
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
        table,
        "UPDATE " + table.sql(line.dialect) + " SET " + assignments + byKey(table),
        Stream.concat(columns.stream(), table.key().stream()).toList(),
        Missed.FAULT,
        null);
  }

  /** Its values are those of the key. */
  static BatchSink deleting(Line line, AttachedTable table) throws SQLException {
    // A row may have gone with another, by a cascade. But a key that is not exact, or an address
    // that moves, could also miss a row that is still there.
    boolean exact =
        table.attachedColumns().containsAll(table.key())
            && table.key().stream().allMatch(key -> key.form() == AttachedColumn.Form.PLAIN);
    return new BatchSink(
        line,
        table,
        "DELETE FROM " + table.sql(line.dialect) + byKey(table),
        table.key(),
        exact ? Missed.NOTHING : Missed.FAULT,
        null);
  }

  /** Beside a finer time, a datetime that reads as .003 would count as .00333. */
  private static String byKey(AttachedTable table) {
    return table.key().stream()
        .map(
            column ->
                column.sql()
                    + (column.form() == AttachedColumn.Form.TICKS
                        ? " = CAST(? AS datetime)"
                        : " = ?"))
        .collect(joining(" AND ", " WHERE ", ""));
  }

  @Override
  public void send(Vector[] values, int[] rows, int from, int to) throws SQLException {
    int[] counts =
        watchingTransaction(
            on ->
                keys == null
                    ? asBatch(values, rows, from, to)
                    : oneByOne(keys, values, rows, from, to));
    for (int index = 0; index < counts.length; index++) {
      if (counts[index] == 0 && missed == Missed.HELD_BACK) {
        uncounted.add(rows[from + index]);
      } else if (counts[index] == 0 && missed == Missed.FAULT) {
        throw new SQLException(
            "a row was not found again by its key, or a trigger held it back; change this table with CALL execute_sql(...)",
            "40001");
      }
    }
  }

  private int[] asBatch(Vector[] values, int[] rows, int from, int to) throws SQLException {
    statement.clearBatch();
    for (int index = from; index < to; index++) {
      bind(values, rows[index]);
      statement.addBatch();
    }
    return statement.executeBatch();
  }

  private int[] oneByOne(ReturnedKeys wanted, Vector[] values, int[] rows, int from, int to)
      throws SQLException {
    int[] counts = new int[to - from];
    ReturnedKeys.Attempt attempt = wanted.attempt(counts.length);
    for (int index = from; index < to; index++) {
      line.checkCancelled();
      bind(values, rows[index]);
      counts[index - from] = attempt.execute(statement);
    }
    attempt.keep();
    return counts;
  }

  private void bind(Vector[] values, int row) throws SQLException {
    for (int column = 0; column < values.length; column++) {
      Object value = values[column].get(row);
      if (!narrow.isEmpty() && value instanceof String text) {
        checkCharacters(columns.get(column), text);
      }
      Crossing.bind(line.dialect, statement, column + 1, columns.get(column), value);
    }
  }

  private void checkCharacters(AttachedColumn column, String text) throws SQLException {
    Charset charset = narrow.get(column.sql());
    if (charset != null && !charset.newEncoder().canEncode(text)) {
      throw new SQLDataException(
          "column "
              + column.name()
              + " is in "
              + charset
              + ", which cannot hold "
              + PenstockException.quote(text),
          "22021");
    }
  }

  /** A refusal that took the earlier rows with it must not pass for the fault of one row. */
  private int[] watchingTransaction(Line.Work<int[]> sending) throws SQLException {
    try {
      return sending.on(line);
    } catch (SQLException e) {
      if (line.dialect.isRowFault(Wording.root(e)) && line.dialect.lostTransaction(line)) {
        throw new SQLTransactionRollbackException(
            Wording.root(e).getMessage() + "\nThat ended its whole transaction", "40000", e);
      }
      throw e;
    }
  }

  @Override
  public List<Integer> takeUncounted() {
    List<Integer> taken = List.copyOf(uncounted);
    uncounted.clear();
    return taken;
  }

  @Override
  public void close() throws SQLException {
    statement.close();
  }
}
