package dev.penstock.engine.join;

import dev.penstock.api.Column;
import dev.penstock.api.Rows;
import dev.penstock.api.Task;
import dev.penstock.api.Vector;
import dev.penstock.engine.buffer.Buffer;
import dev.penstock.engine.buffer.KeyTable;
import dev.penstock.engine.buffer.RowStore;
import dev.penstock.engine.expression.Expression;
import dev.penstock.engine.expression.Predicates;
import dev.penstock.engine.expression.Selection;
import java.util.List;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/** One thread's probing of a table, and the writing of the join's rows. */
final class Prober {
  private static final int PAIRS_AT_ONCE = 1024;

  private final JoinShape shape;
  private final HashJoin.Kind kind;
  private final int buildWidth;
  private final KeyTable.Finder finder;
  private final JoinOutput output;
  private final Rows out;
  private final Task task;
  private final Predicates residual;
  private final List<Column> residualColumns;
  private final int[] probeRows = new int[PAIRS_AT_ONCE];
  private final int[] buildRows = new int[PAIRS_AT_ONCE];
  private int[] firstMatches = new int[0];
  private @Nullable Buffer pairs;

  Prober(JoinShape shape, Rows out, Task task) {
    this.shape = shape;
    this.kind = shape.join().kind();
    this.buildWidth = shape.build().size();
    this.finder = new KeyTable.Finder(shape.keyTypes());
    this.out = out;
    this.output = new JoinOutput(shape, out);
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
      Vector[] columns,
      int size,
      IntToLongFunction lines,
      boolean[] matched,
      boolean isLastTable) {}

  void probe(JoinTable table, Probing probing) {
    if (firstMatches.length < probing.size()) {
      firstMatches = new int[probing.size()];
    }
    table.firstMatches(finder, shape.probeKeys(probing.columns()), probing.size(), firstMatches);
    output.begin(table.columns(), probing.columns(), probing.lines());
    new Pass(table, probing).run();
    output.end();
  }

  void emitUnmatched(JoinTable table) {
    output.begin(
        table.columns(), new RowStore(RowStore.typesOf(shape.probe())).columns(), row -> 0);
    for (int row = 0; kind.keepsUnmatchedBuild() && row < table.size(); row++) {
      if (!table.isMatched(row)) {
        output.add(row, JoinTable.NONE);
      }
    }
    output.end();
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

      boolean hasResidual = !shape.join().residual().isEmpty();
      for (int row = 0; row < probing.size(); row++) {
        int match = firstMatches[row];
        while (match != JoinTable.NONE && (kind.emitsPairs() || !probing.matched()[row])) {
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
        pairs.vector(column).gather(from, built ? buildRows : probeRows, candidates);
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
      probing.matched()[probeRow] = true;
      if (kind.keepsUnmatchedBuild()) {
        table.markMatched(buildRow);
      }
      if (kind.emitsPairs()) {
        output.add(buildRow, probeRow);
      }
    }

    /** Emits, in their place, the rows that stand by themselves. */
    private void settleUpTo(int end) {
      for (; settled < end; settled++) {
        boolean alone =
            probing.matched()[settled] ? kind == HashJoin.Kind.SEMI : kind.keepsUnmatchedProbe();
        if (alone && probing.isLastTable()) {
          output.add(JoinTable.NONE, settled);
        }
      }
    }
  }
}
