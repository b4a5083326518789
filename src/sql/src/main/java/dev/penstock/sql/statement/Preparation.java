package dev.penstock.sql.statement;

import dev.penstock.api.Type;
import dev.penstock.parser.Selects;
import dev.penstock.parser.Statement;
import dev.penstock.sql.plan.Planner;
import dev.penstock.store.ColumnDefinition;
import dev.penstock.store.StoredTable;
import dev.penstock.store.Target;
import dev.penstock.store.attached.AttachedTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUtil;

/** What can be said of a change before its parameters have values. */
public final class Preparation {
  private final Planner planner;
  private final Map<Integer, Type> assigned = new HashMap<>();

  public Preparation(Planner planner) {
    this.planner = planner;
  }

  /** A parameter that goes straight into a column has its type. One with no other is text. */
  public List<Type> parameterTypes(Statement statement, int count) {
    List<Type> implied = impliedTypes(statement);
    return IntStream.range(0, count)
        .mapToObj(
            at -> assigned.getOrDefault(at, at < implied.size() ? implied.get(at) : Type.VARCHAR))
        .toList();
  }

  private List<Type> impliedTypes(Statement statement) {
    if (statement instanceof Statement.Change change) {
      return new Changes(planner, change).query(this::assign).parameters();
    }
    if (!(statement instanceof Statement.Insert insert)) {
      return List.of();
    }
    Inserts inserts = new Inserts(planner);
    Target table = new Tables(planner).requireInsertTarget(insert.table());
    List<ColumnDefinition> named = inserts.named(insert, table);
    if (insert.source().getKind() != SqlKind.VALUES) {
      if (insert.source() instanceof SqlSelect select
          && !insert.byName()
          && !Inserts.selectsStar(select)) {
        select.setSelectList(
            new SqlNodeList(
                assignRow(select.getSelectList(), table, named), select.getParserPosition()));
      }
      return planner.plan(insert.source()).parameters();
    }
    List<SqlNode> computed = new ArrayList<>();
    for (SqlNode row : ((SqlCall) insert.source()).getOperandList()) {
      assignRow(((SqlCall) row).getOperandList(), table, named).stream()
          .filter(cell -> cell instanceof SqlCall && cell.getKind() != SqlKind.DEFAULT)
          .forEach(computed::add);
    }
    return computed.isEmpty()
        ? List.of()
        : planner.plan(Selects.of(computed, null, null)).parameters();
  }

  private List<SqlNode> assignRow(List<SqlNode> cells, Target table, List<ColumnDefinition> named) {
    List<ColumnDefinition> targets = Inserts.byPosition(table, named, cells.size());
    return IntStream.range(0, cells.size())
        .mapToObj(at -> assign(cells.get(at), targets.get(at)))
        .toList();
  }

  /** Gives what to plan in the value's place, since a parameter alone has no type in a query. */
  private SqlNode assign(SqlNode value, ColumnDefinition column) {
    if (SqlUtil.stripAs(value) instanceof SqlDynamicParam parameter) {
      assigned.put(parameter.getIndex(), column.type());
      return SqlLiteral.createNull(value.getParserPosition());
    }
    return value;
  }

  /**
   * Whether its table takes many rows in one statement as it would one after another, and is left
   * as it was if it refuses one.
   */
  public boolean takesRowsTogether(Statement.Insert insert) {
    Target table = new Tables(planner).requireInsertTarget(insert.table());
    return table instanceof StoredTable
        || (table instanceof AttachedTable attached && attached.undoesOneStatement());
  }
}
