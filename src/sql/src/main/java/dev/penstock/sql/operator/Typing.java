package dev.penstock.sql.operator;

import dev.penstock.engine.expression.Constant;
import dev.penstock.engine.expression.Expression;
import java.util.function.Supplier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.validate.SqlValidatorScope;

/** What Penstock's operators need of the validator that is asking them for a type. */
public interface Typing {
  /** A stand-in for an operand: its value if that is known, else a column of its type. */
  Expression standIn(SqlValidatorScope scope, SqlNode operand);

  /** Runs the work, and puts the node's place in front of any error. */
  <T> T at(SqlNode node, Supplier<T> work);

  /** Notes that a call has this value. */
  void remember(SqlNode call, Constant value);
}
