package dev.penstock.store.attached;

import dev.penstock.api.Condition;
import dev.penstock.store.TableSource;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
    return toSql(condition).isPresent() && values.size() <= MOST_VALUES;
  }

  String where(List<Condition> conditions) {
    StringJoiner where = new StringJoiner(" AND ", " WHERE ", "").setEmptyValue("");
    for (Condition condition : conditions) {
      int before = values.size();
      String sql = toSql(condition).orElseThrow();
      if (values.size() <= MOST_VALUES) {
        where.add(sql);
      } else {
        values.subList(before, values.size()).clear();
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

  private Optional<String> toSql(Condition condition) {
    if (condition instanceof Condition.And and) {
      return joined(and.parts(), " AND ");
    }
    if (condition instanceof Condition.Or or) {
      return joined(or.parts(), " OR ");
    }
    String name = condition.columns().findFirst().orElseThrow();
    if (name.equals(TableSource.ROW_ID.name())) {
      return Optional.empty();
    }
    AttachedColumn column = table.attachedColumn(name);
    if (condition instanceof Condition.IsNull isNull) {
      return (column.form() == AttachedColumn.Form.ZEROABLE && !isNull.negated())
          ? Optional.empty()
          : Optional.of(column.sql() + (isNull.negated() ? " IS NOT NULL" : " IS NULL"));
    }
    if (condition instanceof Condition.In in) {
      if (isFine(column) || !in.values().stream().allMatch(value -> crosses(column, value))) {
        return Optional.empty();
      }
      in.values().forEach(value -> values.add(Map.entry(column, value)));
      String marks = String.join(", ", Collections.nCopies(in.values().size(), "?"));
      return Optional.of(column.sql() + " IN (" + marks + ")");
    }
    return compare(column, (Condition.Compare) condition);
  }

  private Optional<String> compare(AttachedColumn column, Condition.Compare compare) {
    Condition.Operator operator = compare.operator();
    boolean orders = operator.holds(-1) != operator.holds(1);
    Object value = compare.value();
    if (!crosses(column, value)
        || ((value instanceof String || value instanceof Boolean)
            && operator != Condition.Operator.EQUAL)
        || (isFine(column) && !orders)) {
      return Optional.empty();
    }
    if (isFine(column) && value instanceof LocalDateTime time) {
      value = operator.holds(1) ? time.minus(FINE_MARGIN) : time.plus(FINE_MARGIN);
    }
    values.add(Map.entry(column, value));
    return Optional.of(column.sql() + " " + operator.symbol() + " ?");
  }

  private static boolean isFine(AttachedColumn column) {
    return column.form() == AttachedColumn.Form.FINE || column.form() == AttachedColumn.Form.ZONED;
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

  private Optional<String> joined(List<Condition> parts, String word) {
    StringJoiner sql = new StringJoiner(word, "(", ")");
    for (Condition part : parts) {
      Optional<String> one = toSql(part);
      if (one.isEmpty()) {
        return one;
      }
      sql.add(one.get());
    }
    return Optional.of(sql.toString());
  }
}
