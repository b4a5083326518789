package dev.penstock.api;

import java.util.List;
import java.util.stream.Stream;

/**
 * A filter that is offered to a source. There is no NOT, so a row either meets a condition or does
 * not: NULL meets only {@link IsNull}. Values are of the class that {@link Vector#get} gives for
 * the column, and text compares by code point.
 */
public sealed interface Condition {
  /** The names of the columns tested, as the source declared them. */
  Stream<String> columns();

  /** A comparison operator. */
  enum Operator {
    EQUAL("="),
    NOT_EQUAL("<>"),
    LESS("<"),
    LESS_OR_EQUAL("<="),
    GREATER(">"),
    GREATER_OR_EQUAL(">=");

    private final String symbol;

    Operator(String symbol) {
      this.symbol = symbol;
    }

    /** The operator as SQL spells it. */
    public String symbol() {
      return symbol;
    }

    /** Applies the operator to the result of a comparator. */
    public boolean holds(int order) {
      return switch (this) {
        case EQUAL -> order == 0;
        case NOT_EQUAL -> order != 0;
        case LESS -> order < 0;
        case LESS_OR_EQUAL -> order <= 0;
        case GREATER -> order > 0;
        case GREATER_OR_EQUAL -> order >= 0;
      };
    }
  }

  /** {@code column operator value}. */
  record Compare(String column, Operator operator, Object value) implements Condition {
    @Override
    public Stream<String> columns() {
      return Stream.of(column);
    }
  }

  /** {@code column IN (values)}. */
  record In(String column, List<Object> values) implements Condition {
    @Override
    public Stream<String> columns() {
      return Stream.of(column);
    }
  }

  /** {@code column IS NULL}, or IS NOT NULL when negated. */
  record IsNull(String column, boolean negated) implements Condition {
    @Override
    public Stream<String> columns() {
      return Stream.of(column);
    }
  }

  /** Every part holds. */
  record And(List<Condition> parts) implements Condition {
    @Override
    public Stream<String> columns() {
      return parts.stream().flatMap(Condition::columns);
    }
  }

  /** At least one part holds. */
  record Or(List<Condition> parts) implements Condition {
    @Override
    public Stream<String> columns() {
      return parts.stream().flatMap(Condition::columns);
    }
  }
}
