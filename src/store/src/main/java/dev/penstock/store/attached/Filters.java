package dev.penstock.store.attached;

import dev.penstock.api.Condition;
import dev.penstock.store.ConditionSql;
import dev.penstock.store.TableSource;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/**
 * Turns conditions into a WHERE that keeps at least the rows that they do. The engine tests those
 * again, because a database may ignore case and spaces, or count time more finely.
 */
final class Filters {
  // SQL Server takes 2,100 parameters, and Oracle 1,000 in a list.
  private static final int MOST_VALUES = 1000;
  private static final Duration FINE_MARGIN = Duration.ofMillis(10);

  private final AttachedTable table;
  private final List<Map.Entry<AttachedColumn, Object>> values = new ArrayList<>();

  Filters(AttachedTable table) {
    this.table = table;
  }

  boolean accepts(Condition condition) {
    return ConditionSql.tests(condition).allMatch(this::canSend)
        && valuesIn(condition) <= MOST_VALUES;
  }

  private static int valuesIn(Condition condition) {
    return ConditionSql.tests(condition)
        .mapToInt(test -> test instanceof Condition.In in ? in.values().size() : 1)
        .sum();
  }

  String where(List<Condition> conditions) {
    StringJoiner where = new StringJoiner(" AND ", " WHERE ", "").setEmptyValue("");
    for (Condition condition : conditions) {
      if (values.size() + valuesIn(condition) <= MOST_VALUES) {
        where.add(
            ConditionSql.of(
                widened(condition),
                name -> table.attachedColumn(name).sql(),
                (name, value) -> values.add(Map.entry(table.attachedColumn(name), value))));
      }
    }
    return where.toString();
  }

  /** Sets the parameters of that WHERE. */
  void bind(PreparedStatement query, Dialect dialect) throws SQLException {
    for (int index = 0; index < values.size(); index++) {
      Crossing.bind(
          dialect, query, index + 1, values.get(index).getKey(), values.get(index).getValue());
    }
  }

  private boolean canSend(Condition test) {
    String name = test.columns().findFirst().orElseThrow();
    if (name.equals(TableSource.ROW_ID.name())) {
      return false;
    }
    AttachedColumn column = table.attachedColumn(name);
    if (test instanceof Condition.IsNull isNull) {
      return column.form() != AttachedColumn.Form.ZEROABLE || isNull.negated();
    }
    if (test instanceof Condition.In in) {
      return !isFine(column) && in.values().stream().allMatch(value -> crosses(column, value));
    }
    Condition.Compare compare = (Condition.Compare) test;
    Condition.Operator operator = compare.operator();
    if (!crosses(column, compare.value())) {
      return false;
    }
    return (compare.value() instanceof String || compare.value() instanceof Boolean)
        ? operator == Condition.Operator.EQUAL
        : (!isFine(column) || operator.holds(-1) != operator.holds(1));
  }

  /** Leaves a margin where the database counts time in other units. */
  private Condition widened(Condition condition) {
    if (condition instanceof Condition.And and) {
      return new Condition.And(and.parts().stream().map(this::widened).toList());
    }
    if (condition instanceof Condition.Or or) {
      return new Condition.Or(or.parts().stream().map(this::widened).toList());
    }
    if (condition instanceof Condition.Compare compare
        && compare.value() instanceof LocalDateTime time
        && isFine(table.attachedColumn(compare.column()))) {
      return new Condition.Compare(
          compare.column(),
          compare.operator(),
          compare.operator().holds(1) ? time.minus(FINE_MARGIN) : time.plus(FINE_MARGIN));
    }
    return condition;
  }

  private static boolean isFine(AttachedColumn column) {
    return switch (column.form()) {
      case FINE, TICKS, ZONED -> true;
      default -> false;
    };
  }

  private static boolean crosses(AttachedColumn column, Object value) {
    if (column.form() == AttachedColumn.Form.OPAQUE
        || column.form() == AttachedColumn.Form.RECAST) {
      return false;
    }
    return switch (column.type().kind()) {
      case BOOLEAN -> value instanceof Boolean;
      // A column's character set may lack any other character, which would be an error.
      case VARCHAR -> value instanceof String text && text.matches("[ -~]+");
      case DATE -> value instanceof LocalDate;
      case TIMESTAMP ->
          value instanceof LocalDateTime time && time.getYear() > 1 && time.getYear() < 9999;
      default -> value instanceof Long || value instanceof BigDecimal;
    };
  }
}
