package dev.penstock.sql.statement;

import dev.penstock.api.Column;
import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Type;
import dev.penstock.api.ValueText;
import dev.penstock.engine.expression.Constant;
import dev.penstock.engine.expression.Expression;
import dev.penstock.engine.expression.Reference;
import dev.penstock.engine.flow.FlowBuilder;
import dev.penstock.engine.flow.FlowPath;
import dev.penstock.engine.relational.DerivedColumn;
import dev.penstock.engine.relational.Values;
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
import java.util.Collections;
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
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Plans INSERT: matches the source's columns to the table's, converts them and adds defaults. */
final class Inserts {
  private final Planner planner;
  private final Tables tables;

  Inserts(Planner planner) {
    this.planner = planner;
    this.tables = new Tables(planner);
  }

  Load plan(Statement.Insert insert) {
    Target table = tables.requireTarget(insert.table());

    FlowBuilder flow = new FlowBuilder();
    if (insert.source().getKind() == SqlKind.VALUES && !insert.byName()) {
      List<ColumnDefinition> named = named(insert, table);
      List<SqlNode> rows = rowsOf((SqlCall) insert.source(), named.size());
      List<ColumnDefinition> targets =
          planner.at(
              rows.get(0), () -> byPosition(table, named, ((SqlCall) rows.get(0)).operandCount()));
      FlowPath values = values(flow, table, targets, rows);
      List<Integer> given =
          IntStream.range(0, targets.size())
              .filter(at -> !isLeftToDatabase(table, rows, at))
              .boxed()
              .toList();
      into(
          flow,
          new FlowPath(values.node(), given.stream().map(values.columns()::get).toList()),
          table,
          given.stream().map(targets::get).toList());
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

  private List<ColumnDefinition> named(Statement.Insert insert, Target table) {
    return insert.columns().isEmpty() ? table.columns() : tables.columns(table, insert.columns());
  }

  /** Ends a query at the table. Planning spells a star out, so the caller looks for one first. */
  void addQuery(
      FlowBuilder flow, Statement.Insert insert, Target table, boolean star, Query query) {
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
    } else {
      planner.context().transaction().startWriting();
    }
  }

  /**
   * Only an attached database knows its own defaults, and gives them to columns that are left out.
   */
  private boolean isLeftToDatabase(Target table, List<SqlNode> rows, int position) {
    long defaults =
        rows.stream()
            .filter(row -> ((SqlCall) row).operand(position).getKind() == SqlKind.DEFAULT)
            .count();
    if (table instanceof AttachedTable && defaults > 0 && defaults < rows.size()) {
      throw planner.located(
          rows.get(0),
          ErrorCode.NOT_SUPPORTED.error(
              "in an attached table, a column is DEFAULT in every row of VALUES or in none.",
              "Insert those rows with a statement of their own."));
    }
    return table instanceof AttachedTable && defaults > 0;
  }

  /** The rows of VALUES, with DEFAULT VALUES spelled out. */
  private static List<SqlNode> rowsOf(SqlCall values, int width) {
    if (values.<SqlCall>operand(0).operandCount() > 0) {
      return values.getOperandList();
    }
    SqlParserPos place = values.getParserPosition();
    return List.of(
        SqlStdOperatorTable.ROW.createCall(
            place, Collections.nCopies(width, SqlStdOperatorTable.DEFAULT.createCall(place))));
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

  /** Each value is converted for its own column, so the rows need not agree on their types. */
  private FlowPath values(
      FlowBuilder flow, Target table, List<ColumnDefinition> targets, List<SqlNode> rows) {
    List<List<@Nullable Object>> values = new ArrayList<>();
    for (SqlNode row : rows) {
      List<SqlNode> cells = ((SqlCall) row).getOperandList();
      if (cells.size() != targets.size()) {
        throw planner.located(
            row,
            SqlErrors.COLUMNS_DO_NOT_MATCH.error(
                "this row has "
                    + cells.size()
                    + " values, and the first has "
                    + targets.size()
                    + ".",
                "Write DEFAULT or NULL for a missing one."));
      }
      List<@Nullable Object> converted = new ArrayList<>();
      for (SqlNode cell : cells) {
        converted.add(valueOf(cell, table, targets.get(converted.size())));
      }
      values.add(converted);
    }
    List<Column> columns = new ArrayList<>();
    for (ColumnDefinition target : targets) {
      int at = columns.size();
      // Such a column travels as text, so that the flow meets its bad values and can reject them.
      boolean unconverted = values.stream().anyMatch(row -> row.get(at) instanceof Unconverted);
      if (unconverted) {
        values.forEach(row -> row.set(at, textOf(row.get(at))));
      }
      columns.add(
          new Column(
              Column.UNUSED,
              target.name(),
              unconverted ? Type.VARCHAR : target.type().withNullable(true)));
    }
    return Values.add(flow, columns, values);
  }

  /** Under LOG ERRORS, a value that its column does not take. */
  private record Unconverted(@Nullable Object value) {}

  private static @Nullable String textOf(@Nullable Object cell) {
    Object value = cell instanceof Unconverted bad ? bad.value() : cell;
    return value == null ? null : ValueText.of(value);
  }

  private @Nullable Object valueOf(SqlNode cell, Target table, ColumnDefinition target) {
    boolean isDefault = cell.getKind() == SqlKind.DEFAULT;
    if (isDefault && table instanceof AttachedTable) {
      return null;
    }
    if (!isDefault) {
      Assignments.requireWritable(planner, cell, target);
    }
    Expression given = isDefault ? planner.defaultOf(target) : planner.constant(cell);
    Supplier<Constant> stored =
        () -> {
          Constant value = Constant.evaluate(Assignments.converted(target, given));
          if (value.value() == null && !target.type().nullable() && !target.identity()) {
            throw StoreErrors.NULL_NOT_ALLOWED.error(
                "table " + table.name() + " takes no NULL here.", "Give a value.");
          }
          return value;
        };
    try {
      return planner.at(cell, () -> forColumn(table, target, stored)).value();
    } catch (PenstockException e) {
      if (planner.context().clauses().errorLog() == null
          || !e.code().sqlState().matches("2[23]...")) {
        throw e;
      }
      return new Unconverted(Constant.evaluate(given).value());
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
    List<DerivedColumn.Definition> values = new ArrayList<>();
    if (table instanceof AttachedTable attached) {
      for (ColumnDefinition column : targets) {
        values.add(
            assigned(table, column, reference(table, column, rows.columns().get(values.size()))));
      }
      flow.add(
          AttachedDestination.inserting(
              attached, targets.stream().map(ColumnDefinition::name).toList()),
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
    flow.add(
        new TableDestination(planner.context().transaction(), (StoredTable) table),
        Projections.derive(flow, rows, values));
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

  private static <T> T forColumn(Target table, ColumnDefinition column, Supplier<T> work) {
    try {
      return work.get();
    } catch (PenstockException e) {
      throw e.at("column " + table.name() + "." + column.name());
    }
  }
}
