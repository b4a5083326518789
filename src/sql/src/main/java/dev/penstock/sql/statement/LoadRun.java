package dev.penstock.sql.statement;

import dev.penstock.api.Source;
import dev.penstock.engine.RowCounts;
import dev.penstock.engine.flow.BuiltIn;
import dev.penstock.engine.flow.Node;
import dev.penstock.engine.run.FlowRun;
import dev.penstock.parser.Clauses;
import dev.penstock.sql.SqlErrors;
import dev.penstock.sql.StatementContext;
import dev.penstock.sql.plan.Planner;
import dev.penstock.sql.plan.Sources;
import dev.penstock.store.TableSource;
import dev.penstock.store.attached.DeferredConstraints;
import java.util.List;
import java.util.Locale;

/** Runs a load, with its bookmarks and its error table. */
final class LoadRun {
  private final Load load;
  private final Planner planner;
  private final StatementContext context;
  private final FlowRun run;
  private long rejected;

  /** Validates the load before anything is touched. */
  LoadRun(Load load, Planner planner) {
    this.load = load;
    this.planner = planner;
    this.context = planner.context();
    BookmarkRules.check(load, context);
    context.announceFlow();
    this.run = new FlowRun(load.flow(), context.engine(), context.activity());
  }

  FlowRun run() {
    Clauses.ErrorLog clause = context.clauses().errorLog();
    if (clause == null) {
      move(() -> {}, () -> {});
      return run;
    }
    ErrorTable errors = new ErrorTable(planner, clause, load.tables());
    // A later step may fail too, up to the commit itself, and the rows are kept all the same.
    context.ending().ifUndone(errors::saveAfterFailure);
    context.ending().always(errors::close);
    context.activity().logBadRowsTo(errors.rows());
    DeferredConstraints deferred = new DeferredConstraints(load.flow(), context.transaction());
    try {
      move(
          deferred::hasten,
          () -> {
            context.activity().logBadRowsTo(null);
            List<Node> destinations = load.flow().destinations();
            errors.judge(
                rowsRead(),
                destinations.size() > 1
                    && destinations.stream().anyMatch(node -> run.rowsOut(node.id()) > 0));
            deferred.checkTheRest();
            errors.saveForCommit();
          });
    } finally {
      context.activity().logBadRowsTo(null);
    }
    errors.markOnCommit();
    rejected = errors.rows().size();
    if (rejected > 0) {
      context
          .activity()
          .warn(
              SqlErrors.ROWS_REJECTED,
              RowCounts.text(rejected)
                  + " went to "
                  + clause.table()
                  + ", under run_id '"
                  + errors.rows().runId()
                  + "'.");
    }
    return run;
  }

  private void move(Runnable beforeRows, Runnable beforeCommit) {
    load.before().run();
    context.bookmarks().claimFor(load.tables());
    beforeRows.run();
    // A file or an adapter's destination has tidying to do that its user should find done.
    if (!load.tables().isEmpty()
        && load.tables().stream().noneMatch(DestinationTable.class::isInstance)) {
      context.activity().forecast().beginUndoable();
    }
    run.run(
        () -> {
          context.activity().forecast().endUndoable();
          beforeCommit.run();
        });
    context.bookmarks().save();
    load.after().run();
  }

  /**
   * The rows that came to be loaded. Where files are read, a table is there only to be consulted.
   */
  private long rowsRead() {
    List<Node> sources =
        load.flow().nodes().stream()
            .filter(node -> node.component() instanceof Source)
            .filter(
                node ->
                    node.outputs().stream()
                        .noneMatch(column -> column.name().equals(TableSource.ROW_ID.name())))
            .toList();
    List<Node> outside =
        sources.stream()
            .filter(
                node ->
                    !Sources.isTable(node.configured()) && !(node.component() instanceof BuiltIn))
            .toList();
    List<Node> counted =
        !outside.isEmpty()
            ? outside
            : !sources.isEmpty()
                ? sources
                : load.flow().nodes().stream()
                    .filter(node -> node.component() instanceof Source)
                    .toList();
    return counted.stream()
        .mapToLong(node -> run.rowsOut(node.id()) + run.rowsRejected(node.id()))
        .sum();
  }

  Outcome.Done execute() {
    run();
    String summary = load.summary();
    long loaded = 0;
    for (Node destination : load.flow().destinations()) {
      loaded += run.rowsOut(destination.id());
      summary = summary.replaceFirst("%s", RowCounts.text(run.rowsOut(destination.id())));
    }
    if (context.clauses().errorLog() != null) {
      summary +=
          String.format(
              Locale.ROOT, " Read %,d, loaded %,d, rejected %,d.", rowsRead(), loaded, rejected);
    }
    return new Outcome.Done(loaded, summary);
  }
}
