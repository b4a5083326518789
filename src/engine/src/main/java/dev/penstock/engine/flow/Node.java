package dev.penstock.engine.flow;

import dev.penstock.api.AsyncTransform;
import dev.penstock.api.Column;
import dev.penstock.api.Component;
import dev.penstock.api.Condition;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/**
 * A component in its place in a flow.
 *
 * @param outputs the columns that it makes: for a synchronous transform, only those that it adds
 * @param conditions the filters pushed down to a source
 * @param limit how many of a source's first rows are used, if not all
 */
public record Node(
    int id,
    Configured configured,
    List<FlowPath> inputs,
    List<Column> outputs,
    List<Condition> conditions,
    OptionalLong limit) {
  public Component component() {
    return configured.component();
  }

  public String name() {
    return configured.name();
  }

  /** The numbers of its inputs, in the order that their rows arrive. */
  public List<Integer> inputOrder() {
    boolean backwards =
        component() instanceof AsyncTransform transform
            && configured.ask(transform::readsLastInputFirst);
    return IntStream.range(0, inputs.size())
        .mapToObj(turn -> backwards ? inputs.size() - 1 - turn : turn)
        .toList();
  }
}
