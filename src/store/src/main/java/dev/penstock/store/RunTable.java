package dev.penstock.store;

import static java.util.stream.Collectors.joining;

import dev.penstock.api.Column;
import dev.penstock.api.Rows;
import dev.penstock.api.Source;
import dev.penstock.api.Type;
import dev.penstock.engine.Names;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The tables of run history, which the schema sys shows. A column is text unless a type follows its
 * name.
 */
public enum RunTable {
  RUNS(
      "Every run of a package, with a row for each time that it was resumed.",
      2,
      """
      run_id attempt:INTEGER status package path machine started_at:TIMESTAMP ended_at:TIMESTAMP
      rows_read:BIGINT rows_written:BIGINT rows_rejected:BIGINT error
      """),
  TASKS(
      "Every task of every run.",
      3,
      """
      run_id attempt:INTEGER task_id:BIGINT status parent_id:BIGINT package task runs_after tries:INTEGER
      started_at:TIMESTAMP ended_at:TIMESTAMP rows_read:BIGINT rows_written:BIGINT rows_rejected:BIGINT error
      """),
  EVENTS(
      "All that happened in every run.",
      3,
      """
      run_id attempt:INTEGER event_id:BIGINT logged_at:TIMESTAMP package task_id:BIGINT task event code message
      row_count:BIGINT milliseconds:BIGINT
      """);

  public static final String RUNNING = "running";
  private static final String INTERRUPTED = "interrupted";

  private final String remark;
  private final int keyColumns;
  private final String layout;

  RunTable(String remark, int keyColumns, String layout) {
    this.remark = remark;
    this.keyColumns = keyColumns;
    this.layout = layout;
  }

  public String tableName() {
    return Names.key(name());
  }

  public String remark() {
    return remark;
  }

  public List<ColumnDefinition> columns() {
    return Stream.of(layout.strip().split("\\s+", -1))
        .map(column -> (column + ":VARCHAR").split(":", -1))
        .map(
            parts ->
                new ColumnDefinition(parts[0], Type.of(Type.Kind.valueOf(parts[1])), null, null))
        .toList();
  }

  /** The values that tell a row from the others. */
  public List<@Nullable Object> keyOf(List<@Nullable Object> row) {
    return row.subList(0, keyColumns);
  }

  private String stored() {
    return "penstock." + tableName();
  }

  static void setUp(Connection connection) throws SQLException {
    for (RunTable table : values()) {
      List<String> columns =
          table.columns().stream().map(column -> H2Dialect.quote(column.name())).toList();
      String typed =
          table.columns().stream()
              .map(column -> H2Dialect.quote(column.name()) + " " + column.type())
              .collect(joining(", "));
      String key = String.join(", ", columns.subList(0, table.keyColumns));
      Transaction.execute(
          connection,
          "CREATE TABLE IF NOT EXISTS "
              + table.stored()
              + " ("
              + typed
              + ", PRIMARY KEY ("
              + key
              + "))");
    }
  }

  /** Adds rows, each in place of any with its key. */
  public void put(Transaction transaction, Collection<List<@Nullable Object>> rows) {
    String marks = String.join(", ", Collections.nCopies(columns().size(), "?"));
    transaction.write(
        writer -> {
          try (PreparedStatement merge =
              writer.prepareStatement("MERGE INTO " + stored() + " VALUES (" + marks + ")")) {
            for (List<@Nullable Object> row : rows) {
              for (int at = 0; at < row.size(); at++) {
                merge.setObject(at + 1, row.get(at));
              }
              merge.executeUpdate();
            }
            return rows;
          }
        });
  }

  /**
   * Its rows, in the order in which they were made. What a dead process left running is
   * interrupted.
   */
  public Source source(Transaction transaction) {
    return binder -> {
      List<Column> outputs =
          columns().stream().map(column -> binder.output(column.name(), column.type())).toList();
      return (split, out, task) -> {
        if (transaction.workspace().exists()) {
          scan(transaction, outputs, out);
        }
      };
    };
  }

  private void scan(Transaction transaction, List<Column> outputs, Rows out) {
    int status = outputs.stream().map(Column::name).toList().indexOf("status");
    try (Connection connection = transaction.connectApart();
        Statement statement = connection.createStatement()) {
      // Looked for before the rows are read, so that a run which ends meanwhile is not taken for
      // dead.
      Set<String> dead =
          new HashSet<>(
              Catalog.texts(
                  connection,
                  "SELECT \"run_id\" || '/' || \"attempt\" FROM penstock.runs WHERE \"status\" = ?",
                  RUNNING));
      dead.removeIf(run -> RunLock.isHeld(transaction.workspace(), run));
      try (ResultSet rows =
          statement.executeQuery("SELECT * FROM " + stored() + " ORDER BY _ROWID_")) {
        while (rows.next()) {
          for (int at = 0; at < outputs.size(); at++) {
            Column column = outputs.get(at);
            Object value =
                column.type().kind() == Type.Kind.TIMESTAMP
                    ? rows.getObject(at + 1, LocalDateTime.class)
                    : rows.getObject(at + 1);
            boolean died =
                at == status
                    && RUNNING.equals(value)
                    && dead.contains(lockName(rows.getString(1), rows.getInt(2)));
            out.set(column, died ? INTERRUPTED : value);
          }
          out.endRow();
        }
      }
    } catch (SQLException e) {
      throw StoreErrors.explain(e);
    }
  }

  /** The name of the lock that a run holds for as long as it lives. */
  public static String lockName(String runId, int attempt) {
    return runId + "/" + attempt;
  }

  /** Forgets the runs that started before this time and are not running, and counts them. */
  static int purge(Transaction transaction, LocalDateTime before) {
    return transaction.write(
        writer -> {
          String query =
              "SELECT \"run_id\" || '/' || \"attempt\" FROM penstock.runs WHERE \"started_at\" < CAST(? AS TIMESTAMP)";
          List<String> old = new ArrayList<>(Catalog.texts(writer, query, before.toString()));
          old.removeIf(run -> RunLock.isHeld(transaction.workspace(), run));
          for (String run : old) {
            for (RunTable table : values()) {
              Catalog.update(
                  writer,
                  "DELETE FROM " + table.stored() + " WHERE \"run_id\" = ? AND \"attempt\" = ?",
                  run.split("/", 2));
            }
          }
          return old.size();
        });
  }
}
