package dev.penstock.store;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.Batch;
import dev.penstock.api.Column;
import dev.penstock.api.Loader;
import dev.penstock.api.Task;
import dev.penstock.api.Vector;
import dev.penstock.engine.buffer.Buffer;
import dev.penstock.engine.run.ShowsRows;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes the changes of {@link TableChanges} as they come. A row that the table refuses is then
 * still in its buffer, to be rejected, and its old version is still in the table.
 */
final class SingleChanges implements Loader, ShowsRows {
  private static final long BYTES_PER_SET = 160;

  private final Transaction transaction;
  private final StoredTable table;
  private final List<Column> inputs;
  private final List<Column> values;
  private final List<Column> valuesAndId;
  // By the upper part of a row's id. A bit a row where ids are dense, as they mostly are.
  private final Map<Long, BitSet> changed = new HashMap<>();
  private @Nullable PreparedStatement delete;
  private @Nullable RowInserter updater;
  private @Nullable RowInserter inserter;

  SingleChanges(Transaction transaction, StoredTable table, List<Column> inputs) {
    this.transaction = transaction;
    this.table = table;
    this.inputs = inputs;
    this.values = inputs.subList(TableChanges.FIRST_VALUE, inputs.size());
    this.valuesAndId =
        Stream.concat(values.stream(), Stream.of(inputs.get(0).named(TableSource.ROW_ID.name())))
            .toList();
  }

  @Override
  public void prepare(Task task) throws SQLException {
    Connection connection = transaction.changing(table);
    delete = connection.prepareStatement(H2Dialect.deleteById(table));
    updater = RowInserter.replacing(connection, table, valuesAndId, task);
    inserter = new RowInserter(connection, table, values, task);
  }

  @Override
  public void write(Batch batch, Task task) {
    Vector ids = batch.vector(inputs.get(0));
    Vector stays = batch.vector(inputs.get(1));
    BitSet updated = new BitSet();
    try {
      for (int row = 0; row < batch.size(); row++) {
        if (ids.isNull(row)) {
          continue;
        }
        if (!isFirstChange(ids.getLong(row))) {
          TableChanges.changedTwice(table, false, batch, row);
        } else if (stays.getBoolean(row)) {
          updated.set(row);
        } else {
          requireNonNull(delete).setLong(1, ids.getLong(row));
          delete.addBatch();
        }
      }
      requireNonNull(delete).executeBatch();
    } catch (SQLException e) {
      throw StoreErrors.explain(e);
    }
    requireNonNull(updater)
        .insert(Buffer.vectors(batch, valuesAndId), batch.size(), updated::get, batch::reject);
    requireNonNull(inserter)
        .insert(Buffer.vectors(batch, values), batch.size(), ids::isNull, batch::reject);
    task.hold(BYTES_PER_SET * changed.size());
  }

  @Override
  public List<Column> shown(Batch batch, int row) {
    return values;
  }

  private boolean isFirstChange(long id) {
    BitSet near = changed.computeIfAbsent(id >> Byte.SIZE, key -> new BitSet());
    int bit = (int) (id & 0xFF);
    boolean first = !near.get(bit);
    near.set(bit);
    return first;
  }

  @Override
  public void release() throws SQLException {
    try (PreparedStatement unusedDelete = delete;
        RowInserter unusedUpdater = updater;
        RowInserter unusedInserter = inserter) {
      changed.clear();
    }
  }
}
