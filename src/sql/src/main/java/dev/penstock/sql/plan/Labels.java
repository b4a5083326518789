package dev.penstock.sql.plan;

import dev.penstock.api.Column;
import dev.penstock.parser.SourceText;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlStarExclude;
import org.apache.calcite.sql.SqlStarReplace;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Names a result's unnamed columns by the text of their expressions, in place of EXPR$0. */
final class Labels {
  private static final int LONGEST = 120;

  private final List<String> texts = new ArrayList<>();

  /** Must see the query before validation rewrites it. */
  Labels(SqlNode query, SourceText source) {
    SqlNode first = query;
    while (first instanceof SqlCall call
        && !(first instanceof SqlSelect)
        && first.getKind() != SqlKind.VALUES
        && first.getKind() != SqlKind.EXPLICIT_TABLE) {
      first = first instanceof SqlWith with ? with.body : call.operand(0);
    }
    if (first instanceof SqlSelect select) {
      for (SqlNode item : select.getSelectList()) {
        if (!(item instanceof SqlIdentifier
                || item instanceof SqlStarExclude
                || item instanceof SqlStarReplace)
            && item.getKind() != SqlKind.AS) {
          texts.add(source.at(SqlParserPos.sum(positionsIn(item))).replaceAll("\\s+", " "));
        }
      }
    }
  }

  /** A node's own position does not always cover its operands. */
  private static List<SqlParserPos> positionsIn(SqlNode item) {
    List<SqlParserPos> positions = new ArrayList<>(List.of(item.getParserPosition()));
    if (item instanceof SqlCall call) {
      call.getOperandList().stream()
          .filter(Objects::nonNull)
          .forEach(operand -> positions.add(operand.getParserPosition()));
    }
    return positions;
  }

  List<Column> apply(List<Column> columns) {
    // A * may bring in unnamed columns of its own, and then we cannot tell which is which.
    boolean matching = columns.stream().filter(Labels::isUnnamed).count() == texts.size();
    Iterator<String> remaining = texts.iterator();
    List<Column> named = new ArrayList<>();
    for (Column column : columns) {
      String text = matching && isUnnamed(column) ? remaining.next() : "";
      boolean usable = !text.isEmpty() && text.length() <= LONGEST;
      named.add(
          !isUnnamed(column)
              ? column
              : column.named(usable ? text : "column" + (named.size() + 1)));
    }
    return named;
  }

  private static boolean isUnnamed(Column column) {
    return SqlUtil.isGeneratedAlias(column.name());
  }
}
