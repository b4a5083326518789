package dev.penstock.engine.flow;

import dev.penstock.api.Column;
import dev.penstock.api.Component;
import dev.penstock.api.Condition;
import dev.penstock.api.Transform;
import dev.penstock.api.Type;
import dev.penstock.engine.EngineErrors;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

/** Assembles a flow from its sources onward, giving each new column its lineage id. */
public final class FlowBuilder {
  private static final int MOST_NODES = 20_000;

  private final List<Node> nodes = new ArrayList<>();
  private int nextLineageId;

  /** Adds a source, to be read for these of its columns. */
  public FlowPath source(Configured source, List<Column> wanted, List<Condition> conditions) {
    return source(source, wanted, conditions, OptionalLong.empty());
  }

  /** The same, telling the source how many of its first rows are used. */
  public FlowPath source(
      Configured source, List<Column> wanted, List<Condition> conditions, OptionalLong limit) {
    List<Column> outputs =
        wanted.stream().map(column -> newColumn(column.name(), column.type())).toList();
    return new FlowPath(add(source, List.of(), outputs, conditions, limit), outputs);
  }

  /** Adds one of the engine's own components. */
  public <T extends Component & BuiltIn> FlowPath add(T component, FlowPath... inputs) {
    return add(new Configured(component.name(), component.detail(), component), List.of(inputs));
  }

  /** Adds a component with all the columns that it declares. */
  public FlowPath add(Configured configured, List<FlowPath> inputs) {
    List<List<Column>> inputColumns = inputs.stream().map(FlowPath::columns).toList();
    List<Column> outputs =
        Binding.derive(configured, inputColumns, this::newColumn).orThrow().outputs();
    List<Column> leaving = new ArrayList<>();
    if (configured.component() instanceof Transform) {
      leaving.addAll(inputColumns.get(0));
    }
    leaving.addAll(outputs);
    return new FlowPath(add(configured, inputs, outputs, List.of(), OptionalLong.empty()), leaving);
  }

  private int add(
      Configured configured,
      List<FlowPath> inputs,
      List<Column> outputs,
      List<Condition> pushed,
      OptionalLong limit) {
    if (nodes.size() == MOST_NODES) {
      throw EngineErrors.TOO_COMPLEX.error(
          "the flow has more than " + MOST_NODES + " components.",
          "Load parts of it into tables first.");
    }
    nodes.add(
        new Node(
            nodes.size(), configured, List.copyOf(inputs), outputs, List.copyOf(pushed), limit));
    return nodes.size() - 1;
  }

  /** A column with a lineage id that no other in this flow has. */
  public Column newColumn(String name, Type type) {
    return new Column(nextLineageId++, name, type);
  }

  public Flow build() {
    return new Flow(nodes);
  }
}
