package dev.penstock.store;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.penstock.api.Column;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Vector;
import dev.penstock.engine.ValueText;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Sends rows to H2 in batches, and finds the ones that break NOT NULL or a key. */
final class RowInserter implements AutoCloseable {
  private final StoredTable table;
  private final List<String> names;
  private final int[] required;
  private final PreparedStatement insert;

  /** Hears of a row that the table does not take. */
  interface Rejections {
    void reject(int row, @Nullable String column, PenstockException problem);
  }

  RowInserter(Connection connection, StoredTable table, List<Column> columns) {
    this.table = table;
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
    String targets = H2Dialect.names(names);
    String marks = String.join(", ", Collections.nCopies(names.size(), "?"));
    try {
      insert =
          connection.prepareStatement(
              "INSERT INTO "
                  + H2Dialect.table(table.storage())
                  + " ("
                  + targets
                  + ") VALUES ("
                  + marks
                  + ")");
    } catch (SQLException e) {
      throw StoreErrors.explain(e);
    }
  }

  void insert(Vector[] columns, int size, Rejections rejections) {
    int[] sent = new int[size];
    int count = 0;
    try {
      for (int row = 0; row < size; row++) {
        if (hasRequiredValues(columns, row, rejections)) {
          for (int column = 0; column < columns.length; column++) {
            H2Dialect.bind(insert, column + 1, columns[column], row);
          }
          insert.addBatch();
          sent[count++] = row;
        }
      }
      insert.executeBatch();
    } catch (BatchUpdateException e) {
      rejectDuplicates(e, columns, sent, rejections);
    } catch (SQLException e) {
      throw StoreErrors.explain(e);
    }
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

  /** H2 tries every row of a batch, and chains one exception for each that failed. */
  private void rejectDuplicates(
      BatchUpdateException failure, Vector[] columns, int[] sent, Rejections rejections) {
    SQLException cause = failure;
    int[] counts = failure.getUpdateCounts();
    for (int index = 0; index < counts.length; index++) {
      if (counts[index] == Statement.EXECUTE_FAILED) {
        cause = requireNonNullElse(cause.getNextException(), cause);
        if (cause.getErrorCode() != org.h2.api.ErrorCode.DUPLICATE_KEY_1) {
          throw StoreErrors.explain(cause);
        }
        rejections.reject(
            sent[index], null, duplicate(String.valueOf(cause.getMessage()), columns, sent[index]));
      }
    }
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
