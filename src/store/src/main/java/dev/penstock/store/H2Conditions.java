package dev.penstock.store;

import dev.penstock.api.Condition;
import java.time.temporal.TemporalAmount;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Pushes filters down to H2, where its answer is certain to be the same as the engine's. */
final class H2Conditions {
  private static final int LONGEST_LIST = 1000;

  private H2Conditions() {}

  static boolean areExact(Condition condition) {
    if (condition instanceof Condition.Compare compare) {
      // H2 orders text by UTF-16 units, and we by code points; they agree only on what is equal.
      boolean orders = compare.operator().holds(-1) != compare.operator().holds(1);
      return crossesUnchanged(compare.value()) && !(orders && compare.value() instanceof String);
    }
    if (condition instanceof Condition.In in) {
      return in.values().size() <= LONGEST_LIST
          && in.values().stream().allMatch(H2Conditions::crossesUnchanged);
    }
    return parts(condition).stream().allMatch(H2Conditions::areExact);
  }

  private static boolean crossesUnchanged(Object value) {
    return !(value instanceof Double || value instanceof TemporalAmount || value instanceof byte[]);
  }

  /** The condition as SQL with a {@code ?} for each value, which is added to the list. */
  static String toSql(Condition condition, List<Object> values) {
    if (condition instanceof Condition.Compare compare) {
      values.add(compare.value());
      return H2Dialect.quote(compare.column()) + " " + compare.operator().symbol() + " ?";
    }
    if (condition instanceof Condition.In in) {
      values.addAll(in.values());
      return H2Dialect.quote(in.column())
          + " IN ("
          + String.join(", ", Collections.nCopies(in.values().size(), "?"))
          + ")";
    }
    if (condition instanceof Condition.IsNull isNull) {
      return H2Dialect.quote(isNull.column()) + (isNull.negated() ? " IS NOT NULL" : " IS NULL");
    }
    List<String> parts = new ArrayList<>();
    parts(condition).forEach(part -> parts.add(toSql(part, values)));
    return "(" + String.join(condition instanceof Condition.And ? " AND " : " OR ", parts) + ")";
  }

  private static List<Condition> parts(Condition condition) {
    if (condition instanceof Condition.And and) {
      return and.parts();
    }
    return condition instanceof Condition.Or or ? or.parts() : List.of();
  }
}
