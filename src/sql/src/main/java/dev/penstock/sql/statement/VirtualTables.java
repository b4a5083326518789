package dev.penstock.sql.statement;

import dev.penstock.api.Column;
import dev.penstock.api.Source;
import dev.penstock.engine.flow.Binding;
import dev.penstock.engine.flow.Configured;
import dev.penstock.engine.flow.FlowBuilder;
import dev.penstock.engine.plugin.ComponentType;
import dev.penstock.parser.Statement;
import dev.penstock.sql.ComponentRules;
import dev.penstock.sql.SqlErrors;
import dev.penstock.sql.StatementContext;
import dev.penstock.sql.operator.CallRewrites;
import dev.penstock.sql.plan.ColumnDrift;
import dev.penstock.sql.plan.ComponentArguments;
import dev.penstock.sql.plan.Planner;
import dev.penstock.sql.plan.SavedCall;
import dev.penstock.sql.plan.Sources;
import dev.penstock.store.ColumnDefinition;
import dev.penstock.store.TableDefinition;
import dev.penstock.store.VirtualTable;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;

/** CREATE VIRTUAL TABLE, and ALTER TABLE ... REFRESH. */
final class VirtualTables {
  private VirtualTables() {}

  static VirtualTable define(String name, Statement.CreateVirtualTable create, Planner planner) {
    SqlCall call = create.source();
    ComponentArguments arguments = argumentsOf(call, planner);
    ComponentType type = arguments.type();
    arguments.values().values().forEach(value -> Definitions.requireNoSecret(value, call, planner));
    Configured component = planner.at(call, () -> arguments.create(planner));

    List<Column> columns =
        create.columns().stream()
            .map(
                column ->
                    new Column(
                        Column.UNUSED,
                        column.name().getSimple(),
                        CallRewrites.typeOf(column.type())))
            .toList();
    Tables.requireDistinct(columns.stream().map(Column::name).toList(), "Name it once.");
    if (type.is(Source.class)) {
      if (!columns.isEmpty()) {
        throw planner.located(
            create.name(),
            SqlErrors.INVALID_SQL.error(
                type.name() + " is a source, which names its own columns.", "Leave the list out."));
      }
      columns = planner.at(call, () -> arguments.naming(() -> Sources.bind(component).outputs()));
    } else if (!columns.isEmpty()) {
      List<List<Column>> inputs = List.of(columns);
      planner.at(
          call,
          () ->
              arguments.naming(
                  () -> Binding.derive(component, inputs, new FlowBuilder()::newColumn).orThrow()));
    }
    return new VirtualTable(
        name,
        type.name(),
        type.version(),
        type.anchored(arguments.values(), Path.of("").toAbsolutePath()),
        columns.stream().map(ColumnDefinition::of).toList(),
        planner.context().permissions().asMaker());
  }

  private static ComponentArguments argumentsOf(SqlCall call, Planner planner) {
    StatementContext context = planner.context();
    String name = call.getOperator().getNameAsId().toString();
    Optional<ComponentType> destination = SavedCall.insertTarget(context.components(), name);
    if (destination.isPresent()
        && context.components().find(name).filter(type -> type.is(Source.class)).isEmpty()) {
      ComponentRules.check(destination.get(), context.permissions());
      return ComponentArguments.of(destination.get(), call.getOperandList(), call, planner);
    }

    ComponentArguments arguments = ComponentArguments.of(call, planner);
    if (!arguments.type().is(Source.class)) {
      throw planner.located(
          call,
          SqlErrors.INVALID_SQL.error(
              arguments.type().name() + " is not a source or a destination.",
              "Use CREATE VIEW to give a name to a transform's result."));
    }
    return arguments;
  }

  static Outcome refresh(SqlIdentifier name, Planner planner) {
    StatementContext context = planner.context();
    TableDefinition found = new Tables(planner).require(name);
    if (!(found instanceof VirtualTable old)) {
      throw planner.located(
          name,
          SqlErrors.WRONG_KIND_OF_TABLE.error(
              found.name() + " is a " + found.kindName() + ", which has no source to look at.",
              "REFRESH is for virtual tables."));
    }

    VirtualTable table = new SavedCall(planner, old).refreshed();
    if (table.equals(old)) {
      return new Outcome.Done(0, "Kept " + old.name() + ", which is up to date.");
    }
    context.catalog().requireShown(table);
    context.transaction().startWriting();
    context.transaction().remove(old);
    context.transaction().add(table);

    String version =
        table.version() == old.version()
            ? ""
            : " to version " + table.version() + " of " + table.component();
    String changes =
        new ColumnDrift(old, table.columns().stream().map(ColumnDefinition::toColumn).toList())
            .summary();
    return new Outcome.Done(
        0, "Refreshed " + old.name() + version + (changes.isEmpty() ? "" : ": " + changes) + ".");
  }
}
