package dev.penstock.engine.run;

import dev.penstock.api.Destination;
import dev.penstock.api.Lifecycle;
import dev.penstock.api.Loader;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Procedure;
import dev.penstock.api.Task;
import dev.penstock.engine.EngineErrors;
import dev.penstock.engine.flow.Binding;
import dev.penstock.engine.flow.Configured;
import dev.penstock.engine.flow.Counts;
import dev.penstock.engine.flow.Flow;
import dev.penstock.engine.flow.Node;
import dev.penstock.engine.flow.Validation;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Takes every component of a flow through its life cycle, once. */
public final class FlowRun {
  final Flow flow;
  final EngineOptions options;
  final Activity activity;
  final List<NodeRun> nodes = new ArrayList<>();
  private @Nullable Runnable tellWatcher;

  /** Validates the flow, and throws its worst problem. Nothing has been opened yet. */
  public FlowRun(Flow flow, EngineOptions options, Activity activity) {
    this(flow, options, activity, labelled(flow.labels(), options, activity));
    activity.watch().ifPresent(watch -> tellWatcher = watch.follow(flow, nodes, this::counts));
  }

  FlowRun(
      Flow flow,
      EngineOptions options,
      Activity activity,
      BiFunction<Node, Lifecycle, NodeRun> newNode) {
    this.flow = flow;
    this.options = options;
    this.activity = activity;
    List<Binding> bindings = validate(flow);
    flow.nodes()
        .forEach(
            node -> nodes.add(newNode.apply(node, bindings.get(node.id()).work(Lifecycle.class))));
  }

  /** Binds every component, and throws the worst problem. */
  public static List<Binding> validate(Flow flow) {
    List<Binding> bindings = flow.nodes().stream().map(Binding::of).toList();
    bindings.stream().map(Binding::validation).reduce(Validation.VALID, Validation::and).orThrow();
    return bindings;
  }

  private static BiFunction<Node, Lifecycle, NodeRun> labelled(
      List<String> labels, EngineOptions options, Activity activity) {
    return (node, work) -> new NodeRun(node, labels.get(node.id()), work, activity, options);
  }

  /** Moves all the rows, on this thread and as many more as the sources can use. */
  public void run() {
    run(() -> {});
  }

  /** The same, with a last step that may yet fail the run before any destination commits. */
  public void run(Runnable beforeCommit) {
    try {
      if (options.cluster().isEmpty() || !runOn(options.cluster().get(), beforeCommit)) {
        runHere(beforeCommit);
      }
    } finally {
      if (tellWatcher != null) {
        tellWatcher.run();
      }
    }
  }

  private boolean runOn(Cluster cluster, Runnable beforeCommit) {
    SharedRun shared = new SharedRun(this);
    try {
      return cluster.run(shared, beforeCommit);
    } finally {
      shared.release();
    }
  }

  void runHere(Runnable beforeCommit) {
    Deque<Instance> uncommitted = new ArrayDeque<>();
    try {
      for (NodeRun node : nodes) {
        if (node.node.component() instanceof Destination) {
          uncommitted.add(node.first());
        }
        node.first().acquire();
      }
      nodes.forEach(node -> node.first().prepare());
      List<SourceRun> sources = Wiring.connect(flow, nodes);
      sources.forEach(SourceRun::findSplits);
      sources.forEach(SourceRun::run);
      beforeCommit.run();
      activity.checkCancelled();
      while (!uncommitted.isEmpty()) {
        Instance destination = uncommitted.remove();
        destination.callToEnd(destination.as(Loader.class)::commit);
      }
    } finally {
      uncommitted.stream().filter(Instance::isAcquired).forEach(this::abort);
      nodes.forEach(NodeRun::release);
    }
  }

  private void abort(Instance destination) {
    try {
      destination.callToEnd(destination.as(Loader.class)::abort);
    } catch (PenstockException e) {
      // The error that caused the abort is the one to throw.
      activity.warn(e.code(), e.problem());
    }
  }

  /** The rows that have left a node; for a destination, the rows written. */
  public long rowsOut(int node) {
    return nodes.get(node).rowsOut.get();
  }

  /** The rows that a node has sent to its error output. */
  public long rowsRejected(int node) {
    return nodes.get(node).errors.count();
  }

  /** The rows that a transform or a destination has dropped with nothing wrong. */
  public long rowsFiltered(int node) {
    return nodes.get(node).rowsFiltered.get();
  }

  /** The time spent in a node's own code, added up over all threads. */
  public Duration timeIn(int node) {
    return nodes.get(node).time.total();
  }

  /** All of these for each node, by its id. */
  public List<Counts> counts() {
    return IntStream.range(0, nodes.size())
        .mapToObj(
            id -> new Counts(rowsOut(id), rowsFiltered(id), rowsRejected(id), timeIn(id).toNanos()))
        .toList();
  }

  /** Runs a procedure, with the same services as a component of a flow. */
  public static void call(Configured procedure, EngineOptions options, Activity activity) {
    try (Resources resources = new Resources()) {
      Watch watch = new Watch(procedure.name(), procedure.outsideClass(), activity);
      RunTask task = new RunTask(watch, null, activity, options, resources);
      try {
        watch.call(() -> ((Procedure) procedure.component()).call(task));
      } catch (Exception | Error e) {
        throw EngineErrors.explain(procedure.name(), e);
      } finally {
        task.hold(0);
      }
    }
  }

  /**
   * Runs a flow from inside a component of another, as part of the same statement.
   *
   * @param mostRows the rows in its largest source, so that a small flow gets small buffers
   */
  public static void runNested(Flow flow, Task parent, long mostRows) {
    RunTask task = (RunTask) parent;
    int bufferRows = (int) Math.min(task.options.bufferRows(), mostRows + 15);
    new FlowRun(
            flow,
            new EngineOptions(task.options.threads(), bufferRows, task.options.memory()),
            task.activity)
        .run();
  }
}
