package dev.penstock.engine.flow;

import dev.penstock.api.Column;
import dev.penstock.api.Component;
import dev.penstock.api.Condition;
import java.util.List;
import java.util.OptionalLong;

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
}
