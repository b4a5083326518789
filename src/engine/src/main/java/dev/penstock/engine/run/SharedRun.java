package dev.penstock.engine.run;

import dev.penstock.api.BadRow;
import dev.penstock.api.Lifecycle;
import dev.penstock.api.Source;
import dev.penstock.api.Split;
import dev.penstock.api.SplitReader;
import dev.penstock.engine.flow.Flow;
import dev.penstock.engine.flow.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * A run as a {@link Cluster} sees it: parts of its flow run apart, and their counts come back here.
 */
public final class SharedRun {
  private final FlowRun run;

  /**
   * What a node's first copy has found out, for copies in other processes.
   *
   * @param splits none, unless it is a source
   * @param shared what it left in {@link Task#shared} that is Serializable
   */
  public record Preparation(List<Split> splits, Map<Class<?>, Object> shared) {}

  /**
   * What a node did in one part. Rows that went to a {@link BadRowSink} are not among the skipped.
   */
  public record Tally(
      long rowsOut, long rowsFiltered, long nanos, long skipped, @Nullable BadRow firstSkipped) {}

  SharedRun(FlowRun run) {
    this.run = run;
  }

  /**
   * A part on another machine. Its nodes' ids are the labels under which a sink hears of bad rows.
   */
  public static SharedRun ofPart(Flow part, EngineOptions options, Activity activity) {
    return new SharedRun(
        new FlowRun(
            part,
            options,
            activity,
            (node, work) ->
                new NodeRun(node, Integer.toString(node.id()), work, activity, options)));
  }

  public Flow flow() {
    return run.flow;
  }

  public Activity activity() {
    return run.activity;
  }

  public EngineOptions options() {
    return run.options;
  }

  /** How many bad rows the statement can take, if it keeps them. */
  public OptionalLong badRowLimit() {
    BadRowSink sink = run.activity.badRows();
    return sink == null ? OptionalLong.empty() : OptionalLong.of(sink.limit());
  }

  /** Takes a node through its steps up to the first row. It is released when the run ends. */
  public Preparation prepare(int node) {
    Instance first = run.nodes.get(node).first();
    List<Split> splits = new ArrayList<>();
    first.acquire();
    first.prepare();
    if (run.flow.nodes().get(node).component() instanceof Source) {
      first.call(() -> splits.addAll(first.as(SplitReader.class).splits(first.task)));
      run.activity.bytesToRead.addAndGet(splits.stream().mapToLong(Split::bytes).sum());
    }
    return new Preparation(splits, run.nodes.get(node).resources.serializable());
  }

  /** Ends a run whose nodes may have been prepared, but not run here. */
  public void release() {
    run.nodes.stream().filter(node -> node.first().isAcquired()).forEach(NodeRun::release);
  }

  /** Has a node of a part go on from what was prepared for it elsewhere. */
  public void adopt(int node, Preparation preparation) {
    run.nodes.get(node).resources.adopt(preparation.shared());
    run.nodes.get(node).givenSplits = preparation.splits();
  }

  /** Runs all of this flow in this process. */
  public void runHere() {
    run.runHere(() -> {});
  }

  /**
   * Runs a part in this process.
   *
   * @param origins for each of its nodes, the id of the one here that it stands for, or -1
   */
  public void runHere(Flow part, List<Integer> origins, Runnable beforeCommit) {
    BiFunction<Node, Lifecycle, NodeRun> nodes =
        (node, work) ->
            origins.get(node.id()) < 0
                ? new NodeRun(node, node.name(), work, run.activity, run.options)
                : new NodeRun(node, work, run.nodes.get(origins.get(node.id())));
    new FlowRun(part, run.options, run.activity, nodes).runHere(beforeCommit);
  }

  public Tally tallyOf(int node) {
    NodeRun done = run.nodes.get(node);
    BadRow first = done.errors.firstSkipped();
    return new Tally(
        done.rowsOut.get(),
        done.rowsFiltered.get(),
        done.time.total().toNanos(),
        first == null ? 0 : done.errors.count(),
        first);
  }

  public void add(int node, Tally tally) {
    NodeRun whole = run.nodes.get(node);
    whole.rowsOut.addAndGet(tally.rowsOut());
    whole.rowsFiltered.addAndGet(tally.rowsFiltered());
    whole.time.add(tally.nanos());
    if (tally.firstSkipped() != null) {
      whole.errors.addSkipped(tally.skipped(), tally.firstSkipped());
    }
    if (whole.node.component() instanceof Source) {
      run.activity.rowsRead.addAndGet(tally.rowsOut());
    }
  }

  public void addBytesRead(long bytes) {
    run.activity.bytesRead.addAndGet(bytes);
  }

  /** Hands the statement a row that a node has rejected elsewhere. */
  public void reject(int node, BadRow row) {
    run.nodes.get(node).errors.accept(row);
  }

  /** Tells the user how many rows a source has skipped elsewhere, if any. */
  public void reportSkipped(int node) {
    run.nodes.get(node).errors.report();
  }
}
