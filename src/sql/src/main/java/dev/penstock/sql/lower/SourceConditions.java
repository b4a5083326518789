package dev.penstock.sql.lower;

import dev.penstock.api.Condition;
import dev.penstock.engine.expression.Comparison;
import dev.penstock.engine.expression.Constant;
import dev.penstock.engine.expression.Expression;
import dev.penstock.engine.expression.InList;
import dev.penstock.engine.expression.Logic;
import dev.penstock.engine.expression.NullTest;
import dev.penstock.engine.expression.Reference;
import dev.penstock.engine.expression.Widened;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Recognises the expressions that can be offered to a source as a {@link Condition}. */
final class SourceConditions {
  private SourceConditions() {}

  static Optional<Condition> of(Expression test) {
    if (test instanceof Comparison comparison) {
      return compare(comparison.left(), comparison.operator(), comparison.right())
          .or(
              () ->
                  compare(comparison.right(), mirrored(comparison.operator()), comparison.left()));
    }
    if (test instanceof NullTest nullTest) {
      return columnOf(nullTest.operand())
          .map(column -> new Condition.IsNull(column, nullTest.negated()));
    }
    if (test instanceof InList in) {
      List<Object> values = in.choices().stream().filter(Objects::nonNull).toList();
      return columnOf(in.value())
          .filter(column -> !values.isEmpty())
          .map(column -> new Condition.In(column, values));
    }
    if (test instanceof Logic logic) {
      List<Condition> parts = logic.operands().stream().flatMap(part -> of(part).stream()).toList();
      return parts.size() < logic.operands().size()
          ? Optional.empty()
          : Optional.of(
              logic.word() == Logic.Word.AND ? new Condition.And(parts) : new Condition.Or(parts));
    }
    return Optional.empty();
  }

  private static Optional<Condition> compare(
      Expression left, Condition.Operator operator, Expression right) {
    Object value = right instanceof Constant constant ? constant.value() : null;
    return value == null
        ? Optional.empty()
        : columnOf(left).map(column -> new Condition.Compare(column, operator, value));
  }

  private static Optional<String> columnOf(Expression value) {
    return Widened.strip(value) instanceof Reference reference
        ? Optional.of(reference.column().name())
        : Optional.empty();
  }

  private static Condition.Operator mirrored(Condition.Operator operator) {
    return switch (operator) {
      case LESS -> Condition.Operator.GREATER;
      case LESS_OR_EQUAL -> Condition.Operator.GREATER_OR_EQUAL;
      case GREATER -> Condition.Operator.LESS;
      case GREATER_OR_EQUAL -> Condition.Operator.LESS_OR_EQUAL;
      case EQUAL, NOT_EQUAL -> operator;
    };
  }
}
