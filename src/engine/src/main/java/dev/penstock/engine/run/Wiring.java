package dev.penstock.engine.run;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.Column;
import dev.penstock.api.Component;
import dev.penstock.api.Destination;
import dev.penstock.api.Source;
import dev.penstock.api.Stage;
import dev.penstock.api.Transform;
import dev.penstock.engine.buffer.Buffer;
import dev.penstock.engine.flow.Flow;
import dev.penstock.engine.flow.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** Connects the nodes of a run, from the destinations back to the sources. */
final class Wiring {
  private final List<NodeRun> nodes;
  private final List<List<Flow.Port>> consumers;
  private final Map<Integer, List<Downstream>> inputsByNode = new HashMap<>();
  private final Map<Integer, SourceRun> sourcesByNode = new HashMap<>();

  private Wiring(Flow flow, List<NodeRun> nodes) {
    this.nodes = nodes;
    this.consumers = flow.consumers();
  }

  /** The sources, in an order that feeds each stage's inputs one after another. */
  static List<SourceRun> connect(Flow flow, List<NodeRun> nodes) {
    Wiring wiring = new Wiring(flow, nodes);
    for (int id = nodes.size() - 1; id >= 0; id--) {
      wiring.connect(nodes.get(id));
    }
    List<SourceRun> sources = new ArrayList<>();
    Set<Integer> visited = new HashSet<>();
    flow.destinations().forEach(destination -> wiring.findSources(destination, visited, sources));
    return sources;
  }

  private void findSources(Node node, Set<Integer> visited, List<SourceRun> sources) {
    if (visited.add(node.id())) {
      Optional.ofNullable(sourcesByNode.get(node.id())).ifPresent(sources::add);
      for (int input : node.inputOrder()) {
        findSources(nodes.get(node.inputs().get(input).node()).node, visited, sources);
      }
    }
  }

  private void connect(NodeRun run) {
    Node node = run.node;
    Component component = node.component();
    if (component instanceof Destination) {
      inputsByNode.put(node.id(), List.of(ordered(run, arrival(run, 0, new LoaderInlet(run)))));
      return;
    }
    List<Downstream> branches = consumers.get(node.id()).stream().map(this::pathTo).toList();
    Downstream next = Fork.of(branches).including(node.outputs());
    if (component instanceof Source) {
      sourcesByNode.put(node.id(), new SourceRun(run, next));
    } else if (component instanceof Transform transform) {
      Downstream step = arrival(run, 0, new StepInlet(run, next)).including(next.layout());
      inputsByNode.put(
          node.id(),
          List.of(node.configured().ask(transform::isRowWise) ? step : ordered(run, step)));
    } else {
      inputsByNode.put(node.id(), stageInputs(run, next));
    }
  }

  private Downstream pathTo(Flow.Port port) {
    Downstream path = requireNonNull(inputsByNode.get(port.node().id())).get(port.input());
    PathSample sample = nodes.get(port.node().id()).samples.get(port.input());
    return sample == null ? path : path.through(new SampleInlet(sample, path.inlet()));
  }

  private static List<Downstream> stageInputs(NodeRun run, Downstream next) {
    SortedMap<Integer, Downstream> inputs = new TreeMap<>();
    List<Integer> order = run.node.inputOrder();
    Runnable openFollowing = () -> {};
    for (int turn = order.size() - 1; turn >= 0; turn--) {
      int input = order.get(turn);
      StageInlet inlet = new StageInlet(run, input, next);
      Downstream direct = arrival(run, input, inlet);
      Stage stage = run.first().as(Stage.class);
      Downstream entry =
          run.node.configured().ask(() -> stage.isParallel(input)) ? direct : ordered(run, direct);
      if (stage instanceof Screened screened) {
        entry = entry.through(new ScreenInlet(screened, entry));
      }
      Gate gate = new Gate(run, entry, openFollowing);
      inputs.put(input, direct.through(gate));
      openFollowing =
          () -> {
            inlet.refreshWanted();
            gate.letThrough();
          };
    }
    openFollowing.run();
    return List.copyOf(inputs.values());
  }

  private static Downstream arrival(NodeRun run, int input, Inlet inlet) {
    List<Column> columns = Buffer.distinct(run.node.inputs().get(input).columns());
    return new Downstream(inlet, columns, columns);
  }

  private static Downstream ordered(NodeRun run, Downstream next) {
    return next.through(new Sequencer(next, run.activity));
  }
}
