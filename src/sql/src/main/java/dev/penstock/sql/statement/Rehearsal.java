package dev.penstock.sql.statement;

import dev.penstock.engine.run.FlowRun;
import dev.penstock.parser.Clauses;
import dev.penstock.parser.Statement;
import dev.penstock.sql.Rehearser;
import dev.penstock.sql.StatementContext;
import dev.penstock.sql.plan.AttachedName;
import dev.penstock.sql.plan.Planner;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.util.Util;

/**
 * Checks a statement that would move rows or change an attached database, in place of running it.
 */
record Rehearsal(Statements statements, Planner planner, Rehearser rehearser) {
  /** Empty for one that touches only the scratch workspace's catalog, and so is run as it is. */
  Optional<Outcome> execute(Statement statement) {
    return check(statement) ? Optional.of(new Outcome.Done(0, "Checked.")) : Optional.empty();
  }

  private boolean check(Statement statement) {
    Tables tables = new Tables(planner);
    if (statement instanceof Statement.Query query) {
      rehearser.gives(planner.validate(planner.plan(query.query())));
    } else if (statement instanceof Statement.Explain explain) {
      return explain.analyze() && check(explain.statement());
    } else if (statement instanceof Statement.Assert assertion) {
      Conditions.test(new Statement.Test(assertion.condition().node()), planner);
      Optional.ofNullable(assertion.message()).ifPresent(planner::constant);
    } else if (statement instanceof Statement.ResetBookmark reset) {
      planner.text(reset.name(), "the bookmark");
    } else if (statement instanceof Statement.Truncate truncate
        && AttachedName.isMeant(truncate.table())) {
      tables.requireAttached(truncate.table());
    } else if (statement instanceof Statement.Change change
        && new AttachedStatements(planner).deletesAll(change)) {
      tables.requireAttached(change.target().table());
    } else if (statement instanceof Statement.Drop drop) {
      drop.names().forEach(name -> drop(name, drop));
    } else if (statement instanceof Statement.CreateTable create
        && AttachedName.isMeant(create.name())) {
      createAttached(create);
    } else {
      Optional<Load> load = statements.loadOf(statement);
      load.ifPresent(this::validate);
      if (statement instanceof Statement.CreateTable) {
        load.ifPresent(
            made -> {
              made.before().run();
              made.after().run();
            });
      }
      return load.isPresent();
    }
    return true;
  }

  private void createAttached(Statement.CreateTable create) {
    AttachedCreation creation = new AttachedCreation(planner, create);
    if (!creation.keeps()) {
      creation.load().ifPresentOrElse(this::validate, () -> creation.define(null));
      rehearser.leavesUndone(Util.last(create.name().names));
    }
  }

  private void drop(SqlIdentifier name, Statement.Drop drop) {
    Tables tables = new Tables(planner);
    if (!AttachedName.isMeant(name)) {
      new Definitions(planner)
          .execute(new Statement.Drop(drop.view(), drop.ifExists(), List.of(name)));
    } else if (!drop.ifExists() || tables.attachedName(name).find().isPresent()) {
      rehearser.leavesUndone(tables.requireAttached(name).table());
    }
  }

  private void validate(Load load) {
    StatementContext context = planner.context();
    BookmarkRules.check(load, context);
    FlowRun.validate(load.flow());
    Clauses.ErrorLog clause = context.clauses().errorLog();
    if (clause == null) {
      return;
    }
    if (AttachedName.isMeant(clause.table())
        && new Tables(planner).attachedName(clause.table()).find().isEmpty()) {
      rehearser.leavesUndone(Util.last(clause.table().names));
    } else {
      new ErrorTable(planner, clause, load.tables()).close();
    }
  }
}
