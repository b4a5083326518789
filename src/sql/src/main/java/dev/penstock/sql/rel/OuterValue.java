package dev.penstock.sql.rel;

import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.apache.calcite.sql.type.ReturnTypes;

/** Inside a {@link Subquery} or a {@link Lateral}, one of the values that it captured. */
public final class OuterValue extends SqlSpecialOperator {
  private final int index;

  public OuterValue(int index, RelDataType type) {
    super("$OUTER" + index, SqlKind.OTHER, 100, true, ReturnTypes.explicit(type), null, null);
    this.index = index;
  }

  public int index() {
    return index;
  }

  /** Whether a query reads any captured value of the subquery that it is part of. */
  public static boolean isIn(RelNode query) {
    return Trees.anyNode(
        query,
        node ->
            Trees.expressions(node).stream()
                .anyMatch(each -> Trees.anyCall(each, operator -> operator instanceof OuterValue)));
  }
}
