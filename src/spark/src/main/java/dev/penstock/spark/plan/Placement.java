package dev.penstock.spark.plan;

import dev.penstock.api.AsyncTransform;
import dev.penstock.api.Component;
import dev.penstock.api.Destination;
import dev.penstock.api.Plugin;
import dev.penstock.api.Source;
import dev.penstock.api.Transform;
import dev.penstock.api.files.TextFileReader;
import dev.penstock.engine.aggregate.AggregateHalves;
import dev.penstock.engine.aggregate.HashAggregate;
import dev.penstock.engine.flow.Binding;
import dev.penstock.engine.flow.BuiltIn;
import dev.penstock.engine.flow.Flow;
import dev.penstock.engine.flow.Node;
import dev.penstock.engine.join.HashJoin;
import dev.penstock.engine.relational.Limit;
import dev.penstock.engine.relational.Repeat;
import dev.penstock.engine.relational.UnionAll;
import dev.penstock.engine.relational.Values;
import dev.penstock.engine.sort.Sort;
import dev.penstock.engine.sort.TopN;
import dev.penstock.engine.window.Window;
import dev.penstock.spark.wire.Shipment;
import dev.penstock.spark.wire.SparkErrors;
import dev.penstock.store.attached.AttachedDestination;
import dev.penstock.store.attached.Staging;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Decides where each node of a flow runs. It looks at no data, so EXPLAIN can say it. */
public final class Placement {
  /**
   * Up to so many rows of a LIMIT are gathered by the driver, which asks for no more tasks than it
   * needs.
   */
  private static final long SMALL_LIMIT = 100_000;

  /** The formats whose files mean the same as a folder of them. A workbook is for opening whole. */
  private static final Set<String> IN_PARTS =
      Set.of("csv", "tsv", "txt", "json", "jsonl", "xml", "parquet");

  final Flow flow;
  final List<List<Flow.Port>> consumers;
  private final Tuning tuning;
  private final List<Place> places = new ArrayList<>();
  private final BitSet leadsToCluster = new BitSet();
  private final BitSet mayBeLeftUnread = new BitSet();

  /** How a node is run. */
  enum Way {
    DRIVER,
    SPLITS,
    /** In the tasks that its rows are in. */
    ALONG,
    AGGREGATE,
    /**
     * The last input stays divided, and each task gets the others whole; or a join's are both
     * divided by key.
     */
    JOIN,
    SORT,
    UNION,
    ONE_TASK,
    STAGED,
    PARTS
  }

  private record Place(Way way, String remark) {}

  public Placement(Flow flow, Tuning tuning) {
    this.flow = flow;
    this.consumers = flow.consumers();
    this.tuning = tuning;
    flow.nodes().forEach(node -> places.add(place(node)));
    for (int id = places.size() - 1; id >= 0; id--) {
      for (Flow.Port port : consumers.get(id)) {
        int next = port.node().id();
        leadsToCluster.set(
            id, leadsToCluster.get(id) || onCluster(next) || leadsToCluster.get(next));
        mayBeLeftUnread.set(
            id, mayBeLeftUnread.get(id) || mayBeLeftUnread.get(next) || mayStopEarly(port));
      }
    }
  }

  private static boolean mayStopEarly(Flow.Port port) {
    Component component = port.node().component();
    return component instanceof Limit
        || (component instanceof HashJoin && port.input() == 1)
        || (component instanceof AsyncTransform && !(component instanceof BuiltIn));
  }

  public boolean usesCluster() {
    return places.stream().anyMatch(place -> place.way() != Way.DRIVER);
  }

  public List<String> remarks() {
    return places.stream().map(Place::remark).toList();
  }

  Way wayOf(int node) {
    return places.get(node).way();
  }

  boolean onCluster(int node) {
    return wayOf(node) != Way.DRIVER;
  }

  /**
   * Whether the driver sends the rows of one of its nodes to Spark, once, for all that use them.
   */
  boolean isUploaded(int node) {
    List<Flow.Port> ports = consumers.get(node);
    return !onCluster(node)
        && (ports.size() > 1
            ? leadsToCluster.get(node)
            : ports.stream().anyMatch(port -> onCluster(port.node().id())));
  }

  boolean isReadWhole(int node) {
    return !mayBeLeftUnread.get(node);
  }

  /** The window with partitions that a sort is there for, if any. */
  Optional<Window> windowAfter(int sort) {
    List<Flow.Port> ports = consumers.get(sort);
    return ports.size() == 1
            && ports.get(0).node().component() instanceof Window window
            && !window.partition().isEmpty()
        ? Optional.of(window)
        : Optional.empty();
  }

  private static Place driver(String why) {
    return new Place(Way.DRIVER, "on the driver" + (why.isEmpty() ? "" : ": " + why));
  }

  private Place place(Node node) {
    Component component = node.component();
    Plugin plugin = component.getClass().getAnnotation(Plugin.class);
    boolean local = plugin != null && plugin.local();
    if (component instanceof Source) {
      return local ? driver("it needs this process") : source(node);
    }
    boolean fed = node.inputs().stream().anyMatch(input -> onCluster(input.node()));
    if (component instanceof Destination) {
      return fed ? destination(node) : driver("");
    }
    if (!fed && !tuning.everything()) {
      return driver("");
    }
    Optional<String> obstacle = Shipment.obstacle(component);
    if (obstacle.isPresent() && tuning.everything() && component instanceof BuiltIn) {
      throw SparkErrors.SPARK_FAILED.error(
          node.name() + " cannot be sent to Spark: " + obstacle.get(),
          "Turn spark.penstock.everything off.");
    }
    return local
        ? driver("it needs this process")
        : obstacle.isPresent() ? driver("it cannot be sent") : transform(node);
  }

  private static Place source(Node node) {
    if (node.component() instanceof Values) {
      return driver("");
    }
    if (Shipment.obstacle(node.component()).isPresent()) {
      return driver("it is read through this connection");
    }
    return node.configured().bookmark() != null
            && !(Binding.of(node).work() instanceof TextFileReader)
        ? driver("it moves its bookmark as it reads")
        : new Place(Way.SPLITS, "on Spark by splits");
  }

  private Place transform(Node node) {
    Component component = node.component();
    Place along = new Place(Way.ALONG, "on Spark");
    if (component instanceof Transform transform) {
      return node.configured().ask(transform::isRowWise)
          ? along
          : oneTask("it needs all its rows in order");
    }
    if (component instanceof TopN
        || (component instanceof Limit limit
            && limit.count() <= SMALL_LIMIT - Math.min(limit.offset(), SMALL_LIMIT))) {
      return driver(onCluster(node.inputs().get(0).node()) ? "each task sends its first rows" : "");
    }
    if (component instanceof HashAggregate aggregate) {
      return new Place(
          Way.AGGREGATE,
          "on Spark in each task, then "
              + (AggregateHalves.keyCount(aggregate) == 0 ? "in one" : "shuffled by key"));
    }
    if (component instanceof HashJoin join) {
      return join(join);
    }
    if (component instanceof Sort) {
      return new Place(Way.SORT, "on Spark, shuffled by range");
    }
    if (component instanceof Window) {
      int input = node.inputs().get(0).node();
      return wayOf(input) == Way.SORT && windowAfter(input).isPresent()
          ? along
          : oneTask("it has no PARTITION BY");
    }
    if (component instanceof UnionAll) {
      return new Place(Way.UNION, "on Spark");
    }
    if (component instanceof Repeat
        || node.configured().ask(((AsyncTransform) component)::isRowWise)) {
      return node.inputs().size() == 1
          ? along
          : new Place(Way.JOIN, "on Spark, with its smaller input sent to every task");
    }
    return oneTask("it needs all its rows");
  }

  private static Place join(HashJoin join) {
    if (!join.keys().isEmpty()) {
      return new Place(
          Way.JOIN,
          "on Spark, shuffled by key"
              + (canCopyBuildSide(join)
                  ? " unless its first input is small and from the driver"
                  : ""));
    }
    return canCopyBuildSide(join)
        ? new Place(Way.JOIN, "on Spark, with its first input sent to every task")
        : oneTask("it is an outer join with no key");
  }

  /** A task with only some of the other side's rows cannot tell that a built row has no match. */
  static boolean canCopyBuildSide(HashJoin join) {
    return join.kind() != HashJoin.Kind.BUILD_OUTER && join.kind() != HashJoin.Kind.FULL;
  }

  private static Place oneTask(String why) {
    return new Place(Way.ONE_TASK, "in one Spark task: " + why);
  }

  private Place destination(Node node) {
    if (node.component() instanceof AttachedDestination attached) {
      return Staging.obstacle(attached)
          .map(Placement::driver)
          .orElse(new Place(Way.STAGED, "on Spark through a staging table"));
    }
    if (node.component() instanceof BuiltIn) {
      return driver("");
    }
    return IN_PARTS.contains(node.name())
            && node.configured().outsideClass().isEmpty()
            && !tuning.singleFile()
        ? new Place(Way.PARTS, "on Spark as a folder of parts")
        : driver("it is written as one");
  }
}
