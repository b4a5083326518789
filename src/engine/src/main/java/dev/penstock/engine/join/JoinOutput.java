package dev.penstock.engine.join;

import dev.penstock.api.Batch;
import dev.penstock.api.Rows;
import dev.penstock.api.Vector;
import java.util.function.IntToLongFunction;

/** Gathers a join's pairs of row numbers, and emits them a column at a time. Text is borrowed. */
final class JoinOutput {
  private static final Vector[] NO_COLUMNS = {};

  private final JoinShape shape;
  private final Rows out;
  private int[] buildRows = new int[0];
  private int[] probeRows = new int[0];
  private int size;
  private Vector[] build = NO_COLUMNS;
  private Vector[] probe = NO_COLUMNS;
  private IntToLongFunction lines = row -> 0;

  JoinOutput(JoinShape shape, Rows out) {
    this.shape = shape;
    this.out = out;
  }

  /** Says which rows the numbers stand for, until {@link #end}. */
  void begin(Vector[] buildColumns, Vector[] probeColumns, IntToLongFunction probeLines) {
    build = buildColumns;
    probe = probeColumns;
    lines = probeLines;
    size = 0;
    if (buildRows.length == 0) {
      buildRows = new int[out.batch().capacity()];
      probeRows = new int[buildRows.length];
    }
  }

  /** Either row may be {@link JoinTable#NONE}. */
  void add(int buildRow, int probeRow) {
    buildRows[size] = buildRow;
    probeRows[size] = probeRow;
    if (++size == buildRows.length) {
      flush();
    }
  }

  /** Emits the rest, and lets go of the rows. */
  void end() {
    flush();
    build = NO_COLUMNS;
    probe = NO_COLUMNS;
  }

  private void flush() {
    int rows = size;
    if (rows == 0) {
      return;
    }
    size = 0;
    Batch batch = out.batch();
    for (int output = 0; output < shape.outputs().size(); output++) {
      int field = shape.join().outputs().get(output);
      boolean built = field < build.length;
      batch
          .vector(shape.outputs().get(output))
          .gather(
              built ? build[field] : probe[field - build.length],
              built ? buildRows : probeRows,
              rows);
    }
    for (int row = 0; row < rows; row++) {
      batch.setLine(row, probeRows[row] == JoinTable.NONE ? 0 : lines.applyAsLong(probeRows[row]));
    }
    out.emit(rows);
  }
}
