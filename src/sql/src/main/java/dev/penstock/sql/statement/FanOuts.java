package dev.penstock.sql.statement;

import static java.util.stream.Collectors.joining;

import dev.penstock.api.Column;
import dev.penstock.engine.flow.FlowBuilder;
import dev.penstock.engine.flow.FlowPath;
import dev.penstock.parser.Selects;
import dev.penstock.parser.Statement;
import dev.penstock.sql.plan.Planner;
import dev.penstock.sql.plan.Query;
import dev.penstock.store.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.fun.SqlCase;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Plans INSERT ALL and INSERT FIRST: one read, whose rows fork into an INSERT for each table. */
final class FanOuts {
  private static final SqlParserPos NOWHERE = SqlParserPos.ZERO;
  private static final String ROUTE = "$route ";

  private final Planner planner;
  private final Statement.FanOut fanOut;
  private final FlowBuilder flow = new FlowBuilder();

  FanOuts(Planner planner, Statement.FanOut fanOut) {
    this.planner = planner;
    this.fanOut = fanOut;
  }

  Load plan() {
    boolean star = Inserts.selectsStar(fanOut.source());
    FlowPath read = planner.lower(planner.plan(fanOut.source()), flow);
    List<String> names = read.columns().stream().map(Column::name).toList();
    Tables.requireDistinct(names, "Rename one with AS.");
    // The conditions are computed before the fork, so that a row which fails in one is rejected
    // once.
    List<SqlNode> routed = new ArrayList<>(columns(names));
    List<SqlNode> conditions =
        fanOut.routes().stream().map(Statement.Route::condition).filter(Objects::nonNull).toList();
    for (int route = 0; route < (fanOut.firstOnly() ? 1 : conditions.size()); route++) {
      SqlNode taken =
          firstTrue(fanOut.firstOnly() ? conditions : conditions.subList(route, route + 1), route);
      routed.add(SqlStdOperatorTable.AS.createCall(NOWHERE, taken, routeColumn(route)));
    }
    FlowPath rows = planner.lower(over(read, routed, null), flow);

    Inserts inserts = new Inserts(planner);
    List<Target> tables = new ArrayList<>();
    int number = 0;
    for (Statement.Route route : fanOut.routes()) {
      for (Statement.Branch branch : route.branches()) {
        SqlNode wanted =
            route.condition() == null ? noneTaken(route, conditions.size()) : taken(number);
        Target table = new Tables(planner).requireInsertTarget(branch.table());
        Query query =
            over(rows, branch.values().isEmpty() ? columns(names) : branch.values(), wanted);
        inserts.addQuery(
            flow,
            new Statement.Insert(
                branch.table(), branch.columns(), branch.byName(), fanOut.source()),
            table,
            star && branch.values().isEmpty(),
            query);
        tables.add(table);
      }
      number += route.condition() == null ? 0 : 1;
    }
    return new Load(
        flow.build(),
        tables,
        () -> tables.forEach(inserts::startWriting),
        () -> {},
        tables.stream()
            .map(table -> "%s into " + table.name())
            .collect(joining(", ", "Inserted ", ".")));
  }

  private Query over(FlowPath rows, List<SqlNode> items, @Nullable SqlNode condition) {
    SqlIdentifier table = new SqlIdentifier(List.of(Planner.CHANGING_SCHEMA, "source"), NOWHERE);
    return planner.planOver(Selects.of(items, table, condition), rows);
  }

  private static List<SqlNode> columns(List<String> names) {
    return names.stream()
        .<SqlNode>map(name -> new SqlIdentifier(name, NOWHERE.withQuoting(true)))
        .toList();
  }

  private static SqlIdentifier routeColumn(int route) {
    return new SqlIdentifier(ROUTE + route, NOWHERE);
  }

  /** The number of the first condition that holds, counted from this one; else NULL. */
  private static SqlNode firstTrue(List<SqlNode> conditions, int first) {
    List<SqlNode> numbers =
        IntStream.range(0, conditions.size()).mapToObj(at -> number(first + at)).toList();
    return new SqlCase(
        NOWHERE,
        null,
        new SqlNodeList(conditions, NOWHERE),
        new SqlNodeList(numbers, NOWHERE),
        SqlLiteral.createNull(NOWHERE));
  }

  private static SqlNode number(int value) {
    return SqlLiteral.createExactNumeric(Integer.toString(value), NOWHERE);
  }

  private SqlNode taken(int route) {
    return SqlStdOperatorTable.EQUALS.createCall(
        NOWHERE, routeColumn(fanOut.firstOnly() ? 0 : route), number(route));
  }

  private @Nullable SqlNode noneTaken(Statement.Route route, int conditions) {
    return IntStream.range(0, !route.otherwise() ? 0 : fanOut.firstOnly() ? 1 : conditions)
        .<SqlNode>mapToObj(at -> SqlStdOperatorTable.IS_NULL.createCall(NOWHERE, routeColumn(at)))
        .reduce((one, other) -> SqlStdOperatorTable.AND.createCall(NOWHERE, one, other))
        .orElse(null);
  }
}
