package dev.penstock.store;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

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
import dev.penstock.engine.buffer.RowWriter;
import dev.penstock.engine.run.EngineOptions;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a stored table as it was before the statement wrote its first row. */
public record TableSource(Transaction transaction, StoredTable table) implements Source {
  /**
   * An extra column that tells a {@link TableDestination} which row is meant. No user can name it.
   */
  public static final Column ROW_ID =
      new Column(Column.UNUSED, "", Type.BIGINT.withNullable(false));

  @Override
  public SplitReader bind(Binder binder) {
    table.columns().forEach(column -> binder.output(column.name(), column.type()));
    binder.output(ROW_ID.name(), ROW_ID.type());
    return new TableReader(binder.scan().orElse(new Scan(List.of(), List.of())));
  }

  private final class TableReader implements SplitReader {
    private final Scan scan;
    private @Nullable Connection ownConnection;
    private @Nullable Connection connection;
    private @Nullable PreparedStatement query;
    private @Nullable ResultSet result;

    TableReader(Scan scan) {
      this.scan = scan;
    }

    @Override
    public Pushdown accepts(Condition condition) {
      return H2Conditions.areExact(condition) ? Pushdown.EXACT : Pushdown.NO;
    }

    /**
     * H2 can stream a result only while nothing else happens on its connection. So the table is
     * read on a connection of its own, unless it takes the transaction's to see uncommitted rows;
     * then H2 copies the result first, to disk if it is large.
     */
    @Override
    public void acquire(Task task) {
      connection = transaction.withOwnRows().orElse(null);
      if (connection != null) {
        return;
      }
      try {
        ownConnection = transaction.connectApart();
        connection = ownConnection;
        Transaction.execute(connection, "SET LAZY_QUERY_EXECUTION TRUE");
      } catch (SQLException e) {
        throw StoreErrors.explain(e);
      }
    }

    @Override
    public void prepare(Task task) {
      List<Object> values = new ArrayList<>();
      String columns =
          scan.columns().stream()
              .map(
                  column ->
                      column.name().equals(ROW_ID.name())
                          ? "_ROWID_"
                          : H2Dialect.quote(column.name()))
              .collect(joining(", "));
      String where =
          scan.conditions().isEmpty()
              ? ""
              : " WHERE " + H2Conditions.toSql(new Condition.And(scan.conditions()), values);
      try {
        query =
            requireNonNull(connection)
                .prepareStatement(
                    "SELECT "
                        + (columns.isEmpty() ? "1" : columns)
                        + " FROM "
                        + H2Dialect.table(table.storage())
                        + where);
        for (int index = 0; index < values.size(); index++) {
          query.setObject(index + 1, values.get(index));
        }
        query.setFetchSize(EngineOptions.DEFAULT_BUFFER_ROWS);
        result = query.executeQuery();
      } catch (SQLException e) {
        throw StoreErrors.explain(e);
      }
    }

    @Override
    public void read(Split split, Rows out, Task task) {
      RowWriter writer = new RowWriter(out, scan.columns());
      try {
        while (requireNonNull(result).next()) {
          int row = writer.newRow();
          for (int column = 0; column < scan.columns().size(); column++) {
            H2Dialect.read(result, column + 1, writer.vector(column), row);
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
      } else if (query != null) {
        query.close();
      }
    }
  }
}
