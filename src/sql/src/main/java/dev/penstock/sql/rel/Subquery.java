package dev.penstock.sql.rel;

import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.apache.calcite.sql.type.ReturnTypes;

/**
 * A subquery in an expression, as a function of what it reads from the query around it. Its call's
 * operands are first the values compared with its rows, if any, and then those captured values,
 * which it reads as {@link OuterValue}s.
 *
 * <p>Calcite's correlation variables point at a node's fields from afar, so that every rewrite must
 * mend them. Operands are carried along by any rewrite as they are.
 */
public final class Subquery extends SqlSpecialOperator {
  private final Form form;
  private final RelNode query;
  private final SqlOperator comparison;

  /** What is asked of the rows. IN is {@code = SOME}, and ALL is the negation of a SOME. */
  public enum Form {
    SCALAR,
    EXISTS,
    SOME
  }

  public Subquery(Form form, RelNode query, SqlOperator comparison, RelDataType type) {
    super(
        "$" + form + "#" + query.getId(),
        SqlKind.OTHER,
        100,
        true,
        ReturnTypes.explicit(type),
        null,
        null);
    this.form = form;
    this.query = query;
    this.comparison = comparison;
  }

  public Form form() {
    return form;
  }

  public RelNode query() {
    return query;
  }

  public SqlOperator comparison() {
    return comparison;
  }

  /** How many of the call's operands are compared with the rows. */
  public int comparedCount() {
    return form == Form.SOME ? query.getRowType().getFieldCount() : 0;
  }

  public static boolean isIn(RexNode expression) {
    return Trees.anyCall(expression, operator -> operator instanceof Subquery);
  }
}
