package dev.penstock.iis;

import dev.penstock.api.BadRow;
import dev.penstock.api.Batch;
import dev.penstock.api.Rows;
import dev.penstock.api.Task;
import dev.penstock.api.Vector;
import java.util.List;

/** Turns the lines of a section into batches and bad rows, in the order of the file. */
final class RowEmitter {
  // Work past a bad value is done again, so runs start short after one and then grow.
  private static final int ROWS_AFTER_A_BAD_VALUE = 16;

  private final Decoders decoders;
  private final RowFilter filter;
  private final Vector[] vectors;
  private final boolean[] decodedEarly;
  private int[] rows = new int[0];
  private int[] kept = new int[0];
  private int longestRun = Integer.MAX_VALUE;

  RowEmitter(Decoders decoders, RowFilter filter) {
    this.decoders = decoders;
    this.filter = filter;
    this.vectors = new Vector[decoders.columns().size()];
    this.decodedEarly = new boolean[vectors.length];
  }

  void emit(Run run, Findings findings, Rows out, Task task) {
    while (run.hasMoreLines()) {
      Misfit misfit = run.checkNextLine();
      if (misfit == null) {
        emitBatch(run, findings, out);
        continue;
      }
      boolean unfinished = run.isNextLineUnfinished(misfit);
      BadRow line = run.skipLine(misfit);
      if (misfit.equals(Misfit.TITLES)) {
        continue;
      }
      findings.seeFault();
      if (unfinished) {
        task.warn(
            IisErrors.UNFINISHED_LINE,
            IisErrors.place(line.source(), line.line())
                + " was left out: it lacks its last values and its line end,"
                + " as when a log is still being written.");
      } else {
        out.reject(line);
      }
    }
  }

  private void emitBatch(Run run, Findings findings, Rows out) {
    Batch batch = out.batch();
    if (rows.length < batch.capacity()) {
      rows = new int[batch.capacity()];
      kept = new int[batch.capacity()];
    }
    int most = Math.min(longestRun, batch.capacity());
    run.advance(rows, most);
    fill(run, batch, findings);
    for (int row = 0; row < run.size(); row++) {
      batch.setLine(row, run.lineNumber(row));
    }
    out.emit(run.size());
    BadRow badRow = run.badRow();
    longestRun = badRow == null ? 2 * most : ROWS_AFTER_A_BAD_VALUE;
    if (badRow != null) {
      findings.seeFault();
      out.reject(badRow);
    }
  }

  /** Whatever can fail is decoded ahead of the filter, so that no filter hides a bad row. */
  private void fill(Run run, Batch batch, Findings findings) {
    List<Decoder> columns = decoders.of(run);
    for (int column = 0; column < vectors.length; column++) {
      Decoder decoder = columns.get(column);
      vectors[column] = batch.vector(decoders.columns().get(column));
      decodedEarly[column] = filter.tests(column) || decoder.canFail(run);
      if (decodedEarly[column]) {
        decoder.decode(run, vectors[column]);
      }
      if (filter.tests(column) && Findings.isTime(decoders.columns().get(column).name())) {
        findings.see(decoders.columns().get(column), vectors[column], run.size());
      }
    }
    if (!filter.isEmpty()) {
      keepMatches(run);
    }
    for (int column = 0; column < vectors.length; column++) {
      if (!decodedEarly[column]) {
        columns.get(column).decode(run, vectors[column]);
      }
    }
  }

  private void keepMatches(Run run) {
    int count = filter.select(vectors, run.size(), kept);
    if (count == run.size()) {
      return;
    }
    for (int column = 0; column < vectors.length; column++) {
      if (decodedEarly[column]) {
        vectors[column].gather(vectors[column], kept, count);
      }
    }
    run.keep(kept, count);
  }
}
