package dev.penstock.engine.run;

import dev.penstock.api.Column;
import dev.penstock.engine.flow.Counts;
import dev.penstock.engine.flow.Flow;
import dev.penstock.engine.flow.FlowDiagram;
import dev.penstock.engine.flow.Node;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Lets another thread see a statement's own flow: its shape, its counts and the first rows on each
 * path. Flows that only serve the statement, such as that of an argument, are left out.
 */
public final class FlowWatch {
  private static final int MOST_ROWS = 100;
  private static final int MOST_VALUES = 50_000;

  private final Activity activity;
  private final Map<FlowDiagram.Arrow, PathSample> samples = new ConcurrentHashMap<>();
  private final Map<Integer, PathSample> badRows = new ConcurrentHashMap<>();
  private FlowDiagram.@Nullable Terms expected;
  private volatile @Nullable FlowDiagram diagram;
  private volatile Supplier<List<Counts>> counts = List::of;

  FlowWatch(Activity activity) {
    this.activity = activity;
  }

  /** Says that the next flow to be made ready is the statement's own. */
  public synchronized void expect(FlowDiagram.Terms terms) {
    expected = terms;
  }

  /** Shows a flow that has been planned. Its paths have their columns, and no rows yet. */
  public synchronized void show(Flow flow, FlowDiagram.Terms terms) {
    FlowDiagram drawn = FlowDiagram.of(flow, terms);
    int share = MOST_VALUES / drawn.arrows().size();
    samples.clear();
    badRows.clear();
    for (FlowDiagram.Arrow arrow : drawn.arrows()) {
      if (terms.withInsides()) {
        List<Column> columns = flow.nodes().get(arrow.to()).inputs().get(arrow.input()).columns();
        // A join takes its keys twice.
        samples.put(arrow, newSample(columns.stream().distinct().toList(), share, terms));
      }
    }
    for (Node node : flow.nodes()) {
      if (terms.withBadRows()) {
        badRows.put(node.id(), newSample(PathSample.OF_BAD_ROWS, share, terms));
      }
    }
    counts = List::of;
    diagram = drawn;
  }

  /** Follows the run if it was expected, and gives what to do once it has ended. */
  synchronized Runnable follow(Flow flow, List<NodeRun> nodes, Supplier<List<Counts>> live) {
    FlowDiagram.Terms terms = expected;
    expected = null;
    if (terms == null) {
      return () -> {};
    }
    show(flow, terms);
    samples.forEach((arrow, sample) -> nodes.get(arrow.to()).samples.put(arrow.input(), sample));
    badRows.forEach(
        (node, sample) -> nodes.get(node).errors.showTo(row -> sample.offer(row, activity)));
    counts = live;
    // The last counts outlive the run, whose components may hold much.
    return () -> {
      List<Counts> last = live.get();
      counts = () -> last;
    };
  }

  private static PathSample newSample(List<Column> columns, int values, FlowDiagram.Terms terms) {
    int rows = Math.min(MOST_ROWS, Math.max(1, values / Math.max(1, columns.size())));
    return new PathSample(columns, rows, terms.mask());
  }

  /** Empty until the statement has been planned, and for one that moves no rows. */
  public Optional<FlowDiagram> diagram() {
    return Optional.ofNullable(diagram);
  }

  /** One for each box, or none for a flow that was only planned. */
  public List<Counts> counts() {
    return counts.get();
  }

  /** Empty if the watcher may not see it. */
  public Optional<PathSample> sample(FlowDiagram.Arrow path) {
    return Optional.ofNullable(samples.get(path));
  }

  /** The same for a node's error output. */
  public Optional<PathSample> badRows(int node) {
    return Optional.ofNullable(badRows.get(node));
  }
}
