package dev.penstock.spark.frame;

import dev.penstock.api.Column;
import dev.penstock.api.Condition;
import dev.penstock.api.Condition.Operator;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.connector.expressions.Expression;
import org.apache.spark.sql.connector.expressions.Literal;
import org.apache.spark.sql.connector.expressions.NamedReference;
import org.apache.spark.sql.connector.expressions.filter.Predicate;

/**
 * Turns Spark's filters into conditions that hold for just the same rows. Both order text by code
 * point and put NaN last. A cast or a collation makes a column or a constant unfit.
 */
record Conditions(SourceTable table) {
  private static final Map<String, Operator> OPERATORS =
      Stream.of(Operator.values()).collect(Collectors.toMap(Operator::symbol, each -> each));

  Optional<Condition> of(Predicate filter) {
    return of(filter, false);
  }

  /** A condition has no NOT, so that moves down to the tests. */
  private Optional<Condition> of(Expression filter, boolean negated) {
    if (!(filter instanceof Predicate predicate) || predicate.children().length == 0) {
      return Optional.empty();
    }
    List<Expression> operands = List.of(predicate.children());
    String name = predicate.name();
    if (name.equals("NOT")) {
      return of(operands.get(0), !negated);
    }
    if (name.equals("AND") || name.equals("OR")) {
      return all(operands.stream().map(part -> of(part, negated)).toList())
          .map(
              parts ->
                  name.equals("AND") != negated
                      ? new Condition.And(parts)
                      : new Condition.Or(parts));
    }
    return columnOf(operands.get(0))
        .flatMap(
            column ->
                all(operands.stream().skip(1).map(value -> valueOf(value, column)).toList())
                    .flatMap(values -> test(name, column.name(), values, negated)));
  }

  private static Optional<Condition> test(
      String name, String column, List<Object> values, boolean negated) {
    if (name.equals("IS_NULL") || name.equals("IS_NOT_NULL")) {
      return Optional.of(new Condition.IsNull(column, name.equals("IS_NULL") == negated));
    }
    if (values.isEmpty()) {
      return Optional.empty();
    }
    if (name.equals("IN")) {
      return Optional.of(
          negated
              ? new Condition.And(
                  values.stream()
                      .<Condition>map(
                          value -> new Condition.Compare(column, Operator.NOT_EQUAL, value))
                      .toList())
              : new Condition.In(column, values));
    }
    return Optional.ofNullable(OPERATORS.get(name))
        .map(
            operator ->
                new Condition.Compare(
                    column, negated ? opposite(operator) : operator, values.get(0)));
  }

  private static Operator opposite(Operator operator) {
    return switch (operator) {
      case EQUAL -> Operator.NOT_EQUAL;
      case NOT_EQUAL -> Operator.EQUAL;
      case LESS -> Operator.GREATER_OR_EQUAL;
      case LESS_OR_EQUAL -> Operator.GREATER;
      case GREATER -> Operator.LESS_OR_EQUAL;
      case GREATER_OR_EQUAL -> Operator.LESS;
    };
  }

  private Optional<Column> columnOf(Expression operand) {
    return operand instanceof NamedReference reference
        ? Optional.of(table.column(reference.fieldNames()[0]))
        : Optional.empty();
  }

  private Optional<Object> valueOf(Expression operand, Column column) {
    return operand instanceof Literal<?> literal
        ? table.types().valueOf(literal, column.type())
        : Optional.empty();
  }

  private static <T> Optional<List<T>> all(List<Optional<T>> parts) {
    List<T> present = new ArrayList<>();
    parts.forEach(part -> part.ifPresent(present::add));
    return present.size() == parts.size() ? Optional.of(List.copyOf(present)) : Optional.empty();
  }
}
