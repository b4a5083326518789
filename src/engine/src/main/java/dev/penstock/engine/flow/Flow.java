package dev.penstock.engine.flow;

import dev.penstock.api.Column;
import dev.penstock.api.Destination;
import dev.penstock.api.Transform;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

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

  /** The nodes' names, each with its table if it is one or serves only one of several. */
  public List<String> labels() {
    List<Node> destinations = destinations();
    List<Set<Node>> served =
        nodes.stream()
            .<Set<Node>>map(node -> Collections.newSetFromMap(new IdentityHashMap<>()))
            .toList();
    for (int id = nodes.size() - 1; id >= 0 && destinations.size() > 1; id--) {
      Set<Node> own = served.get(id);
      if (nodes.get(id).component() instanceof Destination) {
        own.add(nodes.get(id));
      }
      nodes.get(id).inputs().forEach(input -> served.get(input.node()).addAll(own));
    }
    return nodes.stream().map(node -> label(node, served.get(node.id()))).toList();
  }

  private static String label(Node node, Set<Node> served) {
    if (node.component() instanceof Destination) {
      return node.name()
          + (node.component() instanceof BuiltIn ? " " + node.configured().detail() : "");
    }
    return node.name()
        + (served.size() == 1 ? " for " + served.iterator().next().configured().detail() : "");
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

  /** For each node's id, the number of the buffer that it works in, from 1. */
  int[] buffers() {
    int[] bufferOf = new int[nodes.size()];
    List<List<Port>> consumers = consumers();
    int buffers = 0;
    for (Node node : nodes) {
      boolean inPlace =
          node.component() instanceof Transform || node.component() instanceof Destination;
      int upstream = inPlace ? node.inputs().get(0).node() : -1;
      bufferOf[node.id()] =
          inPlace && consumers.get(upstream).size() == 1 ? bufferOf[upstream] : ++buffers;
    }
    return bufferOf;
  }
}
