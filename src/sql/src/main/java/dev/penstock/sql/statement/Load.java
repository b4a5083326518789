package dev.penstock.sql.statement;

import dev.penstock.engine.flow.Flow;
import dev.penstock.engine.run.FlowRun;
import dev.penstock.sql.StatementContext;
import java.util.Locale;

/**
 * A statement that moves rows into a table or a file, planned but not yet run.
 *
 * @param before makes room for the rows
 * @param after makes them the table's, if that takes more than the commit
 * @param summary a sentence with {@code %s} for the number of rows
 */
record Load(Flow flow, Runnable before, Runnable after, String summary) {
  /** Validates the flow before anything is touched, and runs it. */
  FlowRun run(StatementContext context) {
    FlowRun run = new FlowRun(flow, context.engine(), context.activity());

    before.run();
    run.run();
    after.run();
    return run;
  }

  Outcome.Done execute(StatementContext context) {
    FlowRun run = run(context);
    long rows =
        flow.destinations().stream().mapToLong(destination -> run.rowsOut(destination.id())).sum();
    return new Outcome.Done(rows, summary.replaceFirst("%s", count(rows)));
  }

  static String count(long rows) {
    return String.format(Locale.ROOT, "%,d %s", rows, rows == 1 ? "row" : "rows");
  }
}
