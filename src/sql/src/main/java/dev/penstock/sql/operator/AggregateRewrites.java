package dev.penstock.sql.operator;

import dev.penstock.api.Type;
import dev.penstock.engine.Names;
import dev.penstock.sql.SqlErrors;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.fun.SqlCase;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;

/**
 * Brings the many spellings of aggregate calls into the few forms that {@link EngineAggregate} has.
 */
final class AggregateRewrites {
  static final List<String> SHORTHANDS =
      List.of("median", "quantile_cont", "quantile_disc", "listagg", "count_big", "count_if");

  private AggregateRewrites() {}

  /** The functions that are another aggregate with other arguments. */
  static Optional<SqlNode> shorthand(String name, SqlCall call) {
    SqlParserPos position = call.getParserPosition();
    List<SqlNode> operands = call.getOperandList();
    SqlNode rewritten =
        switch (name + "/" + operands.size()) {
          case "median/1" ->
              aggregate(
                  "percentile_cont",
                  call,
                  SqlLiteral.createExactNumeric("0.5", position),
                  operands.get(0));
          case "quantile_cont/2" ->
              aggregate("percentile_cont", call, operands.get(1), operands.get(0));
          case "quantile_disc/2" ->
              aggregate("percentile_disc", call, operands.get(1), operands.get(0));
          case "listagg/1", "listagg/2" -> stringAgg(call, operands);
          case "count_big/1" ->
              SqlStdOperatorTable.COUNT.createCall(
                  call.getFunctionQuantifier(), position, operands);
          case "count_if/1" ->
              SqlStdOperatorTable.COUNT.createCall(
                  position, onlyWhen(operands.get(0), SqlLiteral.createBoolean(true, position)));
          case "percentile_cont/1", "percentile_disc/1", "percentile_cont/2", "percentile_disc/2" ->
              throw SqlErrors.INVALID_SQL.error(
                  name + " needs the values to rank.",
                  "Write " + name + "(0.95) WITHIN GROUP (ORDER BY column).");
          default -> null;
        };
    return Optional.ofNullable(rewritten);
  }

  static SqlNode rewrite(SqlCall call) {
    return switch (call.getKind()) {
      case OVER -> withoutFilter(call);
      case WITHIN_GROUP -> withinGroup(call);
      default -> orderedInside(call);
    };
  }

  private static SqlCall aggregate(String name, SqlCall original, SqlNode... operands) {
    return EngineAggregate.named(name)
        .orElseThrow()
        .createCall(original.getFunctionQuantifier(), original.getParserPosition(), operands);
  }

  /** The ranked value of a percentile becomes its last argument. */
  private static SqlNode withinGroup(SqlCall call) {
    SqlCall inner = call.operand(0);
    SqlNodeList order = call.operand(1);
    String name = Names.key(inner.getOperator().getName());
    if (!Set.of("percentile_cont", "percentile_disc", "mode").contains(name) || order.size() != 1) {
      return call;
    }
    SqlNode value = order.get(0);
    if (value.getKind() == SqlKind.NULLS_FIRST || value.getKind() == SqlKind.NULLS_LAST) {
      value = ((SqlCall) value).operand(0);
    }
    boolean descending = value.getKind() == SqlKind.DESCENDING;
    List<SqlNode> operands = new ArrayList<>(inner.getOperandList());
    operands.add(descending ? ((SqlCall) value).operand(0) : value);
    String suffix = descending && !name.equals("mode") ? EngineAggregate.DESCENDING_SUFFIX : "";
    return EngineAggregate.named(name + suffix)
        .orElseThrow()
        .createCall(inner.getFunctionQuantifier(), call.getParserPosition(), operands);
  }

  /** STRING_AGG(x, ',' ORDER BY y) and GROUP_CONCAT(x ORDER BY y SEPARATOR ','). */
  private static SqlNode orderedInside(SqlCall call) {
    List<SqlNode> operands =
        call.getOperandList().stream()
            .filter(operand -> !(operand instanceof SqlNodeList))
            .map(
                operand ->
                    operand.getKind() == SqlKind.SEPARATOR
                        ? ((SqlCall) operand).<SqlNode>operand(0)
                        : operand)
            .toList();
    SqlCall joined = stringAgg(call, operands);
    return call.getOperandList().stream()
        .filter(SqlNodeList.class::isInstance)
        .findFirst()
        .map(
            order ->
                SqlStdOperatorTable.WITHIN_GROUP.createCall(
                    call.getParserPosition(), joined, order))
        .orElse(joined);
  }

  private static SqlCall stringAgg(SqlCall call, List<SqlNode> operands) {
    List<SqlNode> complete = new ArrayList<>(operands);
    if (complete.size() == 1) {
      complete.add(SqlLiteral.createCharString(",", call.getParserPosition()));
    }
    complete.replaceAll(
        operand ->
            EngineFunction.cast(Type.VARCHAR, false)
                .createCall(operand.getParserPosition(), operand));
    return aggregate("string_agg", call, complete.toArray(SqlNode[]::new));
  }

  /**
   * Calcite has no FILTER before OVER. Aggregates skip NULL, so a CASE on the value does the same.
   */
  private static SqlNode withoutFilter(SqlCall over) {
    SqlCall filter = over.operand(0);
    if (filter.getKind() != SqlKind.FILTER
        || !(filter.operand(0) instanceof SqlCall inner)
        || inner.operandCount() == 0) {
      return over;
    }
    SqlCall aggregate =
        inner.getKind() == SqlKind.WITHIN_GROUP ? (SqlCall) withinGroup(inner) : inner;
    List<SqlNode> operands = new ArrayList<>(aggregate.getOperandList());
    int value =
        Names.key(aggregate.getOperator().getName()).matches("(arg_|percentile_).*|m.._by")
            ? operands.size() - 1
            : 0;
    boolean star = operands.get(value) instanceof SqlIdentifier name && name.isStar();
    operands.set(
        value,
        onlyWhen(
            filter.operand(1),
            star ? SqlLiteral.createBoolean(true, over.getParserPosition()) : operands.get(value)));
    over.setOperand(
        0,
        aggregate
            .getOperator()
            .createCall(
                aggregate.getFunctionQuantifier(), aggregate.getParserPosition(), operands));
    return over;
  }

  private static SqlNode onlyWhen(SqlNode condition, SqlNode value) {
    SqlParserPos position = condition.getParserPosition();
    return new SqlCase(
        position,
        null,
        SqlNodeList.of(condition),
        SqlNodeList.of(value),
        SqlLiteral.createNull(position));
  }
}
