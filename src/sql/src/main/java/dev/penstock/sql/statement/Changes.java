package dev.penstock.sql.statement;

import dev.penstock.api.Column;
import dev.penstock.api.Condition;
import dev.penstock.api.ErrorCode;
import dev.penstock.api.Type;
import dev.penstock.engine.expression.Case;
import dev.penstock.engine.expression.Constant;
import dev.penstock.engine.expression.Expression;
import dev.penstock.engine.expression.Reference;
import dev.penstock.engine.flow.FlowBuilder;
import dev.penstock.engine.flow.FlowPath;
import dev.penstock.engine.function.Casts;
import dev.penstock.engine.function.Choices;
import dev.penstock.engine.relational.DerivedColumn;
import dev.penstock.parser.Selects;
import dev.penstock.parser.Statement;
import dev.penstock.sql.SqlErrors;
import dev.penstock.sql.lower.Projections;
import dev.penstock.sql.plan.Planner;
import dev.penstock.sql.plan.Query;
import dev.penstock.sql.rel.Rels;
import dev.penstock.sql.types.TypeFactory;
import dev.penstock.store.ColumnDefinition;
import dev.penstock.store.StoredTable;
import dev.penstock.store.TableChanges;
import dev.penstock.store.TableSource;
import dev.penstock.store.Target;
import dev.penstock.store.Transaction;
import dev.penstock.store.attached.AttachedColumn;
import dev.penstock.store.attached.AttachedDestination;
import dev.penstock.store.attached.AttachedTable;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/**
 * Plans UPDATE, DELETE and MERGE as one query that feeds a {@link TableChanges}. For each row the
 * query gives its id, the number of the action that applies, its old values (of an attached table,
 * its key) and the actions' values.
 */
final class Changes {
  private static final int ROW_ID = 0;
  private static final int ACTION = 1;
  private static final int FIRST_OLD_VALUE = 2;

  private final Planner planner;
  private final Statement.Change change;
  private final Target table;
  private final boolean onlyDeletes;
  private final List<SqlNode> items = new ArrayList<>();

  // For each action, the item that holds its value for a column; none for DEFAULT.
  private final List<Map<ColumnDefinition, OptionalInt>> assignments = new ArrayList<>();
  private final Map<Integer, Integer> actionOfItem = new HashMap<>();
  private final Map<String, Integer> oldValues = new HashMap<>();
  private final ChangeJoin join;

  Changes(Planner planner, Statement.Change change) {
    this.planner = planner;
    this.change = change;
    this.join = new ChangeJoin(planner, change);
    this.table = join.table();
    this.onlyDeletes = change.actions().stream().allMatch(Statement.Action::deletes);
  }

  Load plan() {
    requireWholeSource(
        planner.context().clauses().errorLog() != null,
        "a rejected row",
        "Load the source into a table with LOG ERRORS, and look at its bad rows before the MERGE.");
    Query query = query((value, column) -> value);
    requireWholeSource(
        !planner.context().bookmarks().opened().isEmpty(),
        "a row that the bookmark has passed",
        "Take the bookmark out.");
    FlowBuilder flow = new FlowBuilder();
    FlowPath rows =
        planner.lower(
            new Query(guarded(query.algebra()), query.columns(), query.parameters()), flow);
    Transaction transaction = planner.context().transaction();
    if (table instanceof AttachedTable attached) {
      addDestination(flow, rows, attached);
    } else {
      flow.add(
          new TableChanges(
              transaction.of((StoredTable) table),
              (StoredTable) table,
              planner.context().clauses().errorLog() != null),
          Projections.derive(flow, offered(flow, rows), newRow(rows.columns())));
    }
    Runnable before =
        () -> {
          new Inserts(planner).startWriting(table);
          if (table instanceof StoredTable stored) {
            transaction.of(stored).lock(stored);
          }
        };
    String verb =
        change.isMerge() ? "Merged %s into " : onlyDeletes ? "Deleted %s from " : "Updated %s in ";
    return new Load(flow.build(), List.of(table), before, () -> {}, verb + table.name() + ".");
  }

  /** Plans the query, with each value that an action gives to a column as this leaves it. */
  Query query(BiFunction<SqlNode, ColumnDefinition, SqlNode> given) {
    items.add(join.targetColumn(TableSource.ROW_ID.name()));
    items.add(join.actionNumber());
    if (table instanceof AttachedTable attached) {
      requireKey(attached).forEach(column -> addOldValue(column.name()));
    } else if (!onlyDeletes) {
      table.columns().forEach(column -> addOldValue(column.name()));
    }
    change.actions().forEach(this::addValues);
    assignments.forEach(
        values ->
            values.forEach(
                (column, item) ->
                    item.ifPresent(at -> items.set(at, given.apply(items.get(at), column)))));
    return planner.planChange(
        Selects.of(items, join.from(), change.isMerge() ? null : change.condition()),
        table,
        join.standIns());
  }

  private void requireWholeSource(boolean isPartial, String leftOut, String wayOut) {
    if (isPartial
        && change.actions().stream()
            .anyMatch(action -> action.match() == Statement.Match.TARGET_ONLY)) {
      throw planner.located(
          change.target().table(),
          SqlErrors.INVALID_SQL.error(
              "WHEN NOT MATCHED BY SOURCE would take "
                  + leftOut
                  + " for one that the source lacks.",
              wayOut));
    }
  }

  private List<AttachedColumn> requireKey(AttachedTable attached) {
    if (attached.key().isEmpty()) {
      throw planner.located(
          change.target().table(),
          ErrorCode.NOT_SUPPORTED.error(
              attached.name() + " has no primary key by which to find its rows.",
              "Give it one, or change it with CALL execute_sql(...)."));
    }
    return attached.key();
  }

  /** There each action is a statement of its own, which names only the columns that it sets. */
  private void addDestination(FlowBuilder flow, FlowPath rows, AttachedTable attached) {
    List<DerivedColumn.Definition> values = new ArrayList<>();
    for (Column column : rows.columns().subList(0, FIRST_OLD_VALUE + attached.key().size())) {
      values.add(new DerivedColumn.Definition(column.name(), new Reference(column)));
    }
    List<AttachedDestination.Action> actions = new ArrayList<>();
    for (Statement.Action action : change.actions()) {
      List<String> given = new ArrayList<>();
      List<String> defaulted = new ArrayList<>();
      assignments
          .get(actions.size())
          .forEach(
              (column, item) -> {
                (item.isPresent() ? given : defaulted).add(column.name());
                item.ifPresent(
                    at ->
                        values.add(
                            Inserts.assigned(
                                table,
                                column,
                                Inserts.reference(table, column, rows.columns().get(at)))));
              });
      AttachedDestination.Verb verb =
          action.deletes()
              ? AttachedDestination.Verb.DELETE
              : action.match() == Statement.Match.SOURCE_ONLY
                  ? AttachedDestination.Verb.INSERT
                  : AttachedDestination.Verb.UPDATE;
      actions.add(new AttachedDestination.Action(verb, given, defaulted));
    }
    flow.add(
        new AttachedDestination(attached, actions, true, null),
        Projections.derive(flow, offered(flow, rows), values));
  }

  /**
   * For the error table: a row whose value will not convert is shown as its action would have left
   * it, under the table's names. The query's own columns go on under names that are not shown.
   */
  private FlowPath offered(FlowBuilder flow, FlowPath rows) {
    if (planner.context().clauses().errorLog() == null) {
      return rows;
    }
    List<Column> given = rows.columns();
    List<DerivedColumn.Definition> columns = new ArrayList<>();
    given.forEach(
        column ->
            columns.add(new DerivedColumn.Definition("$" + column.name(), new Reference(column))));
    for (ColumnDefinition column : table.columns()) {
      Map<Integer, Expression> values = new HashMap<>();
      for (int action = 0; action < assignments.size(); action++) {
        int item = itemFor(action, column);
        if (item >= 0) {
          values.put(action, new Reference(given.get(item)));
        }
      }
      List<Type> types =
          values.values().stream()
              .map(value -> value.type().withNullable(true))
              .distinct()
              .toList();
      if (!types.isEmpty()) {
        Type loose =
            Type.of(
                column.type().kind() == Type.Kind.VARBINARY
                    ? Type.Kind.VARBINARY
                    : Type.Kind.VARCHAR);
        Type type = types.size() == 1 ? types.get(0) : loose;
        Expression none = new Constant(type, null);
        columns.add(
            new DerivedColumn.Definition(
                column.name(),
                byAction(
                    given, type, action -> Casts.to(type, values.getOrDefault(action, none)))));
      }
    }
    return Projections.derive(flow, rows, columns);
  }

  /** The item with a column's value after an action, or -1 if the query has none. */
  private int itemFor(int action, ColumnDefinition column) {
    OptionalInt assigned = assignments.get(action).get(column);
    return assigned == null ? oldValues.getOrDefault(column.name(), -1) : assigned.orElse(-1);
  }

  private void addOldValue(String column) {
    oldValues.put(column, items.size());
    items.add(join.targetColumn(column));
  }

  private void addValues(Statement.Action action) {
    boolean inserts = action.match() == Statement.Match.SOURCE_ONLY;
    List<ColumnDefinition> named =
        inserts && action.columns().isEmpty()
            ? table.columns()
            : new Tables(planner).columns(table, action.columns());
    List<ColumnDefinition> targets =
        inserts
            ? planner.at(
                action.values().get(0),
                () -> Inserts.byPosition(table, named, action.values().size()))
            : named;
    Map<ColumnDefinition, OptionalInt> values = new LinkedHashMap<>();
    for (SqlNode value : action.values()) {
      boolean isDefault = value.getKind() == SqlKind.DEFAULT;
      ColumnDefinition target = targets.get(values.size());
      values.put(target, isDefault ? OptionalInt.empty() : OptionalInt.of(items.size()));
      if (!isDefault) {
        Assignments.requireWritable(planner, value, target);
        actionOfItem.put(items.size(), assignments.size());
        items.add(inserts ? join.ofSourceAlone(value) : value);
      }
    }
    assignments.add(values);
  }

  /**
   * Keeps the rows that some action applies to, and computes each value only for its own action's.
   */
  private RelNode guarded(RelNode algebra) {
    Project select = (Project) algebra;
    RexBuilder builder = Rels.builder(select);
    RelNode numbered = Rels.extend(select.getInput(), List.of(select.getProjects().get(ACTION)));
    RexNode action = Rels.field(numbered, Rels.width(select.getInput()));
    List<RexNode> values = new ArrayList<>(select.getProjects());
    values.set(ACTION, action);
    actionOfItem.forEach(
        (item, number) -> {
          RelDataType type =
              TypeFactory.INSTANCE.createTypeWithNullability(values.get(item).getType(), true);
          RexNode applies =
              builder.makeCall(
                  SqlStdOperatorTable.EQUALS,
                  action,
                  builder.makeExactLiteral(BigDecimal.valueOf(number)));
          values.set(
              item,
              builder.makeCall(
                  type,
                  SqlStdOperatorTable.CASE,
                  List.of(applies, values.get(item), builder.makeNullLiteral(type))));
        });
    return Rels.project(
        Rels.filter(numbered, List.of(builder.makeCall(SqlStdOperatorTable.IS_NOT_NULL, action))),
        values);
  }

  private List<DerivedColumn.Definition> newRow(List<Column> given) {
    List<DerivedColumn.Definition> columns = new ArrayList<>();
    columns.add(new DerivedColumn.Definition("row", new Reference(given.get(ROW_ID))));
    columns.add(
        new DerivedColumn.Definition(
            "stays",
            byAction(
                given,
                Type.BOOLEAN,
                number -> Constant.of(!change.actions().get(number).deletes()))));
    for (int position = 0; !onlyDeletes && position < table.columns().size(); position++) {
      ColumnDefinition column = table.columns().get(position);
      Column old = given.get(FIRST_OLD_VALUE + position);
      columns.add(
          new DerivedColumn.Definition(
              column.name(),
              byAction(given, column.type(), number -> value(number, column, old, given))));
    }
    return columns;
  }

  private Expression value(int action, ColumnDefinition column, Column old, List<Column> given) {
    OptionalInt item = assignments.get(action).get(column);
    if (item == null && change.actions().get(action).match() != Statement.Match.SOURCE_ONLY) {
      return new Reference(old);
    }
    Expression value =
        item == null || item.isEmpty()
            ? planner.defaultOf(column)
            : Inserts.reference(table, column, given.get(item.getAsInt()));
    return Inserts.assigned(table, column, value).expression();
  }

  private Expression byAction(List<Column> given, Type type, IntFunction<Expression> value) {
    int last = change.actions().size() - 1;
    List<Expression> branches = new ArrayList<>();
    for (int number = 0; number < last; number++) {
      branches.add(
          Choices.compare(
              new Reference(given.get(ACTION).named("action")),
              Condition.Operator.EQUAL,
              Constant.of(number)));
      branches.add(value.apply(number));
    }
    branches.add(value.apply(last));
    return last == 0 ? branches.get(0) : new Case(branches, type.withNullable(true));
  }
}
