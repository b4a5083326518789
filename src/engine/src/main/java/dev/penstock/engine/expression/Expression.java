package dev.penstock.engine.expression;

import dev.penstock.api.Column;
import dev.penstock.api.Type;
import java.util.List;
import java.util.stream.Stream;

/** A typed scalar expression. Its {@code toString} is how a plan shows it. */
public interface Expression {
  Type type();

  /** The expressions that it is made of. */
  List<Expression> operands();

  /** Makes the code for one thread. */
  Evaluator open();

  /** The columns that it reads. */
  default Stream<Column> columns() {
    return operands().stream().flatMap(Expression::columns);
  }
}
