package dev.penstock.store;

import dev.penstock.api.Binder;
import dev.penstock.api.Column;
import dev.penstock.api.Condition;
import dev.penstock.api.Pushdown;
import dev.penstock.api.Rows;
import dev.penstock.api.Scan;
import dev.penstock.api.Source;
import dev.penstock.api.Split;
import dev.penstock.api.SplitReader;
import dev.penstock.api.Task;
import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import dev.penstock.engine.buffer.RowStore;
import dev.penstock.engine.buffer.RowWriter;
import dev.penstock.engine.buffer.SpilledRows;
import dev.penstock.engine.run.EngineOptions;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Reads a stored table as it was before the statement wrote its first row. */
public record TableSource(Transaction transaction, StoredTable table) implements Source {
  /** An extra column that tells {@link TableChanges} which row is meant. */
  public static final Column ROW_ID =
      new Column(Column.UNUSED, "$row id", Type.BIGINT.withNullable(false));

  @Override
  public SplitReader bind(Binder binder) {
    table.columns().forEach(column -> binder.output(column.name(), column.type()));
    binder.output(ROW_ID.name(), ROW_ID.type());
    return new TableReader(
        binder.scan().orElse(new Scan(List.of(), List.of(), OptionalLong.empty())));
  }

  private final class TableReader implements SplitReader {
    private final Scan scan;
    private @Nullable Connection ownConnection;
    private @Nullable ResultSet streamed;
    private @Nullable SpilledRows copied;

    TableReader(Scan scan) {
      this.scan = scan;
    }

    @Override
    public OptionalLong estimatedRows() {
      return OptionalLong.of(transaction.estimateRows(table));
    }

    @Override
    public Pushdown accepts(Condition condition) {
      return H2Conditions.areExact(condition) ? Pushdown.EXACT : Pushdown.NO;
    }

    /**
     * H2 can stream a result only while nothing else happens on its connection, so the table is
     * read on one of its own. Uncommitted rows can be seen only on the transaction's; then they are
     * copied out first, and that connection is free for writing and committing.
     */
    @Override
    public void prepare(Task task) {
      try {
        Optional<Connection> shared = transaction.withOwnRows();
        if (shared.isPresent()) {
          transaction.hold(shared.get(), table);
          copied = copy(shared.get(), task);
        } else {
          ownConnection = transaction.connectApart();
          // At a lower level H2 would take a streamed result's rows from later commits too.
          ownConnection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
          ownConnection.setAutoCommit(false);
          transaction.hold(ownConnection, table);
          streamed = query(ownConnection, true).executeQuery();
        }
      } catch (SQLException e) {
        throw StoreErrors.explain(e);
      }
    }

    private PreparedStatement query(Connection connection, boolean lazy) throws SQLException {
      Transaction.execute(connection, "SET LAZY_QUERY_EXECUTION " + lazy);
      List<Object> values = new ArrayList<>();
      String columns =
          scan.columns().isEmpty()
              ? "1"
              : H2Dialect.names(scan.columns().stream().map(Column::name).toList());
      String where =
          scan.conditions().isEmpty()
              ? ""
              : " WHERE " + H2Conditions.toSql(new Condition.And(scan.conditions()), values);
      String limit =
          scan.limit().isPresent() ? " FETCH FIRST " + scan.limit().getAsLong() + " ROWS ONLY" : "";
      PreparedStatement query =
          connection.prepareStatement(
              "SELECT " + columns + " FROM " + H2Dialect.table(table.storage()) + where + limit);
      for (int index = 0; index < values.size(); index++) {
        query.setObject(index + 1, values.get(index));
      }
      query.setFetchSize(EngineOptions.DEFAULT_BUFFER_ROWS);
      return query;
    }

    private SpilledRows copy(Connection connection, Task task) throws SQLException {
      SpilledRows rows = new SpilledRows(task, RowStore.typesOf(scan.columns()));
      Vector[] row =
          scan.columns().stream().map(column -> Vector.of(column.type(), 1)).toArray(Vector[]::new);
      // Here a lazy search of an index would look its rows up in whatever was committed last.
      try (PreparedStatement query = query(connection, scan.conditions().isEmpty());
          ResultSet result = query.executeQuery()) {
        while (result.next()) {
          task.checkCancelled();
          for (int column = 0; column < row.length; column++) {
            row[column].clear();
            H2Dialect.read(result, column + 1, row[column], 0);
          }
          rows.add(row, 0);
        }
      }
      return rows;
    }

    @Override
    public void read(Split split, Rows out, Task task) {
      RowWriter writer = new RowWriter(out, scan.columns());
      if (copied != null) {
        copied.forEach(writer::copy);
      }
      try {
        while (streamed != null && streamed.next()) {
          int row = writer.newRow();
          for (int column = 0; column < scan.columns().size(); column++) {
            H2Dialect.read(streamed, column + 1, writer.vector(column), row);
          }
        }
      } catch (SQLException e) {
        throw StoreErrors.explain(e);
      }
      writer.flush();
    }

    @Override
    public void release() throws SQLException {
      if (ownConnection != null) {
        ownConnection.close();
      }
    }
  }
}
