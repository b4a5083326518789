package dev.penstock.store;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.penstock.api.Column;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Task;
import dev.penstock.api.ValueText;
import dev.penstock.api.Vector;
import dev.penstock.engine.run.KeptRows;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Sends rows to H2 in batches, and finds the ones that break NOT NULL or a key. */
final class RowInserter implements AutoCloseable {
  // H2 spends a few milliseconds on each row of a batch whose key is locked, and cannot be stopped.
  private static final int KEYED_BATCH_ROWS = 128;

  private final StoredTable table;
  private final Task task;
  private final List<String> names;
  private final int[] required;
  private final PreparedStatement insert;
  private final @Nullable KeptRows keys;
  private final H2Values converter = new H2Values();

  /** Hears of a row that the table does not take. */
  interface Rejections {
    void reject(int row, @Nullable String column, PenstockException problem);
  }

  RowInserter(Connection connection, StoredTable table, List<Column> columns, Task task) {
    this(connection, table, columns, task, null);
  }

  /** One that gives these keys their columns of each new row. */
  RowInserter(
      Connection connection,
      StoredTable table,
      List<Column> columns,
      Task task,
      @Nullable KeptRows keys) {
    this(connection, table, columns, task, keys, insertOf(table, columns));
  }

  /** Writes over the rows whose ids are in the last column. */
  static RowInserter replacing(
      Connection connection, StoredTable table, List<Column> columns, Task task) {
    String assignments =
        columns.stream()
            .limit(columns.size() - 1L)
            .map(column -> H2Dialect.quote(column.name()) + " = ?")
            .collect(joining(", "));
    return new RowInserter(
        connection,
        table,
        columns,
        task,
        null,
        "UPDATE "
            + H2Dialect.table(table.storage())
            + " SET "
            + assignments
            + " WHERE _ROWID_ = ?");
  }

  private static String insertOf(StoredTable table, List<Column> columns) {
    String targets = H2Dialect.names(columns.stream().map(Column::name).toList());
    String marks = String.join(", ", Collections.nCopies(columns.size(), "?"));
    return "INSERT INTO "
        + H2Dialect.table(table.storage())
        + " ("
        + targets
        + ") VALUES ("
        + marks
        + ")";
  }

  private RowInserter(
      Connection connection,
      StoredTable table,
      List<Column> columns,
      Task task,
      @Nullable KeptRows keys,
      String sql) {
    this.keys = keys;
    this.table = table;
    this.task = task;
    this.names = columns.stream().map(Column::name).toList();
    this.required =
        IntStream.range(0, names.size())
            .filter(
                at ->
                    table
                        .column(names.get(at))
                        .filter(column -> !column.type().nullable() && !column.identity())
                        .isPresent())
            .toArray();
    try {
      insert =
          keys == null
              ? connection.prepareStatement(sql)
              : connection.prepareStatement(
                  sql, keys.columns().stream().map(Column::name).toArray(String[]::new));
    } catch (SQLException e) {
      throw StoreErrors.explain(e);
    }
  }

  void insert(Vector[] columns, int size, Rejections rejections) {
    insert(columns, size, row -> true, rejections);
  }

  void insert(Vector[] columns, int size, IntPredicate wanted, Rejections rejections) {
    send(
        converter.of(columns, size),
        size,
        row -> wanted.test(row) && hasRequiredValues(columns, row, rejections),
        (e, row) ->
            rejections.reject(row, null, duplicate(String.valueOf(e.getMessage()), columns, row)));
  }

  /** Whether the table is sure to take all these rows. Any thread may ask. */
  boolean takesAll(Vector[] columns, int size) {
    return table.indexes().isEmpty()
        && IntStream.of(required).noneMatch(column -> columns[column].hasNull(size));
  }

  /** Inserts the {@link H2Values} of such rows. */
  void insertAll(Object[][] values, int size) {
    send(
        values,
        size,
        row -> true,
        (e, row) -> {
          throw StoreErrors.explain(e);
        });
  }

  private void send(
      Object[][] values, int size, IntPredicate wanted, ObjIntConsumer<SQLException> duplicates) {
    int batchRows = table.indexes().isEmpty() ? size : KEYED_BATCH_ROWS;
    try {
      for (int start = 0; start < size; start += batchRows) {
        task.checkCancelled();
        insertBatch(values, start, Math.min(size, start + batchRows), wanted, duplicates);
      }
    } catch (SQLException e) {
      throw StoreErrors.explain(e);
    }
  }

  private void insertBatch(
      Object[][] values,
      int start,
      int end,
      IntPredicate wanted,
      ObjIntConsumer<SQLException> duplicates)
      throws SQLException {
    int[] sent = new int[end - start];
    int count = 0;
    for (int row = start; row < end; row++) {
      if (!wanted.test(row)) {
        continue;
      }
      if (keys != null) {
        // In a batch, a row that waits for a lock would give its key out of turn.
        insertAlone(values, row, duplicates);
      } else {
        bind(values, row).addBatch();
        sent[count++] = row;
      }
    }
    try {
      insert.executeBatch();
    } catch (BatchUpdateException e) {
      // H2 tries every row of a batch, and chains one exception for each that failed.
      SQLException cause = e;
      int[] counts = e.getUpdateCounts();
      for (int index = 0; index < counts.length; index++) {
        if (counts[index] == Statement.EXECUTE_FAILED) {
          cause = requireNonNullElse(cause.getNextException(), cause);
          settle(cause, values, sent[index], duplicates);
        }
      }
    }
  }

  private PreparedStatement bind(Object[][] values, int row) throws SQLException {
    for (int column = 0; column < values.length; column++) {
      insert.setObject(column + 1, values[column][row]);
    }
    return insert;
  }

  private boolean hasRequiredValues(Vector[] columns, int row, Rejections rejections) {
    for (int column : required) {
      if (columns[column].isNull(row)) {
        rejections.reject(
            row,
            names.get(column),
            StoreErrors.NULL_NOT_ALLOWED.error(
                "table " + table.name() + " takes no NULL here.",
                "Give a value, as with coalesce(...), or leave such rows out with WHERE."));
        return false;
      }
    }
    return true;
  }

  private void settle(
      SQLException failure, Object[][] values, int row, ObjIntConsumer<SQLException> duplicates)
      throws SQLException {
    if (LockWaits.metLock(failure)) {
      insertAlone(values, row, duplicates);
    } else {
      requireDuplicate(failure, row, duplicates);
    }
  }

  /** A row whose key is another transaction's waits to see whether that one keeps it. */
  private void insertAlone(Object[][] values, int row, ObjIntConsumer<SQLException> duplicates)
      throws SQLException {
    try {
      LockWaits.retrying(task::checkCancelled, bind(values, row)::executeUpdate);
    } catch (SQLException e) {
      requireDuplicate(e, row, duplicates);
      return;
    }
    if (keys != null) {
      keepKey(keys);
    }
  }

  private static void requireDuplicate(
      SQLException failure, int row, ObjIntConsumer<SQLException> duplicates) throws SQLException {
    if (failure.getErrorCode() != org.h2.api.ErrorCode.DUPLICATE_KEY_1) {
      throw failure;
    }
    duplicates.accept(failure, row);
  }

  private void keepKey(KeptRows kept) throws SQLException {
    Vector[] key =
        kept.columns().stream().map(column -> Vector.of(column.type(), 1)).toArray(Vector[]::new);
    try (ResultSet row = insert.getGeneratedKeys()) {
      row.next();
      for (int column = 0; column < key.length; column++) {
        H2Dialect.read(row, column + 1, key[column], 0);
      }
    }
    kept.add(key, 0);
  }

  private PenstockException duplicate(String message, Vector[] columns, int row) {
    List<StoredTable.Index> indexes = table.indexes();
    String key =
        IntStream.range(0, indexes.size())
            .filter(index -> message.contains(H2Dialect.indexName(table, index)))
            .mapToObj(indexes::get)
            .findFirst()
            .or(
                () ->
                    indexes.stream()
                        .filter(index -> index.kind() == StoredTable.Index.Kind.PRIMARY)
                        .findFirst())
            .stream()
            .flatMap(index -> index.columns().stream())
            .map(
                name ->
                    !columns[names.indexOf(name)].isNull(row)
                        ? name + " = " + ValueText.literal(columns[names.indexOf(name)].get(row))
                        : "the next " + name)
            .collect(joining(" and "));
    return StoreErrors.DUPLICATE_KEY.error(
        "table " + table.name() + " would have two rows with " + key + ".",
        "Leave out the rows that are already there, or that repeat.");
  }

  @Override
  public void close() throws SQLException {
    insert.close();
  }
}
