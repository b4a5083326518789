package dev.penstock.spark.wire;

import dev.penstock.api.Binder;
import dev.penstock.api.Column;
import dev.penstock.api.Source;
import dev.penstock.api.SplitReader;
import dev.penstock.engine.buffer.Buffer;
import dev.penstock.engine.flow.Configured;
import dev.penstock.engine.flow.Node;
import dev.penstock.engine.run.Arrival;
import java.util.List;
import java.util.OptionalLong;

/**
 * The source at the start of a part, behind a cut in the flow.
 *
 * @param columns those that the pieces have, under the lineage ids that they had before the cut
 */
public record Inflow(Ports ports, int input, List<Column> columns) implements Source, Arrival {
  /** As a node. A source's columns are matched by name, so they are numbered. */
  public Node at(int id) {
    return new Node(
        id,
        new Configured("exchange", "", this),
        List.of(),
        outputs(),
        List.of(),
        OptionalLong.empty());
  }

  private List<Column> outputs() {
    return Buffer.distinct(columns).stream()
        .map(column -> column.named("#" + column.lineageId()))
        .toList();
  }

  @Override
  public SplitReader bind(Binder binder) {
    outputs().forEach(column -> binder.output(column.name(), column.type()));
    return (split, out, task) ->
        ports.input(input).forEachRemaining(piece -> Pieces.emit(piece, columns, out));
  }
}
