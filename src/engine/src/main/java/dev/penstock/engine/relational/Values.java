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
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A source of rows that are already at hand, as objects that {@link Vector#set} takes. */
public record Values(List<Column> columns, List<List<@Nullable Object>> rows) implements Source {
  /**
   * Adds these rows to a flow. The columns' names may repeat, and their lineage ids are ignored.
   */
  public static FlowPath add(
      FlowBuilder flow, List<Column> columns, List<List<@Nullable Object>> rows) {
    List<Column> numbered =
        IntStream.range(0, columns.size())
            .mapToObj(at -> columns.get(at).named("#" + (at + 1)))
            .toList();
    String detail = rows.size() + (rows.size() == 1 ? " row" : " rows");
    FlowPath path =
        flow.source(
            new Configured("values", detail, new Values(numbered, rows)), numbered, List.of());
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
