package dev.penstock.store;

import dev.penstock.api.Condition;
import java.time.temporal.TemporalAmount;
import java.util.List;

/** Pushes filters down to H2, where its answer is certain to be the same as the engine's. */
final class H2Conditions {
  private static final int LONGEST_LIST = 1000;

  private H2Conditions() {}

  static boolean areExact(Condition condition) {
    return ConditionSql.tests(condition).allMatch(H2Conditions::isExact);
  }

  private static boolean isExact(Condition condition) {
    if (condition instanceof Condition.Compare compare) {
      // H2 orders text by UTF-16 units, and we by code points; they agree only on what is equal.
      boolean orders = compare.operator().holds(-1) != compare.operator().holds(1);
      return crossesUnchanged(compare.value()) && !(orders && compare.value() instanceof String);
    }
    if (condition instanceof Condition.In in) {
      return in.values().size() <= LONGEST_LIST
          && in.values().stream().allMatch(H2Conditions::crossesUnchanged);
    }
    return true;
  }

  private static boolean crossesUnchanged(Object value) {
    return !(value instanceof Double || value instanceof TemporalAmount || value instanceof byte[]);
  }

  /** The condition as SQL with a {@code ?} for each value, which is added to the list. */
  static String toSql(Condition condition, List<Object> values) {
    return ConditionSql.of(condition, H2Dialect::quote, (column, value) -> values.add(value));
  }
}
