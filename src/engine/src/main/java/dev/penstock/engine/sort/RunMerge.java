package dev.penstock.engine.sort;

import dev.penstock.api.Vector;
import dev.penstock.engine.buffer.SpilledRows;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.ObjIntConsumer;

/** Merges sorted runs. Of equal rows, the one from the earlier run comes first. */
final class RunMerge {
  private final SpilledRows.Reader reader;
  private final int rank;
  private int row;
  private int rows;

  private RunMerge(SpilledRows run, int rank) {
    this.reader = run.reader();
    this.rank = rank;
  }

  static void merge(List<SpilledRows> runs, RowOrder order, ObjIntConsumer<Vector[]> out) {
    Comparator<RunMerge> byRow =
        (one, other) -> {
          int sign =
              order.compare(one.reader.columns(), one.row, other.reader.columns(), other.row);
          return sign != 0 ? sign : Integer.compare(one.rank, other.rank);
        };
    PriorityQueue<RunMerge> heads = new PriorityQueue<>(byRow);
    for (int rank = 0; rank < runs.size(); rank++) {
      RunMerge head = new RunMerge(runs.get(rank), rank);
      if (head.advance()) {
        heads.add(head);
      }
    }
    while (!heads.isEmpty()) {
      RunMerge head = heads.remove();
      boolean more;
      // Logs are nearly in order already, so one run often stays ahead for a long stretch.
      do {
        out.accept(head.reader.columns(), head.row);
        more = head.advance();
      } while (more && (heads.isEmpty() || byRow.compare(head, heads.element()) < 0));
      if (more) {
        heads.add(head);
      }
    }
  }

  private boolean advance() {
    if (++row >= rows) {
      rows = reader.next();
      row = 0;
    }
    return rows > 0;
  }
}
