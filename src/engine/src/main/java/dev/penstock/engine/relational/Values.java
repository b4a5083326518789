package dev.penstock.engine.relational;

import dev.penstock.api.Binder;
import dev.penstock.api.Column;
import dev.penstock.api.Source;
import dev.penstock.api.SplitReader;
import dev.penstock.engine.buffer.Outputs;
import dev.penstock.engine.flow.Configured;
import dev.penstock.engine.flow.FlowBuilder;
import dev.penstock.engine.flow.FlowPath;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A source of rows that are already at hand, as objects that {@link Vector#set} takes. */
public record Values(List<Column> columns, List<List<@Nullable Object>> rows) implements Source {
  /**
   * Adds these rows to a flow. The columns' names may repeat, and their lineage ids are ignored.
   */
  public static FlowPath add(
      FlowBuilder flow, List<Column> columns, List<List<@Nullable Object>> rows) {
    String detail = rows.size() + (rows.size() == 1 ? " row" : " rows");
    return addSource(
        flow, columns, numbered -> new Configured("values", detail, new Values(numbered, rows)));
  }

  /**
   * Adds a source of columns whose names may repeat. It knows them by number, as sources match by
   * name.
   */
  public static FlowPath addSource(
      FlowBuilder flow, List<Column> columns, Function<List<Column>, Configured> source) {
    List<Column> numbered =
        IntStream.range(0, columns.size())
            .mapToObj(at -> columns.get(at).named("#" + (at + 1)))
            .toList();
    FlowPath path = flow.source(source.apply(numbered), numbered, List.of());
    return path.with(
        IntStream.range(0, columns.size())
            .mapToObj(at -> path.columns().get(at).named(columns.get(at).name()))
            .toList());
  }

  @Override
  public SplitReader bind(Binder binder) {
    List<Column> outputs = Outputs.like(binder, columns);
    return (split, out, task) -> {
      for (List<@Nullable Object> row : rows) {
        for (int column = 0; column < outputs.size(); column++) {
          out.set(outputs.get(column), row.get(column));
        }
        out.endRow();
      }
    };
  }
}
