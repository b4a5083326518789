package dev.penstock.engine.aggregate;

import static java.util.stream.Collectors.joining;

import dev.penstock.api.Column;
import dev.penstock.api.Type;
import dev.penstock.engine.Names;
import dev.penstock.engine.buffer.RowStore;
import dev.penstock.engine.sort.Sort;
import dev.penstock.engine.sort.SortKey;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One use of an aggregate function.
 *
 * @param filter a BOOLEAN column that says which rows count
 * @param order the order in which the function must see its rows
 */
public record AggregateCall(
    String name,
    Type type,
    AggregateFunction function,
    List<Column> arguments,
    boolean distinct,
    @Nullable Column filter,
    List<SortKey> order) {

  /** A call over all the rows, in any order. */
  public static AggregateCall of(
      String name, Type type, AggregateFunction function, Column... arguments) {
    return new AggregateCall(name, type, function, List.of(arguments), false, null, List.of());
  }

  /** What its accumulator is given for each row: the arguments, then the sort keys. */
  public List<Column> inputs() {
    return Stream.concat(arguments.stream(), order.stream().map(SortKey::column)).toList();
  }

  /** Whether the result depends on the order in which rows arrive. */
  boolean needsRowOrder() {
    return switch (function) {
      case STRING_AGG, ARG_MIN, ARG_MAX, ANY_VALUE -> true;
      default -> false;
    };
  }

  /** A new, empty set of states for this call. */
  public Accumulator newAccumulator() {
    Type first = arguments.isEmpty() ? type : arguments.get(0).type();
    return switch (function) {
      case COUNT -> new Count();
      case SUM, AVG -> Sums.of(first, function == AggregateFunction.AVG);
      case MIN, ARG_MIN -> new Extreme(RowStore.typesOf(arguments), -1);
      case MAX, ARG_MAX -> new Extreme(RowStore.typesOf(arguments), 1);
      case ANY_VALUE -> new Extreme(List.of(first), 0);

      case BIT_AND -> new Bits((one, other) -> one & other);
      case BIT_OR -> new Bits((one, other) -> one | other);
      case BIT_XOR -> new Bits((one, other) -> one ^ other);
      case PERCENTILE_CONT, PERCENTILE_DISC ->
          NumberPercentiles.suits(this) ? new NumberPercentiles(this) : new Collected(this);
      case MODE, STRING_AGG -> new Collected(this);
      default -> new Moments(function);
    };
  }

  @Override
  public String toString() {
    String names = arguments.stream().map(Column::name).collect(joining(", "));
    return Names.key(function.name())
        + "("
        + (distinct ? "DISTINCT " : "")
        + (names.isEmpty() ? "*" : names)
        + (order.isEmpty() ? "" : " ORDER " + new Sort(order).detail())
        + ")"
        + (filter == null ? "" : " FILTER (" + filter.name() + ")");
  }

  /** Whether its state holds every value, and so is too large to keep one for each row. */
  public boolean keepsAllValues() {
    return switch (function) {
      case PERCENTILE_CONT, PERCENTILE_DISC, MODE, STRING_AGG -> true;
      default -> distinct;
    };
  }
}
