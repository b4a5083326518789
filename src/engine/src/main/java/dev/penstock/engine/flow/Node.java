package dev.penstock.engine.flow;

import dev.penstock.api.Column;
import dev.penstock.api.Component;
import dev.penstock.api.Condition;
import java.util.List;

/**
 * A component in its place in a flow.
 *
 * @param outputs the columns that it makes: for a synchronous transform, only those that it adds
 * @param conditions the filters pushed down to a source
 */
public record Node(
    int id,
    Configured configured,
    List<FlowPath> inputs,
    List<Column> outputs,
    List<Condition> conditions) {
  public Component component() {
    return configured.component();
  }

  public String name() {
    return configured.name();
  }
}
