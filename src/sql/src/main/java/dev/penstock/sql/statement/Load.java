package dev.penstock.sql.statement;

import dev.penstock.engine.flow.Flow;
import dev.penstock.engine.run.FlowRun;
import dev.penstock.sql.plan.Planner;
import dev.penstock.store.Target;
import java.util.List;

/**
 * A statement that moves rows into tables or a file, planned but not yet run.
 *
 * @param tables the destinations; none for a file
 * @param before makes room for the rows
 * @param after makes them the table's, if that takes more than the commit
 * @param summary a sentence with {@code %s} for the number of rows of each destination
 */
record Load(Flow flow, List<Target> tables, Runnable before, Runnable after, String summary) {
  FlowRun run(Planner planner) {
    return new LoadRun(this, planner).run();
  }

  Outcome.Done execute(Planner planner) {
    return new LoadRun(this, planner).execute();
  }
}
