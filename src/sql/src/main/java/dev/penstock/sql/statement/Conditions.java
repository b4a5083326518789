package dev.penstock.sql.statement;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.Type;
import dev.penstock.api.ValueText;
import dev.penstock.engine.expression.Constant;
import dev.penstock.parser.Statement;
import dev.penstock.sql.SqlErrors;
import dev.penstock.sql.plan.Planner;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** ASSERT, and the conditions of a package's IF, WHILE and WHEN. NULL does not hold. */
final class Conditions {
  private Conditions() {}

  /** Counts one row if the condition holds. */
  static Outcome test(Statement.Test test, Planner planner) {
    return new Outcome.Done(Boolean.TRUE.equals(truthOf(test.condition(), planner)) ? 1 : 0, "");
  }

  static Outcome check(Statement.Assert assertion, Planner planner) {
    Statement.Written<SqlNode> condition = assertion.condition();
    Boolean truth = truthOf(condition.node(), planner);
    if (Boolean.TRUE.equals(truth)) {
      return new Outcome.Done(0, "The assertion holds.");
    }
    SqlNode message = assertion.message();
    Object words = message == null ? null : planner.constant(message).value();
    String finding =
        "This is "
            + (truth == null ? "NULL" : "false")
            + ": "
            + condition.text().replaceAll("\\s+", " ");
    throw planner.located(
        condition.node(),
        words == null
            ? SqlErrors.ASSERTION_FAILED.error("an assertion does not hold. " + finding, "")
            : SqlErrors.ASSERTION_FAILED.error(ValueText.of(words), finding));
  }

  private static @Nullable Boolean truthOf(SqlNode condition, Planner planner) {
    Constant result = planner.constant(condition);
    if (result.value() != null && result.type().kind() != Type.Kind.BOOLEAN) {
      throw planner.located(
          condition,
          ErrorCode.WRONG_TYPE.error(
              "a condition must be true or false, and this is " + result.type() + ".",
              "Compare it with something, as in @count > 0."));
    }
    return (Boolean) result.value();
  }
}
