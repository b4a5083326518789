package dev.penstock.spark.plan;

import dev.penstock.api.Column;
import dev.penstock.api.files.TextFileReader;
import dev.penstock.engine.flow.Binding;
import dev.penstock.engine.flow.BuiltIn;
import dev.penstock.engine.flow.Configured;
import dev.penstock.engine.flow.Node;
import dev.penstock.engine.run.SharedRun;
import dev.penstock.spark.task.Part;
import dev.penstock.spark.task.PartTask;
import dev.penstock.spark.wire.Inflow;
import dev.penstock.spark.wire.Outflow;
import dev.penstock.spark.wire.Parcel;
import dev.penstock.spark.wire.Piece;
import dev.penstock.spark.wire.Ports;
import dev.penstock.spark.wire.Route;
import dev.penstock.spark.wire.Shipment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.api.java.JavaRDD;

/** A fragment that Spark will run once for each partition of its feed. */
final class TaskFragment extends Fragment {
  private final Job job;
  private final JavaRDD<Piece> feed;
  private final Map<Integer, Map<Class<?>, Object>> shared = new HashMap<>();
  private final List<List<Parcel>> sides = new ArrayList<>();
  private boolean readsSplits;
  private boolean readWhole;

  TaskFragment(Job job, JavaRDD<Piece> feed) {
    this.job = job;
    this.feed = feed;
  }

  /** One that starts with the rows of its feed, which has one input. */
  static TaskFragment of(Job job, JavaRDD<Piece> feed, List<Column> columns, int origin) {
    TaskFragment fragment = new TaskFragment(job, feed);
    fragment.add(new Inflow(Ports.OfTask.HERE, 0, columns), origin);
    return fragment;
  }

  /** One that starts with a source, and has a partition for each share of its splits. */
  static TaskFragment reading(Job job, Node source, boolean readWhole) {
    SharedRun.Preparation prepared = job.run.prepare(source.id());
    boolean wholeFiles = Binding.of(source).work() instanceof TextFileReader;
    List<Piece> shares =
        SplitShares.of(prepared.splits(), wholeFiles, job.tuning, job.cores()).stream()
            .map(share -> new PartTask.Splits(share).toPiece())
            .toList();
    TaskFragment fragment = new TaskFragment(job, job.spark.parallelize(shares, shares.size()));
    Configured own = source.configured();
    Configured sent =
        new Configured(
            own.name(),
            "",
            own.component(),
            own.onError(),
            own.bookmark() == null ? null : new Part.SettledBookmark(),
            own.recipe());
    fragment.add(
        new Node(0, sent, List.of(), source.outputs(), source.conditions(), source.limit()),
        List.of(),
        source.id());
    fragment.shared.put(0, prepared.shared());
    fragment.readsSplits = true;
    fragment.readWhole = readWhole;
    return fragment;
  }

  int partitions() {
    return feed.getNumPartitions();
  }

  /** Adds rows that every task gets whole, and gives the id of their source. */
  int addSide(List<Parcel> parcels, List<Column> columns) {
    sides.add(parcels);
    return add(new Inflow(Ports.OfTask.HERE, -sides.size(), columns), -1);
  }

  /** Adds a node of the whole flow. */
  TaskFragment with(Node node, List<Integer> from, boolean isReadWhole) {
    int id = add(node, from, node.id());
    if (!(node.component() instanceof BuiltIn)) {
      shared.put(id, job.run.prepare(node.id()).shared());
    }
    readWhole = isReadWhole;
    return this;
  }

  /** Ends it, and gives the pieces of these columns. */
  JavaRDD<Piece> close(List<Column> columns) {
    return close(columns, Route.onward(), 0);
  }

  /** The same for a shuffle, behind which the rows have this turn. */
  JavaRDD<Piece> close(List<Column> columns, Route route, int turn) {
    append(
        new Configured(
            "exchange", "", new Outflow(Ports.OfTask.HERE, route, turn, job.tuning.pieceBytes())),
        columns,
        List.of(),
        -1);
    Shipment part =
        Shipment.of(new Part(flow(), origins, shared, job.run.badRowLimit(), readWhole));
    Piece errorPiece =
        new Piece(
            route instanceof Route.Whole whole ? whole.target() : Piece.EVERY_TASK,
            turn,
            new byte[0],
            null);
    JavaRDD<Piece> pieces =
        feed.mapPartitionsWithIndex(
            new PartTask(
                job.newStage(), part, readsSplits, sides, errorPiece, job.site, job.reports),
            false);
    return part.varies() ? settled(pieces) : pieces;
  }

  /**
   * Made again, they would be other rows, and some would count twice. So the loss of an executor
   * fails the statement.
   */
  private JavaRDD<Piece> settled(JavaRDD<Piece> pieces) {
    job.keep(pieces).rdd().localCheckpoint();
    job.each(pieces.mapPartitions(partition -> List.of(partition.hasNext()).iterator()));
    return pieces;
  }
}
