package dev.penstock.spark.plan;

import dev.penstock.api.Column;
import dev.penstock.engine.flow.Configured;
import dev.penstock.engine.flow.Flow;
import dev.penstock.engine.flow.FlowPath;
import dev.penstock.engine.flow.Node;
import dev.penstock.spark.wire.Inflow;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/** A part of a flow as it is put together, a node at a time. Columns keep their lineage ids. */
class Fragment {
  final List<Node> nodes = new ArrayList<>();

  /** For each node, the id of the one in the whole flow that it stands for, or -1. */
  final List<Integer> origins = new ArrayList<>();

  int last() {
    return nodes.size() - 1;
  }

  int add(Inflow inflow, int origin) {
    nodes.add(inflow.at(nodes.size()));
    origins.add(origin);
    return last();
  }

  /** Adds a node like this one, whose inputs come from these nodes of the fragment. */
  int add(Node like, List<Integer> from, int origin) {
    List<FlowPath> inputs =
        IntStream.range(0, from.size())
            .mapToObj(at -> new FlowPath(from.get(at), like.inputs().get(at).columns()))
            .toList();
    nodes.add(
        new Node(
            nodes.size(),
            like.configured(),
            inputs,
            like.outputs(),
            like.conditions(),
            like.limit()));
    origins.add(origin);
    return last();
  }

  /** Adds a node that the whole flow does not have, after the last. */
  void append(Configured component, List<Column> inputs, List<Column> outputs, int origin) {
    nodes.add(
        new Node(
            nodes.size(),
            component,
            List.of(new FlowPath(last(), inputs)),
            outputs,
            List.of(),
            OptionalLong.empty()));
    origins.add(origin);
  }

  Flow flow() {
    return new Flow(nodes);
  }
}
