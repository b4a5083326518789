package dev.penstock.sql.plan;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.ErrorCode;
import dev.penstock.engine.Names;
import dev.penstock.sql.operator.EngineFunction;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlStarExclude;
import org.apache.calcite.sql.SqlStarReplace;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.validate.SqlValidatorUtil;

/**
 * Spells out USING and NATURAL as ON, and says which side each shared name means. Calcite finds
 * such a name ambiguous in WHERE, and loses it in a second join.
 */
final class CommonColumns {
  private final Validator validator;
  private final Planner planner;
  private final List<Visible> visible;

  /** A column of FROM. A shared one stands for a column of each side of a join. */
  private record Visible(String name, SqlNode value, boolean shared) {
    boolean is(String other) {
      return Names.key(name).equals(Names.key(other));
    }
  }

  private CommonColumns(Validator validator, Planner planner, SqlNode from) {
    this.validator = validator;
    this.planner = planner;
    this.visible = columnsOf(from);
  }

  static void spellOut(SqlSelect select, Validator validator, Planner planner) {
    SqlNode from = select.getFrom();
    if (from != null && hasAny(from)) {
      new CommonColumns(validator, planner, from).rewrite(select);
    }
  }

  private static boolean hasAny(SqlNode from) {
    return from instanceof SqlJoin join
        && (join.isNatural()
            || join.getConditionType() == JoinConditionType.USING
            || hasAny(join.getLeft())
            || hasAny(join.getRight()));
  }

  private List<Visible> columnsOf(SqlNode from) {
    if (!(from instanceof SqlJoin join)) {
      String alias = requireNonNull(SqlValidatorUtil.alias(from));
      return requireNonNull(validator.getNamespace(from)).getRowType().getFieldNames().stream()
          .map(
              name ->
                  new Visible(
                      name,
                      new SqlIdentifier(List.of(alias, name), from.getParserPosition()),
                      false))
          .toList();
    }
    List<Visible> left = new ArrayList<>(columnsOf(join.getLeft()));
    List<Visible> right = new ArrayList<>(columnsOf(join.getRight()));
    List<Visible> all = new ArrayList<>();
    if (join.isNatural() || join.getConditionType() == JoinConditionType.USING) {
      all.addAll(share(join, left, right));
    } else if (join.getCondition() != null) {
      join.setOperand(
          5, resolved(join.getCondition(), Stream.concat(left.stream(), right.stream()).toList()));
    }
    all.addAll(left);
    if (join.getJoinType() != JoinType.LEFT_SEMI_JOIN
        && join.getJoinType() != JoinType.LEFT_ANTI_JOIN) {
      all.addAll(right);
    }
    return all;
  }

  /** Takes the shared columns out of both lists, and joins on them. */
  private List<Visible> share(SqlJoin join, List<Visible> left, List<Visible> right) {
    SqlParserPos position = join.getParserPosition();
    List<SqlNode> names =
        join.getCondition() instanceof SqlNodeList written
            ? written.getList()
            : left.stream()
                .filter(column -> right.stream().anyMatch(other -> other.is(column.name())))
                .<SqlNode>map(column -> new SqlIdentifier(column.name(), position))
                .toList();
    List<Visible> shared = new ArrayList<>();
    SqlNode condition = SqlLiteral.createBoolean(true, position);
    for (SqlNode name : names) {
      Visible first = take(name, left, "left");
      Visible second = take(name, right, "right");
      SqlNode equal =
          SqlStdOperatorTable.EQUALS.createCall(
              name.getParserPosition(), copy(first), copy(second));
      condition =
          shared.isEmpty() ? equal : SqlStdOperatorTable.AND.createCall(position, condition, equal);
      SqlNode value =
          switch (join.getJoinType()) {
            case RIGHT -> second.value();
            case FULL ->
                EngineFunction.named("coalesce")
                    .createCall(position, first.value(), second.value());
            default -> first.value();
          };
      shared.add(new Visible(first.name(), value, true));
    }
    join.setOperand(1, SqlLiteral.createBoolean(false, position));
    join.setOperand(4, JoinConditionType.ON.symbol(position));
    join.setOperand(5, condition);
    return shared;
  }

  private Visible take(SqlNode name, List<Visible> side, String which) {
    List<Visible> found = side.stream().filter(column -> column.is(name.toString())).toList();
    if (found.size() != 1) {
      throw planner.located(
          name,
          ErrorCode.UNKNOWN_COLUMN.error(
              "the "
                  + which
                  + " side of the join has "
                  + (found.isEmpty() ? "no column " : "several columns ")
                  + name
                  + ".",
              "Write the condition with ON."));
    }
    side.remove(found.get(0));
    return found.get(0);
  }

  /** The validator remembers types by node, so no node may stand in two places. */
  private static SqlNode copy(Visible column) {
    return copy(column.value());
  }

  private static SqlNode copy(SqlNode value) {
    return value instanceof SqlCall call
        ? call.getOperator()
            .createCall(
                call.getParserPosition(),
                call.getOperandList().stream().map(CommonColumns::copy).toList())
        : SqlNode.clone(value);
  }

  private void rewrite(SqlSelect select) {
    List<SqlNode> items = new ArrayList<>();
    select.getSelectList().forEach(item -> items.addAll(selected(item)));
    select.getSelectList().clear();
    select.getSelectList().addAll(items);
    Stream.of(select.getGroup(), select.getWindowList())
        .filter(Objects::nonNull)
        .forEach(list -> resolved(list, visible));
    Optional.ofNullable(select.getWhere())
        .ifPresent(where -> select.setWhere(resolved(where, visible)));
    Optional.ofNullable(select.getHaving())
        .ifPresent(having -> select.setHaving(resolved(having, visible)));
    Optional.ofNullable(select.getQualify())
        .ifPresent(qualify -> select.setQualify(resolved(qualify, visible)));
    // In ORDER BY the name of a result's column comes first.
    List<Visible> unselected =
        visible.stream()
            .filter(
                column ->
                    items.stream()
                        .noneMatch(item -> column.is(String.valueOf(SqlValidatorUtil.alias(item)))))
            .toList();
    Optional.ofNullable(select.getOrderList()).ifPresent(order -> resolved(order, unselected));
  }

  private List<SqlNode> selected(SqlNode item) {
    if (item instanceof SqlStarExclude star && star.getStarIdentifier().names.size() == 1) {
      List<Visible> kept = new ArrayList<>(visible);
      star.getExcludeList().forEach(name -> kept.remove(find(name)));
      return star(kept);
    }
    if (item instanceof SqlStarReplace star && star.getStarIdentifier().names.size() == 1) {
      List<SqlNode> items = star(visible);
      star.getReplaceList()
          .forEach(
              as ->
                  items.set(
                      visible.indexOf(find(((SqlCall) as).operand(1))), resolved(as, visible)));
      return items;
    }
    if (item instanceof SqlIdentifier name && name.names.size() == 1) {
      return name.isStar() ? star(visible) : List.of(as(resolved(name, visible), name.getSimple()));
    }
    return List.of(
        item instanceof SqlStarExclude || item instanceof SqlStarReplace
            ? item
            : resolved(item, visible));
  }

  private Visible find(SqlNode name) {
    return visible.stream()
        .filter(
            column ->
                column.is(name.toString())
                    || column.value().toString().equalsIgnoreCase(name.toString()))
        .findFirst()
        .orElseThrow(
            () ->
                planner.located(
                    name,
                    ErrorCode.UNKNOWN_COLUMN.error(
                        "there is no column " + name + ".",
                        Names.suggestion(
                            name.toString(), visible.stream().map(Visible::name).toList()))));
  }

  private static List<SqlNode> star(List<Visible> columns) {
    List<String> names =
        SqlValidatorUtil.uniquify(columns.stream().map(Visible::name).toList(), false);
    List<SqlNode> items = new ArrayList<>();
    columns.forEach(column -> items.add(as(copy(column), names.get(items.size()))));
    return items;
  }

  private static SqlNode as(SqlNode value, String name) {
    return value instanceof SqlIdentifier plain && plain.isSimple()
        ? value
        : SqlValidatorUtil.addAlias(value, name);
  }

  /**
   * Changes calls in place, as the validator knows them already. Subqueries have names of their
   * own.
   */
  private static SqlNode resolved(SqlNode node, List<Visible> columns) {
    if (node instanceof SqlIdentifier name && name.isSimple()) {
      List<Visible> found = columns.stream().filter(column -> column.is(name.getSimple())).toList();
      return found.size() == 1 && found.get(0).shared() ? copy(found.get(0)) : node;
    }
    if (node instanceof SqlNodeList list) {
      list.replaceAll(each -> resolved(each, columns));
    } else if (node instanceof SqlCall call && !node.isA(SqlKind.QUERY)) {
      int count = call.getKind() == SqlKind.AS ? 1 : call.operandCount();
      for (int position = 0; position < count; position++) {
        SqlNode operand = call.getOperandList().get(position);
        SqlNode replaced = operand == null ? null : resolved(operand, columns);
        if (!Objects.equals(replaced, operand)) {
          call.setOperand(position, replaced);
        }
      }
    }
    return node;
  }
}
