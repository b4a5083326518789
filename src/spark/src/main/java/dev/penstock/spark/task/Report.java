package dev.penstock.spark.task;

import dev.penstock.api.BadRow;
import dev.penstock.engine.EngineErrors;
import dev.penstock.engine.run.Activity;
import dev.penstock.engine.run.SharedRun;
import dev.penstock.spark.wire.Fault;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that one task has to say besides its rows. Of several for one stage and partition, one
 * counts.
 *
 * @param failure one that is sure to fail the statement, unless an earlier partition has one
 */
public record Report(
    int stage,
    int partition,
    long bytesRead,
    List<Count> counts,
    List<Rejected> rejected,
    List<Fault> warnings,
    @Nullable Fault failure)
    implements Serializable {

  /** What a node of the whole flow did. */
  public record Count(
      int node,
      long rowsOut,
      long rowsFiltered,
      long nanos,
      long skipped,
      @Nullable Rejected firstSkipped)
      implements Serializable {
    static Count of(int node, SharedRun.Tally tally) {
      BadRow first = tally.firstSkipped();
      return new Count(
          node,
          tally.rowsOut(),
          tally.rowsFiltered(),
          tally.nanos(),
          tally.skipped(),
          first == null ? null : Rejected.of(node, first));
    }

    public SharedRun.Tally tally() {
      return new SharedRun.Tally(
          rowsOut, rowsFiltered, nanos, skipped, firstSkipped == null ? null : firstSkipped.row());
    }
  }

  /** A bad row, with the node of the whole flow that rejected it. */
  public record Rejected(
      int node,
      Fault problem,
      String source,
      long line,
      @Nullable String column,
      @Nullable String raw)
      implements Serializable {
    static Rejected of(int node, BadRow row) {
      return new Rejected(
          node, Fault.of(row.problem()), row.source(), row.line(), row.column(), row.raw());
    }

    public BadRow row() {
      return new BadRow(problem.error(), source, line, column, raw);
    }
  }

  /** A task's own count of skipped rows is left out, since the driver adds them up. */
  static List<Fault> warningsOf(Activity activity) {
    return activity.warnings().stream()
        .filter(warning -> !warning.code().equals(EngineErrors.ROWS_SKIPPED))
        .map(warning -> Fault.of(warning.code().error(warning.message(), "")))
        .toList();
  }
}
