package dev.penstock.sql.lower;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.Column;
import dev.penstock.engine.flow.FlowPath;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * A node of the algebra once it is in the flow.
 *
 * @param fields the column for each of its fields that something uses
 */
record Relation(int node, SortedMap<Integer, Column> fields) {
  /** A relation whose fields, in order, are the path's columns. */
  static Relation of(FlowPath path, Iterable<Integer> fields) {
    SortedMap<Integer, Column> columns = new TreeMap<>();
    fields.forEach(field -> columns.put(field, path.columns().get(columns.size())));
    return new Relation(path.node(), columns);
  }

  Column column(int field) {
    return requireNonNull(fields.get(field));
  }

  /** The path that carries all the used fields. */
  FlowPath path() {
    return new FlowPath(node, List.copyOf(fields.values()));
  }

  /** The same fields, further down the same buffer. */
  Relation after(FlowPath step) {
    return new Relation(step.node(), fields);
  }

  /** The same rows with only these fields. */
  Relation keeping(ImmutableBitSet kept) {
    SortedMap<Integer, Column> columns = new TreeMap<>(fields);
    columns.keySet().removeIf(field -> !kept.get(field));
    return new Relation(node, columns);
  }

  /** The same rows, with their fields numbered from further on. */
  Relation shifted(int distance) {
    SortedMap<Integer, Column> columns = new TreeMap<>();
    fields.forEach((field, column) -> columns.put(field + distance, column));
    return new Relation(node, columns);
  }
}
