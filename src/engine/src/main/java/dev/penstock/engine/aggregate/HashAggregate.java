package dev.penstock.engine.aggregate;

import static java.util.stream.Collectors.joining;

import dev.penstock.api.AsyncTransform;
import dev.penstock.api.Binder;
import dev.penstock.api.Column;
import dev.penstock.api.Stage;
import dev.penstock.api.Type;
import dev.penstock.engine.flow.BuiltIn;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Groups rows, in no particular order. Its output is the keys, then the number of the row's
 * grouping set if there are several, then the calls.
 *
 * @param groupingSets for each set, the positions in {@code keys} of the columns that it groups by
 */
public record HashAggregate(
    List<Column> keys, List<Set<Integer>> groupingSets, List<AggregateCall> calls)
    implements AsyncTransform, BuiltIn {

  /** A plain GROUP BY. */
  public HashAggregate(List<Column> keys, List<AggregateCall> calls) {
    this(keys, List.of(Set.copyOf(IntStream.range(0, keys.size()).boxed().toList())), calls);
  }

  @Override
  public Stage bind(Binder binder) {
    return aggregator(binder);
  }

  Aggregator aggregator(Binder binder) {
    List<Column> outputs = new ArrayList<>();
    keys.forEach(key -> outputs.add(binder.output(key.name(), key.type().withNullable(true))));
    if (groupingSets.size() > 1) {
      outputs.add(binder.output("grouping set", Type.INTEGER));
    }
    calls.forEach(call -> outputs.add(binder.output(call.name(), call.type())));
    return new Aggregator(this, outputs);
  }

  /** Those of the keys, and of the number of the grouping set. */
  List<Type> keyTypes() {
    Stream<Type> set = groupingSets.size() > 1 ? Stream.of(Type.INTEGER) : Stream.empty();
    return Stream.concat(keys.stream().map(key -> key.type().withNullable(true)), set).toList();
  }

  @Override
  public String name() {
    return "hash aggregate";
  }

  @Override
  public String detail() {
    String computed = calls.stream().map(AggregateCall::toString).collect(joining(", "));
    String by =
        keys.isEmpty() ? "" : keys.stream().map(Column::name).collect(joining(", ", " by ", ""));
    String sets = groupingSets.size() > 1 ? " in " + groupingSets.size() + " grouping sets" : "";
    return (computed + by + sets).strip();
  }
}
