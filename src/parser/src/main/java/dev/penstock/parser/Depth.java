package dev.penstock.parser;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.jspecify.annotations.Nullable;

/** Keeps syntax trees shallow enough for the recursive code that walks them. */
final class Depth {
  static final int DEEPEST = 500;
  private static final int LONGEST_PLAIN_CHAIN = 16;

  private static final int MOST_OPERATIONS = 1_000_000;

  private long operations;

  private Depth() {}

  /**
   * Rebalances long chains of AND, OR and UNION ALL, in place, and refuses what is still too deep.
   */
  static void bound(SqlNode root) {
    new Depth().visit(root, 0);
  }

  private void visit(@Nullable SqlNode node, int depth) {
    if (node != null && depth > DEEPEST) {
      throw new Syntax.Mistake(
          node.getParserPosition(),
          SourceText.TOO_COMPLEX.error(
              "operators or joins are chained more than " + DEEPEST + " deep.",
              "Group them with brackets, or compute parts in a subquery."));
    }
    if (node instanceof SqlNodeList list) {
      list.forEach(item -> visit(item, depth + 1));
    } else if (node instanceof SqlCall call) {
      if (++operations > MOST_OPERATIONS) {
        throw new Syntax.Mistake(
            call.getParserPosition(),
            SourceText.TOO_COMPLEX.error(
                "the statement has more than a million operations, counting those that BETWEEN and CASE repeat.",
                "Compute parts in a subquery, or cut it into several statements."));
      }
      rebalance(call);
      call.getOperandList().forEach(operand -> visit(operand, depth + 1));
      // These are spelled out as several comparisons, which doubles the work at each level of
      // nesting.
      if (call.getKind() == SqlKind.BETWEEN) {
        visit(call.operand(0), depth + 1);
      } else if (call.isA(SqlKind.BINARY_COMPARISON) && call.operand(0).getKind() == SqlKind.ROW) {
        call.getOperandList().forEach(operand -> visit(operand, depth + 1));
      }
    }
  }

  private static void rebalance(SqlCall call) {
    SqlOperator operator = call.getOperator();
    if (call.getKind() != SqlKind.AND
        && call.getKind() != SqlKind.OR
        && !operator.equals(SqlStdOperatorTable.UNION_ALL)) {
      return;
    }
    Deque<SqlNode> links = new ArrayDeque<>();
    SqlNode first = call;
    while (first instanceof SqlCall link && link.getOperator().equals(operator)) {
      links.push(link.operand(1));
      first = link.operand(0);
    }
    links.push(first);
    if (links.size() > LONGEST_PLAIN_CHAIN) {
      SqlCall balanced = (SqlCall) tree(operator, List.copyOf(links));
      call.setOperand(0, balanced.operand(0));
      call.setOperand(1, balanced.operand(1));
    }
  }

  private static SqlNode tree(SqlOperator operator, List<SqlNode> links) {
    if (links.size() == 1) {
      return links.get(0);
    }
    int middle = links.size() / 2;
    return operator.createCall(
        links.get(0).getParserPosition(),
        tree(operator, links.subList(0, middle)),
        tree(operator, links.subList(middle, links.size())));
  }
}
