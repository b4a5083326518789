package dev.penstock.engine.join;

import dev.penstock.api.Column;
import dev.penstock.api.Rows;
import dev.penstock.api.Task;
import dev.penstock.api.Vector;
import dev.penstock.engine.buffer.Buffer;
import dev.penstock.engine.buffer.RowWriter;
import dev.penstock.engine.expression.Expression;
import dev.penstock.engine.expression.Predicates;
import dev.penstock.engine.expression.Selection;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/** One thread's probing of a table, and the writing of the join's rows. */
final class Prober {
  private static final int PAIRS_AT_ONCE = 1024;

  private final JoinShape shape;
  private final HashJoin.Kind kind;
  private final int buildWidth;
  private final int[] outputs;
  private final RowWriter writer;
  private final Rows out;
  private final Task task;
  private final Predicates residual;
  private final List<Column> residualColumns;
  private final int[] probeRows = new int[PAIRS_AT_ONCE];
  private final int[] buildRows = new int[PAIRS_AT_ONCE];
  private @Nullable Buffer pairs;

  Prober(JoinShape shape, Rows out, Task task) {
    this.shape = shape;
    this.kind = shape.join().kind();
    this.buildWidth = shape.build().size();
    this.outputs = shape.join().outputs().stream().mapToInt(Integer::intValue).toArray();
    this.out = out;
    this.writer = new RowWriter(out, shape.outputs());
    this.task = task;
    this.residual = new Predicates(shape.join().residual());
    this.residualColumns =
        Buffer.distinct(shape.join().residual().stream().flatMap(Expression::columns).toList());
  }

  /**
   * Some probing rows.
   *
   * @param matched which of them have found a match, here or in an earlier table
   * @param isLastTable whether they will meet no further table, so that their fate is settled
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and read in the hot loop.
  record Probing(
      Vector[] columns, int size, IntToLongFunction lines, BitSet matched, boolean isLastTable) {}

  void probe(JoinTable table, Probing probing) {
    new Pass(table, probing).run();
    // The output borrows its text from the probing rows.
    writer.flush();
  }

  void emitUnmatched(JoinTable table) {
    for (int row = 0; kind.keepsUnmatchedBuild() && row < table.size(); row++) {
      if (!table.isMatched(row)) {
        write(table.columns(), row, table.columns(), JoinTable.NONE);
      }
    }
    writer.flush();
  }

  private void write(Vector[] build, int buildRow, Vector[] probe, int probeRow) {
    int row = writer.newRow();
    for (int output = 0; output < outputs.length; output++) {
      int field = outputs[output];
      if (field < buildWidth && buildRow != JoinTable.NONE) {
        writer.vector(output).borrow(row, build[field], buildRow);
      } else if (field >= buildWidth && probeRow != JoinTable.NONE) {
        writer.vector(output).borrow(row, probe[field - buildWidth], probeRow);
      }
    }
  }

  private final class Pass {
    private final JoinTable table;
    private final Probing probing;
    private int candidates;
    private int settled;

    Pass(JoinTable table, Probing probing) {
      this.table = table;
      this.probing = probing;
    }

    void run() {
      Vector[] keys = shape.probeKeys(probing.columns());
      boolean hasResidual = !shape.join().residual().isEmpty();
      for (int row = 0; row < probing.size(); row++) {
        int match = table.firstMatch(keys, row);
        while (match != JoinTable.NONE && (kind.emitsPairs() || !probing.matched().get(row))) {
          if (hasResidual) {
            propose(row, match);
          } else {
            accept(row, match);
          }
          match = table.nextMatch(match);
        }
      }
      testCandidates();
      settleUpTo(probing.size());
    }

    private void propose(int probeRow, int buildRow) {
      probeRows[candidates] = probeRow;
      buildRows[candidates] = buildRow;
      if (++candidates == PAIRS_AT_ONCE) {
        testCandidates();
      }
    }

    private void testCandidates() {
      if (candidates == 0) {
        return;
      }
      task.checkCancelled();
      if (pairs == null) {
        pairs = new Buffer(residualColumns, PAIRS_AT_ONCE);
      }
      pairs.setSize(candidates);
      for (Column column : residualColumns) {
        boolean built = column.lineageId() < buildWidth;
        Vector from =
            built
                ? table.columns()[column.lineageId()]
                : probing.columns()[column.lineageId() - buildWidth];
        Vector to = pairs.vector(column);
        int[] rows = built ? buildRows : probeRows;
        for (int pair = 0; pair < candidates; pair++) {
          to.borrow(pair, from, rows[pair]);
        }
      }
      Selection passing = residual.select(pairs);
      // A pair for which the condition fails is a bad row, and no match.
      pairs.takeRejected(row -> residualColumns).forEach(out::reject);
      candidates = 0;
      for (int index = 0; index < passing.size(); index++) {
        if (!pairs.isDropped(passing.row(index))) {
          accept(probeRows[passing.row(index)], buildRows[passing.row(index)]);
        }
      }
      pairs.compact(List.of());
    }

    private void accept(int probeRow, int buildRow) {
      settleUpTo(probeRow);
      probing.matched().set(probeRow);
      if (kind.keepsUnmatchedBuild()) {
        table.markMatched(buildRow);
      }
      if (kind.emitsPairs()) {
        emit(buildRow, probeRow);
      }
    }

    /** Emits, in their place, the rows that stand by themselves. */
    private void settleUpTo(int end) {
      for (; settled < end; settled++) {
        boolean alone =
            probing.matched().get(settled)
                ? kind == HashJoin.Kind.SEMI
                : kind.keepsUnmatchedProbe();
        if (alone && probing.isLastTable()) {
          emit(JoinTable.NONE, settled);
        }
      }
    }

    private void emit(int buildRow, int probeRow) {
      write(table.columns(), buildRow, probing.columns(), probeRow);
      writer.setLine(probing.lines().applyAsLong(probeRow));
    }
  }
}
