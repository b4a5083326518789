package dev.penstock.testkit;

import dev.penstock.api.Column;
import dev.penstock.api.Condition;
import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Makes conditions of every shape from a source's own values, and says which rows meet them. */
record SampleConditions(Outcome whole) {
  List<Condition> all() {
    List<Condition> all = new ArrayList<>();
    List<Condition> equalities = new ArrayList<>();
    for (Column column : whole.columns()) {
      if (whole.example().ignored.contains(column.name())) {
        continue;
      }
      String name = column.name();
      all.addAll(List.of(new Condition.IsNull(name, false), new Condition.IsNull(name, true)));
      List<Object> values = valuesOf(column);
      if (!values.isEmpty()) {
        Object middle = values.get(values.size() / 2);
        for (Condition.Operator operator : Condition.Operator.values()) {
          all.add(new Condition.Compare(name, operator, middle));
        }
        all.add(new Condition.In(name, List.of(values.get(0), values.get(values.size() - 1))));
        equalities.add(new Condition.Compare(name, Condition.Operator.EQUAL, middle));
        Condition above = new Condition.Compare(name, Condition.Operator.GREATER, values.get(0));
        all.add(
            new Condition.And(
                List.of(
                    above, new Condition.Compare(name, Condition.Operator.LESS_OR_EQUAL, middle))));
        all.add(new Condition.Or(List.of(above, new Condition.IsNull(name, false))));
      }
    }
    for (int at = 1; at < equalities.size(); at++) {
      all.add(new Condition.Or(equalities.subList(at - 1, at + 1)));
    }
    return all;
  }

  private List<Object> valuesOf(Column column) {
    int at = whole.columns().indexOf(column);
    Set<Object> values = new TreeSet<>((one, other) -> compare(column.type(), one, other));
    whole.rows().forEach(row -> Optional.ofNullable(row.get(at)).ifPresent(values::add));
    return List.copyOf(values);
  }

  private static int compare(Type type, Object one, Object other) {
    Vector pair = Vector.of(type, 2);
    pair.set(0, one);
    pair.set(1, other);
    return pair.compare(0, pair, 1);
  }

  boolean holds(Condition condition, List<@Nullable Object> row) {
    if (condition instanceof Condition.And and) {
      return and.parts().stream().allMatch(part -> holds(part, row));
    }
    if (condition instanceof Condition.Or or) {
      return or.parts().stream().anyMatch(part -> holds(part, row));
    }

    int at =
        whole.columns().stream()
            .map(Column::name)
            .toList()
            .indexOf(condition.columns().findFirst().orElseThrow());
    Type type = whole.columns().get(at).type();
    Object value = row.get(at);
    if (condition instanceof Condition.IsNull isNull) {
      return (value == null) != isNull.negated();
    }
    if (value == null) {
      return false;
    }
    return condition instanceof Condition.Compare compare
        ? compare.operator().holds(compare(type, value, compare.value()))
        : ((Condition.In) condition)
            .values().stream().anyMatch(each -> compare(type, value, each) == 0);
  }
}
