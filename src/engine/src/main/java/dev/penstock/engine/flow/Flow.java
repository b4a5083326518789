package dev.penstock.engine.flow;

import dev.penstock.api.Column;
import dev.penstock.api.Destination;
import java.util.ArrayList;
import java.util.List;

/**
 * A graph of components, ready to run.
 *
 * @param nodes in the order of their ids, each after its inputs
 */
public record Flow(List<Node> nodes) {
  public Flow {
    nodes = List.copyOf(nodes);
  }

  /** The nodes where rows end. */
  public List<Node> destinations() {
    return nodes.stream().filter(node -> node.component() instanceof Destination).toList();
  }

  /** One end of a path: the input of this number on this node. */
  public record Port(Node node, int input) {
    /** The columns that arrive here. */
    public List<Column> columns() {
      return node.inputs().get(input).columns();
    }
  }

  /** For each node's id, the ports that its rows go to. */
  public List<List<Port>> consumers() {
    List<List<Port>> consumers = new ArrayList<>();
    for (Node node : nodes) {
      consumers.add(new ArrayList<>());
      for (int input = 0; input < node.inputs().size(); input++) {
        consumers.get(node.inputs().get(input).node()).add(new Port(node, input));
      }
    }
    return consumers;
  }
}
