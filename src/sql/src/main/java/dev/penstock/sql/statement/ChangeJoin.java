package dev.penstock.sql.statement;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.penstock.parser.Selects;
import dev.penstock.parser.Statement;
import dev.penstock.sql.plan.Planner;
import dev.penstock.store.TableSource;
import dev.penstock.store.Target;
import dev.penstock.store.attached.AttachedTable;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.fun.SqlCase;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.util.SqlShuttle;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * The FROM of the query behind a change: its target, with row ids, and its source if it has one.
 */
final class ChangeJoin {
  private static final String PRESENT = "$present";

  private final Statement.Change change;
  private final SqlIdentifier alias;
  private final SqlParserPos position;
  private final Target table;
  private final SqlNode from;
  private final IdentityHashMap<SqlNode, SqlIdentifier> standIns = new IdentityHashMap<>();
  private String sourceName = "";

  ChangeJoin(Planner planner, Statement.Change change) {
    this.change = change;
    this.alias = change.target().alias();
    this.position = alias.getParserPosition();
    SqlNode source = change.source();
    Target named = new Tables(planner).requireTarget(change.table());
    this.table = named instanceof AttachedTable attached ? attached.forChange() : named;
    if (source == null) {
      this.from = target();
    } else if (change.isMerge()) {
      this.from = mergeJoin(source);
    } else {
      this.from =
          change.targetAmongSources().isPresent()
              ? withTargetIn(source)
              : join(target(), JoinType.CROSS, source, null);
    }
  }

  Target table() {
    return table;
  }

  SqlNode from() {
    return from;
  }

  SqlIdentifier targetColumn(String name) {
    return new SqlIdentifier(List.of(alias.getSimple(), name), position);
  }

  /**
   * The parts of FROM that stand for a table which was named with no alias, each with that name.
   */
  Map<SqlNode, SqlIdentifier> standIns() {
    return standIns;
  }

  private SqlNode target() {
    SqlNode target =
        named(
            new SqlIdentifier(List.of(Planner.CHANGING_SCHEMA, table.name()), position),
            alias.getSimple());
    if (alias.getSimple().equalsIgnoreCase(Util.last(change.table().names))) {
      standIns.put(target, change.table());
    }
    return target;
  }

  private SqlNode named(SqlNode node, String name) {
    return SqlStdOperatorTable.AS.createCall(position, node, new SqlIdentifier(name, position));
  }

  private SqlNode withTargetIn(SqlNode tables) {
    if (tables instanceof SqlJoin join) {
      join.setLeft(withTargetIn(join.getLeft()));
      join.setRight(withTargetIn(join.getRight()));
      return join;
    }
    return change.targetIn(tables).isPresent() ? target() : tables;
  }

  /**
   * The source gets a column that is never NULL, by which a target row is seen to have no match.
   */
  private SqlNode mergeJoin(SqlNode source) {
    sourceName = requireNonNullElse(SqlValidatorUtil.alias(source), "source");
    SqlNode marked =
        named(
            Selects.of(
                List.of(
                    SqlIdentifier.star(position),
                    named(SqlLiteral.createBoolean(true, position), PRESENT)),
                source,
                null),
            sourceName);
    if (source instanceof SqlIdentifier name) {
      standIns.put(marked, name);
    }
    boolean keepsSource = has(Statement.Match.SOURCE_ONLY);
    JoinType type =
        has(Statement.Match.TARGET_ONLY)
            ? (keepsSource ? JoinType.FULL : JoinType.RIGHT)
            : keepsSource ? JoinType.LEFT : JoinType.INNER;
    return join(marked, type, target(), change.condition());
  }

  private boolean has(Statement.Match match) {
    return change.actions().stream().anyMatch(action -> action.match() == match);
  }

  private SqlNode join(SqlNode left, JoinType type, SqlNode right, @Nullable SqlNode condition) {
    JoinConditionType conditionType =
        condition == null ? JoinConditionType.NONE : JoinConditionType.ON;
    return new SqlJoin(
        position,
        left,
        SqlLiteral.createBoolean(false, position),
        type.symbol(position),
        right,
        conditionType.symbol(position),
        condition);
  }

  /** The number of the first action that applies to a row, or NULL. */
  SqlNode actionNumber() {
    SqlNodeList conditions = new SqlNodeList(position);
    SqlNodeList numbers = new SqlNodeList(position);
    for (Statement.Action action : change.actions()) {
      SqlNode applies =
          isNull(
              targetColumn(TableSource.ROW_ID.name()),
              action.match() == Statement.Match.SOURCE_ONLY);
      if (change.isMerge()) {
        applies =
            and(
                applies,
                isNull(
                    new SqlIdentifier(List.of(sourceName, PRESENT), position),
                    action.match() == Statement.Match.TARGET_ONLY));
      }
      SqlNode extra = action.condition();
      conditions.add(
          extra == null
              ? applies
              : and(
                  applies,
                  action.match() == Statement.Match.SOURCE_ONLY ? ofSourceAlone(extra) : extra));
      numbers.add(SqlLiteral.createExactNumeric(Integer.toString(numbers.size()), position));
    }
    return new SqlCase(position, null, conditions, numbers, SqlLiteral.createNull(position));
  }

  private SqlNode isNull(SqlNode value, boolean isNull) {
    return (isNull ? SqlStdOperatorTable.IS_NULL : SqlStdOperatorTable.IS_NOT_NULL)
        .createCall(position, value);
  }

  private SqlNode and(SqlNode one, SqlNode other) {
    return SqlStdOperatorTable.AND.createCall(position, one, other);
  }

  /** Where there is no target row, a bare column name means the source's. */
  SqlNode ofSourceAlone(SqlNode value) {
    SqlShuttle qualify =
        new SqlShuttle() {
          @Override
          public SqlNode visit(SqlIdentifier name) {
            return name.isSimple() && table.column(name.getSimple()).isPresent()
                ? new SqlIdentifier(List.of(sourceName, name.getSimple()), name.getParserPosition())
                : name;
          }

          @Override
          public @Nullable SqlNode visit(SqlCall call) {
            return call.isA(SqlKind.QUERY) ? call : super.visit(call);
          }
        };
    return requireNonNull(value.accept(qualify));
  }
}
