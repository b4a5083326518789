package dev.penstock.store.attached;

import dev.penstock.api.Batch;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Task;
import dev.penstock.api.Vector;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Sends rows so that one which the database refuses leaves alone. Each attempt stands behind a
 * savepoint; a failed one is undone, and tried again in smaller parts.
 */
final class RowSender {
  private final AttachedTable table;
  private final Sink sink;
  // Where refusals are many, a whole buffer would be sent again for each.
  private int stride = Integer.MAX_VALUE / 2;

  private final boolean rollsBack;

  RowSender(AttachedTable table, Sink sink, boolean rollsBack) {
    this.rollsBack = rollsBack;
    this.table = table;
    this.sink = sink;
  }

  /** Sends these rows of a buffer, and rejects the ones that the database does. */
  void send(Line line, Batch batch, Vector[] values, int[] rows, Task task) throws SQLException {
    // What cannot be undone is never sent twice: it goes all at once, or row by row.
    if (!line.dialect.hasSavepoints || (!rollsBack && !task.outlivesBadRows())) {
      sink.send(values, rows, 0, rows.length);
      return;
    }
    Map<Integer, SQLException> foreseen = sink.foresee(values, rows);
    foreseen.forEach((row, refusal) -> batch.reject(row, null, refused(line, refusal)));
    sendInParts(
        line,
        batch,
        values,
        IntStream.of(rows).filter(row -> !foreseen.containsKey(row)).toArray(),
        task);
  }

  private void sendInParts(Line line, Batch batch, Vector[] values, int[] rows, Task task)
      throws SQLException {
    // The sizes to try next: up to a suspect, and then the suspect alone.
    Deque<Integer> planned = new ArrayDeque<>();
    for (int from = 0; from < rows.length; ) {
      int count =
          !rollsBack ? 1 : Math.min(planned.isEmpty() ? stride : planned.pop(), rows.length - from);
      SQLException refusal = attempt(line, values, rows, from, from + count);
      if (refusal == null) {
        from += count;
        stride = planned.isEmpty() ? Math.max(stride, 2 * count) : stride;
      } else if (count == 1) {
        batch.reject(rows[from++], null, refused(line, refusal));
        if (!task.outlivesBadRows()) {
          return;
        }
      } else {
        planned.clear();
        int before = sink.rowsBefore(refusal).orElse(count);
        stride = Math.max(1, count / 2);
        if (before < count) {
          IntStream.of(1, before).filter(size -> size > 0).forEach(planned::push);
        }
      }
    }
  }

  private @Nullable SQLException attempt(Line line, Vector[] values, int[] rows, int from, int to)
      throws SQLException {
    Savepoint before = line.connection.setSavepoint();
    SQLException refusal = null;
    try {
      sink.send(values, rows, from, to);
    } catch (SQLException e) {
      refusal = Wording.root(e);
      if (!line.dialect.isRowFault(refusal)) {
        throw e;
      }
      undo(line, before, refusal);
    }
    line.dialect.release(line.connection, before);
    return refusal;
  }

  /** Some errors end the whole transaction, and then the refusal is what the user needs to see. */
  private static void undo(Line line, Savepoint before, SQLException refusal) throws SQLException {
    try {
      line.connection.rollback(before);
    } catch (SQLException e) {
      throw Wording.isConnectionLost(e) ? e : refusal;
    }
  }

  private PenstockException refused(Line line, SQLException refusal) {
    return AttachedErrors.ofRefusedRow(refusal)
        .error(
            table.name() + " does not take this row: " + line.wording.reason(refusal),
            "Mend the row, or leave such rows out with WHERE.");
  }

  void close() throws SQLException {
    sink.close();
  }
}
