package dev.penstock.spark.plan;

import dev.penstock.api.AsyncTransform;
import dev.penstock.api.Column;
import dev.penstock.engine.aggregate.AggregateHalves;
import dev.penstock.engine.aggregate.HashAggregate;
import dev.penstock.engine.buffer.Buffer;
import dev.penstock.engine.flow.Binding;
import dev.penstock.engine.flow.Configured;
import dev.penstock.engine.flow.FlowPath;
import dev.penstock.engine.flow.Node;
import dev.penstock.engine.join.HashJoin;
import dev.penstock.engine.relational.Limit;
import dev.penstock.engine.sort.Sort;
import dev.penstock.engine.sort.SortKey;
import dev.penstock.engine.sort.TopN;
import dev.penstock.spark.wire.Inflow;
import dev.penstock.spark.wire.Parcel;
import dev.penstock.spark.wire.Piece;
import dev.penstock.spark.wire.Ports;
import dev.penstock.spark.wire.Route;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.api.java.JavaRDD;

/**
 * Turns the nodes that run on Spark into fragments, with a shuffle between two wherever rows must
 * meet.
 */
final class Stages {
  /** Up to so many bytes of a join's first input, from the driver, go to every task. */
  private static final long SMALL_SIDE_BYTES = 64 << 20;

  /** An aggregate's first half leaves far fewer rows than it read, as a rule. */
  private static final int REDUCTION = 4;

  private final Job job;
  private final Placement placement;
  private final Map<Integer, JavaRDD<Piece>> forks = new HashMap<>();
  private final Map<Integer, DriverFragment.Upload> uploads = new HashMap<>();
  private int nextLineageId;

  Stages(Job job, Placement placement) {
    this.job = job;
    this.placement = placement;
    this.nextLineageId =
        placement.flow.nodes().stream()
                .flatMap(node -> node.outputs().stream())
                .mapToInt(Column::lineageId)
                .max()
                .orElse(0)
            + 1;
  }

  /** The rows of a path. */
  JavaRDD<Piece> rowsOf(FlowPath path) {
    return upTo(path.node()).close(path.columns());
  }

  /** The same, less what a LIMIT or a top-n could not want. */
  JavaRDD<Piece> firstRowsFor(Node node, FlowPath input) {
    TaskFragment fragment = upTo(input.node());
    return fragment.close(trimmed(fragment, node, input.columns()));
  }

  private List<Column> trimmed(TaskFragment fragment, Node node, List<Column> columns) {
    if (node.component() instanceof Limit limit && limit.count() < Limit.ALL - limit.offset()) {
      return ahead(fragment, node, new Limit(0, limit.offset() + limit.count()), columns);
    }
    return node.component() instanceof TopN top ? ahead(fragment, node, top, columns) : columns;
  }

  /** Adds a step that does some of a node's work in each task, and gives its columns. */
  private List<Column> ahead(
      TaskFragment fragment, Node node, AsyncTransform step, List<Column> inputs) {
    Configured configured = new Configured(node.name(), "", step);
    List<Column> outputs =
        Binding.derive(
                configured,
                List.of(inputs),
                (name, type) -> new Column(nextLineageId++, name, type))
            .orThrow()
            .outputs();
    fragment.append(configured, inputs, outputs, -1);
    return outputs;
  }

  /** An open fragment whose last node gives this node's rows. */
  private TaskFragment upTo(int id) {
    Node node = placement.flow.nodes().get(id);
    if (!placement.onCluster(id)) {
      DriverFragment.Upload upload = uploadOf(id);
      int tasks =
          Math.max(
              1,
              Math.min(upload.parcels().size(), job.tuning.tasksFor(upload.bytes(), job.cores())));
      return TaskFragment.of(
          job,
          job.spark.parallelize(upload.parcels(), tasks).mapPartitions(Parcel::piecesOf),
          wantedOf(id),
          -1);
    }
    if (placement.consumers.get(id).size() == 1) {
      return build(node);
    }
    JavaRDD<Piece> once = forks.get(id);
    if (once == null) {
      once = job.keep(build(node).close(wantedOf(id)));
      forks.put(id, once);
    }
    return TaskFragment.of(job, once, wantedOf(id), -1);
  }

  /** The columns that any of a node's consumers wants. */
  private List<Column> wantedOf(int id) {
    return Buffer.distinct(
        placement.consumers.get(id).stream().flatMap(port -> port.columns().stream()).toList());
  }

  private DriverFragment.Upload uploadOf(int id) {
    DriverFragment.Upload upload = uploads.get(id);
    if (upload == null) {
      DriverFragment fragment = new DriverFragment(job, placement, this);
      fragment.include(placement.flow.nodes().get(id));
      upload = fragment.upload(wantedOf(id), placement.isReadWhole(id));
      uploads.put(id, upload);
    }
    return upload;
  }

  private TaskFragment build(Node node) {
    return switch (placement.wayOf(node.id())) {
      case SPLITS -> TaskFragment.reading(job, node, placement.isReadWhole(node.id()));
      case ALONG -> along(inputOf(node, 0), node);
      case AGGREGATE -> aggregate(node, (HashAggregate) node.component());
      case JOIN -> join(node);
      case SORT -> sort(node, (Sort) node.component());
      case UNION ->
          TaskFragment.of(
              job,
              union(node.inputs().stream().map(this::rowsOf).toList()),
              node.outputs(),
              node.id());
      case ONE_TASK ->
          shuffled(
              node, node.inputOrder().stream().map(input -> toOneTask(node, input)).toList(), 1);
      case DRIVER, STAGED, PARTS ->
          throw new IllegalStateException(node.name() + " gives no rows on Spark.");
    };
  }

  private TaskFragment inputOf(Node node, int input) {
    return upTo(node.inputs().get(input).node());
  }

  private TaskFragment along(TaskFragment fragment, Node node) {
    return fragment.with(node, List.of(fragment.last()), placement.isReadWhole(node.id()));
  }

  private JavaRDD<Piece> union(List<JavaRDD<Piece>> inputs) {
    @SuppressWarnings({"unchecked", "rawtypes"}) // Spark takes only an array.
    JavaRDD<Piece>[] all = inputs.toArray(new JavaRDD[0]);
    return job.spark.union(all);
  }

  private JavaRDD<Piece> toOneTask(Node node, int input) {
    TaskFragment fragment = inputOf(node, input);
    return fragment.close(
        trimmed(fragment, node, node.inputs().get(input).columns()),
        Route.onward(),
        node.inputOrder().indexOf(input));
  }

  /**
   * A fragment that starts with a node whose inputs, in the order of their turns, come through a
   * shuffle.
   */
  private TaskFragment shuffled(Node node, List<JavaRDD<Piece>> inputs, int targets) {
    TaskFragment fragment = new TaskFragment(job, Shuffle.of(inputs, targets));
    List<Integer> from = new ArrayList<>();
    for (int input = 0; input < inputs.size(); input++) {
      from.add(
          fragment.add(
              new Inflow(
                  Ports.OfTask.HERE,
                  node.inputOrder().indexOf(input),
                  node.inputs().get(input).columns()),
              -1));
    }
    return fragment.with(node, from, placement.isReadWhole(node.id()));
  }

  private int targetsAfter(int partitions) {
    return job.tuning.tasksFor(0, Math.max(job.cores(), partitions));
  }

  private TaskFragment aggregate(Node node, HashAggregate whole) {
    TaskFragment first = inputOf(node, 0);
    if (first.partitions() == 1 && job.tuning.partitions() == 0) {
      return along(first, node);
    }
    List<Column> states =
        ahead(first, node, new AggregateHalves.First(whole), node.inputs().get(0).columns());
    List<Column> keys = states.subList(0, AggregateHalves.keyCount(whole));
    int targets = keys.isEmpty() ? 1 : targetsAfter(first.partitions() / REDUCTION);
    TaskFragment second =
        TaskFragment.of(
            job,
            Shuffle.of(List.of(first.close(states, new Route.ByHash(keys, targets), 0)), targets),
            states,
            -1);
    second.append(
        new Configured(node.name(), "", new AggregateHalves.Second(whole)),
        states,
        node.outputs(),
        node.id());
    return second;
  }

  /** For a window the ranges are of its partition's keys alone, so that no partition is cut. */
  private TaskFragment sort(Node node, Sort sort) {
    TaskFragment input = inputOf(node, 0);
    if (input.partitions() == 1) {
      return along(input, node);
    }
    List<Column> columns = node.inputs().get(0).columns();
    List<SortKey> keys =
        sort.keys()
            .subList(
                0,
                placement
                    .windowAfter(node.id())
                    .map(window -> window.partition().size())
                    .orElse(sort.keys().size()));
    JavaRDD<Piece> rows = job.keep(input.close(columns));
    Route route = SortBounds.of(job, rows, columns, keys);
    return shuffled(
        node,
        List.of(TaskFragment.of(job, rows, columns, -1).close(columns, route, 0)),
        route.targets());
  }

  private TaskFragment join(Node node) {
    List<Integer> order = node.inputOrder();
    List<Integer> sides = order.subList(0, order.size() - 1);
    HashJoin keyed =
        node.component() instanceof HashJoin join && !join.keys().isEmpty() ? join : null;
    boolean fromDriver =
        sides.stream().noneMatch(side -> placement.onCluster(node.inputs().get(side).node()));
    long smallBytes = Math.min(SMALL_SIDE_BYTES, job.tuning.taskBytes());
    if (fromDriver
        && (keyed == null
            || (Placement.canCopyBuildSide(keyed)
                && uploadOf(node.inputs().get(0).node()).bytes() <= smallBytes))) {
      return withSides(node, sides);
    }
    List<TaskFragment> inputs = order.stream().map(input -> inputOf(node, input)).toList();
    int targets =
        targetsAfter(inputs.stream().mapToInt(TaskFragment::partitions).max().orElseThrow());
    List<JavaRDD<Piece>> pieces = new ArrayList<>();
    for (int turn = 0; turn < order.size(); turn++) {
      List<Column> columns = node.inputs().get(order.get(turn)).columns();
      boolean isSide = turn < sides.size();
      Route route =
          keyed != null
              ? new Route.ByHash(
                  keyed.keys().stream()
                      .map(key -> columns.get(isSide ? key.build() : key.probe()))
                      .toList(),
                  targets)
              : new Route.Whole(isSide ? Piece.EVERY_TASK : Piece.IN_ORDER);
      pieces.add(inputs.get(turn).close(columns, route, turn));
    }
    return shuffled(node, pieces, targets);
  }

  private TaskFragment withSides(Node node, List<Integer> sides) {
    TaskFragment fragment = inputOf(node, node.inputOrder().get(sides.size()));
    List<Integer> from =
        new ArrayList<>(Collections.nCopies(node.inputs().size(), fragment.last()));
    for (int side : sides) {
      int id = node.inputs().get(side).node();
      from.set(side, fragment.addSide(uploadOf(id).parcels(), wantedOf(id)));
    }
    return fragment.with(node, from, placement.isReadWhole(node.id()));
  }
}
