package dev.penstock.sql.operator;

import dev.penstock.sql.SqlErrors;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Spells out {@code (a, b) < (c, d)} and its kind as comparisons of the parts. */
final class RowComparisons {
  private RowComparisons() {}

  /** Any other comparison is returned as it is. */
  static SqlNode spellOut(SqlCall comparison) {
    if (!(comparison.operand(0) instanceof SqlCall left && left.getKind() == SqlKind.ROW)
        || !(comparison.operand(1) instanceof SqlCall right && right.getKind() == SqlKind.ROW)) {
      return comparison;
    }
    if (left.operandCount() != right.operandCount()) {
      throw SqlErrors.INVALID_SQL.error(
          left.operandCount() + " values are compared with " + right.operandCount() + ".",
          "Give both sides as many.");
    }
    SqlParserPos position = comparison.getParserPosition();
    SqlOperator operator = comparison.getOperator();
    int last = left.operandCount() - 1;
    SqlNode rest = operator.createCall(position, left.<SqlNode>operand(last), right.operand(last));
    for (int part = last - 1; part >= 0; part--) {
      List<SqlNode> pair = List.of(left.operand(part), right.operand(part));
      SqlNode tied =
          SqlStdOperatorTable.AND.createCall(
              position, SqlStdOperatorTable.EQUALS.createCall(position, pair), rest);
      rest =
          switch (operator.getKind()) {
            case EQUALS -> tied;
            case NOT_EQUALS ->
                SqlStdOperatorTable.OR.createCall(
                    position, operator.createCall(position, pair), rest);
            case LESS_THAN, LESS_THAN_OR_EQUAL ->
                SqlStdOperatorTable.OR.createCall(
                    position, SqlStdOperatorTable.LESS_THAN.createCall(position, pair), tied);
            default ->
                SqlStdOperatorTable.OR.createCall(
                    position, SqlStdOperatorTable.GREATER_THAN.createCall(position, pair), tied);
          };
    }
    return rest;
  }
}
