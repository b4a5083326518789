package dev.penstock.sql.statement;

import dev.penstock.api.Column;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Type;
import dev.penstock.engine.flow.Configured;
import dev.penstock.engine.flow.FlowBuilder;
import dev.penstock.engine.flow.FlowPath;
import dev.penstock.sql.SqlErrors;
import dev.penstock.sql.StatementContext;
import dev.penstock.sql.plan.Planner;
import dev.penstock.sql.plan.SavedCall;
import dev.penstock.store.ColumnDefinition;
import dev.penstock.store.Target;
import dev.penstock.store.VirtualTable;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.util.Util;

/**
 * A virtual table that stands for an adapter's destination, as the target of an INSERT.
 *
 * @param columns none if it takes whatever the statement gives
 */
record DestinationTable(String name, List<ColumnDefinition> columns, Configured destination)
    implements Target {
  static DestinationTable of(VirtualTable table, Planner planner) {
    // Nothing here could keep a NULL out, so the destination is left to judge it.
    return new DestinationTable(
        table.name(),
        table.columns().stream().map(column -> nullable(column.name(), column.type())).toList(),
        new SavedCall(planner, table).destination());
  }

  private static ColumnDefinition nullable(String name, Type type) {
    return new ColumnDefinition(name, type.withNullable(true), null, null);
  }

  /** Whether this target has no columns of its own. */
  static boolean isOpen(Target target) {
    return target instanceof DestinationTable && target.columns().isEmpty();
  }

  /** With the columns of a query, under any names that the statement lists. */
  DestinationTable taking(List<Column> given, List<SqlIdentifier> listed) {
    if (!listed.isEmpty() && listed.size() != given.size()) {
      throw SqlErrors.COLUMNS_DO_NOT_MATCH.error(
          listed.size() + " columns are named, and the query has " + given.size() + ".",
          "Name them all, or none.");
    }
    List<ColumnDefinition> taken =
        IntStream.range(0, given.size())
            .mapToObj(
                at ->
                    nullable(
                        listed.isEmpty() ? given.get(at).name() : Util.last(listed.get(at).names),
                        given.get(at).type()))
            .toList();
    Tables.requireDistinct(
        taken.stream().map(ColumnDefinition::name).toList(), "Rename one with AS.");
    return new DestinationTable(name, taken, destination);
  }

  void end(FlowBuilder flow, FlowPath rows, StatementContext context) {
    try {
      context.secrecy().screening(() -> flow.add(destination, List.of(rows)));
    } catch (PenstockException e) {
      throw e.at("virtual table " + name);
    }
  }

  void startWriting(StatementContext context) {
    if (context.transaction().spansStatements()) {
      context
          .activity()
          .warn(
              SqlErrors.NOT_IN_TRANSACTION,
              name + " commits at the end of this statement, and a ROLLBACK does not reach it.");
    }
  }
}
