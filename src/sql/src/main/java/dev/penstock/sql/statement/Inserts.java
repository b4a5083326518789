package dev.penstock.sql.statement;

import dev.penstock.api.Column;
import dev.penstock.api.PenstockException;
import dev.penstock.engine.expression.Expression;
import dev.penstock.engine.expression.Reference;
import dev.penstock.engine.flow.FlowBuilder;
import dev.penstock.engine.flow.FlowPath;
import dev.penstock.engine.relational.DerivedColumn;
import dev.penstock.engine.run.KeptRows;
import dev.penstock.parser.Statement;
import dev.penstock.sql.SqlErrors;
import dev.penstock.sql.lower.Projections;
import dev.penstock.sql.plan.Planner;
import dev.penstock.sql.plan.Query;
import dev.penstock.store.ColumnDefinition;
import dev.penstock.store.StoreErrors;
import dev.penstock.store.StoredTable;
import dev.penstock.store.TableDestination;
import dev.penstock.store.Target;
import dev.penstock.store.attached.AttachedDestination;
import dev.penstock.store.attached.AttachedTable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlStarExclude;
import org.apache.calcite.sql.SqlStarReplace;
import org.apache.calcite.sql.SqlWith;
import org.jspecify.annotations.Nullable;

/** Plans INSERT: matches the source's columns to the table's, converts them and adds defaults. */
final class Inserts {
  private final Planner planner;
  private final Tables tables;
  private final @Nullable KeyRequest wanted;
  private @Nullable KeptRows keys;

  Inserts(Planner planner) {
    this(planner, null);
  }

  Inserts(Planner planner, @Nullable KeyRequest wanted) {
    this.wanted = wanted;
    this.planner = planner;
    this.tables = new Tables(planner);
  }

  Outcome execute(Statement.Insert insert) {
    Outcome.Done done = plan(insert).execute(planner);
    return new Outcome.Done(done.rowCount(), done.summary(), keys);
  }

  Load plan(Statement.Insert insert) {
    Target table = tables.requireInsertTarget(insert.table());

    FlowBuilder flow = new FlowBuilder();
    if (insert.source().getKind() == SqlKind.VALUES
        && !insert.byName()
        && !DestinationTable.isOpen(table)) {
      new InsertedValues(planner, table, named(insert, table), (SqlCall) insert.source())
          .addTo(flow, this);
    } else {
      addQuery(flow, insert, table, selectsStar(insert.source()), planner.plan(insert.source()));
    }
    return new Load(
        flow.build(),
        List.of(table),
        () -> startWriting(table),
        () -> {},
        "Inserted %s into " + table.name() + ".");
  }

  List<ColumnDefinition> named(Statement.Insert insert, Target table) {
    return insert.columns().isEmpty() ? table.columns() : tables.columns(table, insert.columns());
  }

  /** Ends a query at the table. Planning spells a star out, so the caller looks for one first. */
  void addQuery(
      FlowBuilder flow, Statement.Insert insert, Target named, boolean star, Query query) {
    Target table =
        DestinationTable.isOpen(named)
            ? planner.at(
                insert.table(),
                () -> ((DestinationTable) named).taking(query.columns(), insert.columns()))
            : named;
    List<ColumnDefinition> targets =
        planner.at(
            insert.table(),
            () ->
                insert.byName()
                    ? byName(table, query.columns())
                    : byPosition(table, named(insert, table), query.columns().size()));
    targets.forEach(target -> Assignments.requireWritable(planner, insert.table(), target));
    if (star && insert.columns().isEmpty() && !insert.byName()) {
      refuseOtherOrder(insert, table, targets, query.columns());
    }
    into(flow, planner.lower(query, flow), table, targets);
  }

  void startWriting(Target table) {
    if (table instanceof AttachedTable attached) {
      attached.link().startWriting();
    } else if (table instanceof DestinationTable outside) {
      outside.startWriting(planner.context());
    } else {
      planner.context().transaction().of((StoredTable) table).startWriting();
    }
  }

  /** As in SQL Server, a list that is short of just the identity column leaves that out. */
  static List<ColumnDefinition> byPosition(Target table, List<ColumnDefinition> named, int given) {
    List<ColumnDefinition> withoutIdentity =
        named.stream().filter(column -> !column.identity()).toList();
    if (given == named.size()
        || (given == withoutIdentity.size() && named.equals(table.columns()))) {
      return given == named.size() ? named : withoutIdentity;
    }
    throw SqlErrors.COLUMNS_DO_NOT_MATCH.error(
        given
            + (given == 1 ? " value is" : " values are")
            + " given for "
            + named.size()
            + " columns of "
            + table.name()
            + ".",
        "List the columns after the table's name, or match them by their names with INSERT INTO "
            + table.name()
            + " BY NAME.");
  }

  private static List<ColumnDefinition> byName(Target table, List<Column> source) {
    Tables.requireDistinct(source.stream().map(Column::name).toList(), "Rename one with AS.");
    return source.stream()
        .map(
            column ->
                Tables.column(
                    table,
                    column.name(),
                    "Rename it with AS, or leave it out, as with SELECT * EXCLUDE ("
                        + column.name()
                        + ")."))
        .toList();
  }

  static boolean selectsStar(SqlNode query) {
    if (query instanceof SqlSelect select) {
      return select.getSelectList().stream()
          .anyMatch(
              item ->
                  item instanceof SqlStarExclude
                      || item instanceof SqlStarReplace
                      || (item instanceof SqlIdentifier name && name.isStar()));
    }
    return query.getKind() == SqlKind.EXPLICIT_TABLE
        || (query instanceof SqlCall call
            && query.getKind() != SqlKind.VALUES
            && selectsStar(query instanceof SqlWith with ? with.body : call.operand(0)));
  }

  private void refuseOtherOrder(
      Statement.Insert insert, Target table, List<ColumnDefinition> targets, List<Column> source) {
    for (int position = 0; position < source.size(); position++) {
      String name = source.get(position).name();
      if (!name.equalsIgnoreCase(targets.get(position).name()) && table.column(name).isPresent()) {
        throw planner.located(
            insert.table(),
            SqlErrors.COLUMNS_DO_NOT_MATCH.error(
                "SELECT * has its columns in another order: "
                    + name
                    + " would go into "
                    + table.name()
                    + "."
                    + targets.get(position).name()
                    + ".",
                "Write INSERT INTO "
                    + table.name()
                    + " BY NAME, or list the columns if that is meant."));
      }
    }
  }

  /** Ends a flow at a table. The path's columns go to the targets, and the others get defaults. */
  void into(FlowBuilder flow, FlowPath given, Target table, List<ColumnDefinition> targets) {
    // A row that is rejected from here on is shown under the table's names.
    FlowPath rows =
        given.with(
            IntStream.range(0, targets.size())
                .mapToObj(at -> given.columns().get(at).named(targets.get(at).name()))
                .toList());
    keys = wanted == null ? null : roomFor(table, wanted.columnsOf(table, targets));
    List<DerivedColumn.Definition> values = new ArrayList<>();
    if (table instanceof AttachedTable attached) {
      for (ColumnDefinition column : targets) {
        values.add(
            assigned(table, column, reference(table, column, rows.columns().get(values.size()))));
      }
      flow.add(
          AttachedDestination.inserting(
              attached, targets.stream().map(ColumnDefinition::name).toList(), keys),
          Projections.derive(flow, rows, values));
      return;
    }
    for (ColumnDefinition column : table.columns()) {
      int position = targets.indexOf(column);
      if (position < 0
          && !column.type().nullable()
          && column.defaultSql() == null
          && !column.identity()) {
        throw StoreErrors.NULL_NOT_ALLOWED.error(
            "column "
                + column.name()
                + " of "
                + table.name()
                + " takes no NULL, has no default, and is given no value.",
            "Give it one.");
      }
      values.add(
          assigned(
              table,
              column,
              position < 0
                  ? planner.defaultOf(column)
                  : reference(table, column, rows.columns().get(position))));
    }
    FlowPath converted = Projections.derive(flow, rows, values);
    if (table instanceof DestinationTable outside) {
      outside.end(flow, converted, planner.context());
    } else {
      StoredTable stored = (StoredTable) table;
      flow.add(
          new TableDestination(planner.context().transaction().of(stored), stored, keys),
          converted);
    }
  }

  private @Nullable KeptRows roomFor(Target table, List<ColumnDefinition> columns) {
    if (columns.isEmpty()) {
      return null;
    }
    KeptRows room =
        new KeptRows(
            columns.stream()
                .map(
                    column ->
                        table instanceof AttachedTable attached
                            ? attached.attachedColumn(column.name()).definition()
                            : column)
                .map(ColumnDefinition::toColumn)
                .toList());
    planner.context().ending().ifUndone(room::close);
    return room;
  }

  /** A value goes by its target's name, so that an error in converting it names that. */
  static Expression reference(Target table, ColumnDefinition target, Column value) {
    return new Reference(value.named(table.name() + "." + target.name()));
  }

  static DerivedColumn.Definition assigned(
      Target table, ColumnDefinition column, Expression value) {
    return new DerivedColumn.Definition(
        column.name(), forColumn(table, column, () -> Assignments.converted(column, value)));
  }

  static <T> T forColumn(Target table, ColumnDefinition column, Supplier<T> work) {
    try {
      return work.get();
    } catch (PenstockException e) {
      throw e.at("column " + table.name() + "." + column.name());
    }
  }
}
