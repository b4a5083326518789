package dev.penstock.engine.run;

import dev.penstock.api.Lifecycle;
import dev.penstock.api.Split;
import dev.penstock.engine.flow.Binding;
import dev.penstock.engine.flow.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** One node during one run: its bound copies, what they share, and its counts. */
final class NodeRun {
  final Node node;
  final Activity activity;
  final EngineOptions options;
  final ErrorOutput errors;
  final Watch watch;
  final AtomicLong rowsOut;
  final AtomicLong rowsFiltered;
  final TimeSpent time;
  final Resources resources = new Resources();

  /** Those of a source whose work was cut up in another process. */
  @Nullable List<Split> givenSplits;

  /** Those that a watcher takes, by the numbers of the inputs. */
  final Map<Integer, PathSample> samples = new HashMap<>();

  private final Instance first;
  private final List<Instance> further = new ArrayList<>();
  private boolean firstTaken;

  NodeRun(Node node, String label, Lifecycle work, Activity activity, EngineOptions options) {
    this.node = node;
    this.activity = activity;
    this.options = options;
    this.errors = new ErrorOutput(node, label, activity);
    this.watch = new Watch(node.name(), node.configured().outsideClass(), activity);
    this.rowsOut = new AtomicLong();
    this.rowsFiltered = new AtomicLong();
    this.time = new TimeSpent();
    this.first = new Instance(this, work, newTask());
  }

  /** For a part of a flow, which counts under the node of the whole that it stands for. */
  NodeRun(Node node, Lifecycle work, NodeRun whole) {
    this.node = node;
    this.activity = whole.activity;
    this.options = whole.options;
    this.watch = whole.watch;
    this.errors = whole.errors;
    this.rowsOut = whole.rowsOut;
    this.rowsFiltered = whole.rowsFiltered;
    this.time = whole.time;
    this.first = new Instance(this, work, newTask());
  }

  private RunTask newTask() {
    return new RunTask(watch, node.configured().bookmark(), activity, options, resources);
  }

  /** The copy that was bound when the flow was validated. */
  Instance first() {
    return first;
  }

  /** A prepared copy for the calling thread alone: the first if it is free, else a new one. */
  Instance take() {
    synchronized (this) {
      if (!firstTaken) {
        firstTaken = true;
        return first;
      }
    }
    Instance instance = new Instance(this, Binding.of(node).work(Lifecycle.class), newTask());
    synchronized (this) {
      further.add(instance);
    }
    instance.acquire();
    instance.prepare();
    return instance;
  }

  /** Releases every copy but the first, which can then be taken again. */
  synchronized void reset() {
    firstTaken = false;
    further.forEach(Instance::release);
    further.clear();
  }

  void release() {
    reset();
    first.release();
    resources.close();
  }
}
