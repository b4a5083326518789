package dev.penstock.engine.run;

import dev.penstock.api.Lifecycle;
import dev.penstock.engine.flow.Binding;
import dev.penstock.engine.flow.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/** One node during one run: its bound copies, what they share, and its counts. */
final class NodeRun {
  final Node node;
  final Activity activity;
  final EngineOptions options;
  final ErrorOutput errors;
  final Watch watch;
  final AtomicLong rowsOut = new AtomicLong();
  final AtomicLong rowsFiltered = new AtomicLong();
  final TimeSpent time = new TimeSpent();

  /** Those that a watcher takes, by the numbers of the inputs. */
  final Map<Integer, PathSample> samples = new HashMap<>();

  private final Instance first;
  private final List<Instance> further = new ArrayList<>();
  private final Resources resources;
  private boolean firstTaken;

  NodeRun(Node node, String label, Lifecycle work, Activity activity, EngineOptions options) {
    this.node = node;
    this.activity = activity;
    this.options = options;
    this.errors = new ErrorOutput(node, label, activity);
    this.watch = new Watch(node.name(), node.configured().outsideClass(), activity);
    this.resources = new Resources();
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
