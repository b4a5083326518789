package dev.penstock.store;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.Batch;
import dev.penstock.api.Binder;
import dev.penstock.api.Column;
import dev.penstock.api.Destination;
import dev.penstock.api.Loader;
import dev.penstock.api.Task;
import dev.penstock.api.Vector;
import dev.penstock.engine.EngineErrors;
import dev.penstock.engine.buffer.Buffer;
import dev.penstock.engine.buffer.RowStore;
import dev.penstock.engine.buffer.SpilledRows;
import dev.penstock.engine.flow.BuiltIn;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Updates, deletes and inserts rows of a stored table, for UPDATE, DELETE and MERGE. Its input is
 * the id of the row to change or NULL, whether there is a new row, and then that row, if any can
 * be.
 *
 * <p>Old rows are deleted as they come and new ones are added at the end, so keys are judged on the
 * statement's outcome: {@code SET id = id + 1} does not trip over itself.
 *
 * @param rowByRow whether each change is made as it comes instead, so that a refused one leaves its
 *     old row
 */
public record TableChanges(Transaction transaction, StoredTable table, boolean rowByRow)
    implements Destination, BuiltIn {
  static final int FIRST_VALUE = 2;

  @Override
  public Loader bind(Binder binder) {
    List<Column> inputs = binder.inputs(0);
    return (rowByRow && inputs.size() > FIRST_VALUE)
        ? new SingleChanges(transaction, table, inputs)
        : new Changer(inputs);
  }

  @Override
  public String name() {
    return "change";
  }

  @Override
  public String detail() {
    return table.name();
  }

  /**
   * Deleting a row twice is harmless. With an update among the two, the outcome would be chance.
   */
  public static void changedTwice(Target table, boolean onlyDeletes, Batch batch, int row) {
    if (onlyDeletes) {
      batch.drop(row);
    } else {
      batch.reject(
          row,
          null,
          EngineErrors.TOO_MANY_ROWS.error(
              "more than one source row matches the same row of " + table.name() + ".",
              "Keep one source row for each key, as with GROUP BY or QUALIFY row_number() OVER (...) = 1."));
    }
  }

  /** H2 makes a primary key of one integer the row's id itself. */
  private boolean keyIsRowId() {
    return table.indexes().stream()
        .anyMatch(
            index ->
                index.kind() == StoredTable.Index.Kind.PRIMARY
                    && index.columns().size() == 1
                    && table.column(index.columns().get(0)).orElseThrow().type().isInteger());
  }

  private final class Changer implements Loader {
    private final List<Column> inputs;
    private final List<Column> values;

    // An updated row keeps its id, and with it its place in the table.
    private final List<Column> valuesInPlace;
    private @Nullable Connection connection;
    private @Nullable PreparedStatement delete;
    private @Nullable SpilledRows updated;
    private @Nullable SpilledRows inserted;

    Changer(List<Column> inputs) {
      this.inputs = inputs;
      this.values = inputs.subList(FIRST_VALUE, inputs.size());
      this.valuesInPlace =
          keyIsRowId()
              ? values
              : Stream.concat(
                      values.stream(), Stream.of(inputs.get(0).named(TableSource.ROW_ID.name())))
                  .toList();
    }

    @Override
    public void prepare(Task task) throws SQLException {
      connection = transaction.changing(table);
      delete = connection.prepareStatement(H2Dialect.deleteById(table));
      updated = new SpilledRows(task, RowStore.typesOf(valuesInPlace));
      inserted = new SpilledRows(task, RowStore.typesOf(values));
    }

    @Override
    public void write(Batch batch, Task task) {
      Vector rowIds = batch.vector(inputs.get(0));
      Vector hasNewRow = batch.vector(inputs.get(1));
      Vector[] newRows = Buffer.vectors(batch, values);
      Vector[] newRowsInPlace = Buffer.vectors(batch, valuesInPlace);
      int[] deleted = deleteAll(rowIds, batch.size());
      int next = 0;
      for (int row = 0; row < batch.size(); row++) {
        if (rowIds.isNull(row)) {
          requireNonNull(inserted).add(newRows, row);
        } else if (deleted[next++] == 0) {
          changedTwice(table, values.isEmpty(), batch, row);
        } else if (hasNewRow.getBoolean(row)) {
          requireNonNull(updated).add(newRowsInPlace, row);
        }
      }
    }

    private int[] deleteAll(Vector rowIds, int size) {
      try {
        for (int row = 0; row < size; row++) {
          if (!rowIds.isNull(row)) {
            requireNonNull(delete).setLong(1, rowIds.getLong(row));
            delete.addBatch();
          }
        }
        return requireNonNull(delete).executeBatch();
      } catch (SQLException e) {
        throw StoreErrors.explain(e);
      }
    }

    @Override
    public void finish(Task task) throws SQLException {
      insertAll(requireNonNull(updated), valuesInPlace, task);
      insertAll(requireNonNull(inserted), values, task);
    }

    private void insertAll(SpilledRows rows, List<Column> columns, Task task) throws SQLException {
      if (rows.size() == 0) {
        return;
      }
      try (RowInserter inserter =
          new RowInserter(requireNonNull(connection), table, columns, task)) {
        SpilledRows.Reader reader = rows.reader();
        for (int size = reader.next(); size > 0; size = reader.next()) {
          inserter.insert(
              reader.columns(),
              size,
              (row, column, problem) -> {
                throw problem.at(column == null ? "" : "column " + column);
              });
        }
      }
    }

    @Override
    public void release() throws SQLException {
      if (delete != null) {
        delete.close();
      }
    }
  }
}
