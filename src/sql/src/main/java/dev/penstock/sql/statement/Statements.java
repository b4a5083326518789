package dev.penstock.sql.statement;

import dev.penstock.api.Column;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Procedure;
import dev.penstock.api.Type;
import dev.penstock.engine.expression.Constant;
import dev.penstock.engine.flow.Configured;
import dev.penstock.engine.flow.FlowBuilder;
import dev.penstock.engine.flow.FlowPath;
import dev.penstock.engine.relational.Values;
import dev.penstock.engine.run.FlowRun;
import dev.penstock.engine.run.ResultStream;
import dev.penstock.parser.Statement;
import dev.penstock.sql.SqlErrors;
import dev.penstock.sql.StatementContext;
import dev.penstock.sql.operator.CallRewrites;
import dev.penstock.sql.plan.AttachedName;
import dev.penstock.sql.plan.ComponentArguments;
import dev.penstock.sql.plan.Planner;
import dev.penstock.sql.plan.Query;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Runs one statement inside a transaction that its caller ends. */
public final class Statements {
  private final Planner planner;
  private final StatementContext context;

  public Statements(Planner planner) {
    this.planner = planner;
    this.context = planner.context();
  }

  public Outcome execute(Statement statement) {
    return context
        .rehearser()
        .flatMap(rehearser -> new Rehearsal(this, planner, rehearser).execute(statement))
        .orElseGet(() -> run(statement));
  }

  /** The same for a caller that may want the keys of an INSERT. */
  public Outcome execute(Statement statement, @Nullable KeyRequest keys) {
    return keys != null && statement instanceof Statement.Insert insert
        ? new Inserts(planner, keys).execute(insert)
        : execute(statement);
  }

  private Outcome run(Statement statement) {
    if (statement instanceof Statement.Query query) {
      FlowBuilder flow = new FlowBuilder();
      Query planned = planner.plan(query.query());
      FlowPath rows = planner.lower(planned, flow);
      context.announceFlow();
      return new Outcome.Rows(stream(flow, rows), planned.identities());
    }
    if (statement instanceof Statement.Explain explain) {
      return show(Inspections.PLAN, Inspections.explain(this, explain, planner));
    }
    if (statement instanceof Statement.Describe describe) {
      return show(Inspections.DESCRIPTION, Inspections.describe(describe, planner));
    }
    if (statement instanceof Statement.ShowTables show) {
      return show(Inspections.TABLES, Inspections.tables(show, planner));
    }
    if (statement instanceof Statement.ShowDatabases) {
      return show(Inspections.DATABASES, Inspections.databases(context));
    }
    if (statement instanceof Statement.Assign assign) {
      return assign(assign);
    }
    if (statement instanceof Statement.Test test) {
      return Conditions.test(test, planner);
    }
    if (statement instanceof Statement.Assert assertion) {
      return Conditions.check(assertion, planner);
    }
    if (statement instanceof Statement.Call call) {
      return call(call.procedure());
    }
    return new AttachedStatements(planner)
        .execute(statement)
        .or(() -> loadOf(statement).map(load -> load.execute(planner)))
        .orElseGet(() -> new Definitions(planner).execute(statement));
  }

  /** The flow of a statement that loads a table or a file; empty for any other. */
  Optional<Load> loadOf(Statement statement) {
    if (statement instanceof Statement.Change change) {
      return Optional.of(new Changes(planner, change).plan());
    }
    if (statement instanceof Statement.Copy copy) {
      return Optional.of(Exports.plan(copy, planner));
    }
    if (statement instanceof Statement.FanOut fanOut) {
      return Optional.of(new FanOuts(planner, fanOut).plan());
    }
    if (statement instanceof Statement.Insert insert) {
      return Optional.of(new Inserts(planner).plan(insert));
    }
    if (!(statement instanceof Statement.CreateTable create)) {
      return Optional.empty();
    }
    return AttachedName.isMeant(create.name())
        ? new AttachedCreation(planner, create).load()
        : new TableCreation(planner, create).load();
  }

  private Outcome assign(Statement.Assign assign) {
    String name = assign.variable().getSimple();
    SqlNode given = assign.value();
    Supplier<Constant> value =
        () -> given == null ? new Constant(Type.VARCHAR, null) : planner.constant(given);
    SqlDataTypeSpec type = assign.type();
    planner.at(
        assign.variable(),
        () -> {
          if (type == null) {
            context.variables().set(name, value.get());
          } else {
            context.variables().declare(name, CallRewrites.typeOf(type), assign.secret(), value);
          }
          return name;
        });
    return new Outcome.Done(0, (type == null ? "Set " : "Declared ") + name + ".");
  }

  private Outcome call(SqlCall call) {
    ComponentArguments arguments = ComponentArguments.of(call, planner);
    if (!arguments.type().isCalled()) {
      throw planner.located(
          call,
          SqlErrors.INVALID_SQL.error(
              arguments.type().name() + " is not a procedure.", "Use it in the FROM of a query."));
    }
    Configured called = planner.at(call, () -> arguments.create(planner));
    if (!context.session().attendant().takesOver(called)) {
      if (!(called.component() instanceof Procedure)) {
        throw planner.located(
            call,
            SqlErrors.INVALID_SQL.error(
                called.name() + " is a log provider.", "Call it at the top of a package."));
      }
      FlowRun.call(called, context.engine(), context.activity());
    }
    return new Outcome.Done(0, "Called " + arguments.type().name() + ".");
  }

  private Outcome show(List<Column> columns, List<List<@Nullable Object>> rows) {
    FlowBuilder flow = new FlowBuilder();
    return new Outcome.Rows(stream(flow, Values.add(flow, columns, rows)), Set.of());
  }

  /** Waits for the first rows, so that a query that cannot start fails here. */
  private ResultStream stream(FlowBuilder flow, FlowPath path) {
    context.bookmarks().readAll();
    ResultStream rows = new ResultStream(flow, path, context.engine(), context.activity());
    try {
      rows.awaitRows();
    } catch (PenstockException e) {
      rows.close();
      throw e;
    }
    return rows;
  }
}
