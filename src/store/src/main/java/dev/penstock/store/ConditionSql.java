package dev.penstock.store;

import dev.penstock.api.Condition;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Spells a condition for a database, with a {@code ?} for each value. */
public final class ConditionSql {
  private ConditionSql() {}

  /**
   * The SQL of a condition.
   *
   * @param quote gives the SQL for a column's name
   * @param parameters hears of each value in turn, with the name of its column
   */
  public static String of(
      Condition condition, UnaryOperator<String> quote, BiConsumer<String, Object> parameters) {
    if (condition instanceof Condition.Compare compare) {
      parameters.accept(compare.column(), compare.value());
      return quote.apply(compare.column()) + " " + compare.operator().symbol() + " ?";
    }
    if (condition instanceof Condition.In in) {
      in.values().forEach(value -> parameters.accept(in.column(), value));
      String marks = String.join(", ", Collections.nCopies(in.values().size(), "?"));
      return quote.apply(in.column()) + " IN (" + marks + ")";
    }
    if (condition instanceof Condition.IsNull isNull) {
      return quote.apply(isNull.column()) + (isNull.negated() ? " IS NOT NULL" : " IS NULL");
    }
    StringJoiner sql =
        new StringJoiner(condition instanceof Condition.And ? " AND " : " OR ", "(", ")");
    parts(condition).forEach(part -> sql.add(of(part, quote, parameters)));
    return sql.toString();
  }

  /** The comparisons, lists and tests for NULL that a condition is made of. */
  public static Stream<Condition> tests(Condition condition) {
    return (condition instanceof Condition.And || condition instanceof Condition.Or)
        ? parts(condition).stream().flatMap(ConditionSql::tests)
        : Stream.of(condition);
  }

  private static List<Condition> parts(Condition joined) {
    return joined instanceof Condition.And and ? and.parts() : ((Condition.Or) joined).parts();
  }
}
