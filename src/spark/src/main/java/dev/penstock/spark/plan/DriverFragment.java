package dev.penstock.spark.plan;

import dev.penstock.api.Column;
import dev.penstock.api.PenstockException;
import dev.penstock.engine.EngineErrors;
import dev.penstock.engine.flow.Configured;
import dev.penstock.engine.flow.FlowPath;
import dev.penstock.engine.flow.Node;
import dev.penstock.engine.relational.Limit;
import dev.penstock.spark.wire.Fault;
import dev.penstock.spark.wire.Inflow;
import dev.penstock.spark.wire.Outflow;
import dev.penstock.spark.wire.Parcel;
import dev.penstock.spark.wire.Piece;
import dev.penstock.spark.wire.Ports;
import dev.penstock.spark.wire.Route;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;

/**
 * A fragment that the driver runs: on the rows that it gathers, and those that only it can read.
 */
final class DriverFragment extends Fragment implements Ports {
  private static final long MOST_BYTES_WITH_A_TASK = 256 << 10;
  private static final long PARCEL_BYTES = 8 << 20;

  private final Job job;
  private final Placement placement;
  private final Stages stages;
  private final Map<Integer, Integer> added = new HashMap<>();
  private final List<Iterator<Piece>> gathers = new ArrayList<>();
  private final List<Parcel> parcels = new ArrayList<>();
  private List<Piece> waiting = new ArrayList<>();
  private long waitingBytes;
  private long bytes;

  /** The rows of a node of the driver, as Spark now has them. */
  record Upload(List<Parcel> parcels, long bytes) {}

  DriverFragment(Job job, Placement placement, Stages stages) {
    this.job = job;
    this.placement = placement;
    this.stages = stages;
  }

  /** Adds a node of the driver, after all that feeds it. */
  int include(Node node) {
    Integer known = added.get(node.id());
    if (known != null) {
      return known;
    }
    List<Integer> from = new ArrayList<>();
    for (FlowPath input : node.inputs()) {
      boolean elsewhere = placement.onCluster(input.node()) || placement.isUploaded(input.node());
      from.add(
          elsewhere
              ? arrive(gather(node, input), input.columns())
              : include(placement.flow.nodes().get(input.node())));
    }
    added.put(node.id(), add(node, from, node.id()));
    return last();
  }

  private Iterator<Piece> gather(Node node, FlowPath input) {
    if (node.component() instanceof Limit limit && limit.count() == 0) {
      return Collections.emptyIterator();
    }
    JavaRDD<Piece> pieces = stages.firstRowsFor(node, input);
    return new Gather(
        job,
        pieces,
        IntStream.range(0, pieces.getNumPartitions()).toArray(),
        placement.isReadWhole(input.node()));
  }

  /** Adds a source of these pieces, and gives its id. */
  int arrive(Iterator<Piece> pieces, List<Column> columns) {
    gathers.add(pieces);
    return add(new Inflow(this, gathers.size() - 1, columns), -1);
  }

  void run(Runnable beforeCommit) {
    job.run.runHere(flow(), origins, beforeCommit);
  }

  /** Runs it now, and hands Spark these columns of its last node. */
  Upload upload(List<Column> columns, boolean readWhole) {
    append(
        new Configured(
            "exchange", "", new Outflow(this, Route.onward(), 0, job.tuning.pieceBytes())),
        columns,
        List.of(),
        -1);
    try {
      run(() -> {});
    } catch (PenstockException e) {
      if (readWhole || Fault.of(e).mayPass() || e.code().equals(EngineErrors.REJECT_LIMIT)) {
        throw e;
      }
      output(new Piece(Piece.IN_ORDER, 0, new byte[0], Fault.of(e)));
    }
    if (bytes <= MOST_BYTES_WITH_A_TASK) {
      waiting.forEach(piece -> parcels.add(new Parcel(List.of(piece), null)));
    } else {
      send();
    }
    return new Upload(parcels, bytes);
  }

  @Override
  public Iterator<Piece> input(int number) {
    return gathers.get(number);
  }

  @Override
  public void output(Piece piece) {
    waiting.add(piece);
    waitingBytes += piece.rows().length;
    bytes += piece.rows().length;
    if (waitingBytes >= PARCEL_BYTES) {
      send();
    }
  }

  private void send() {
    parcels.add(new Parcel(List.of(), job.send(waiting)));
    waiting = new ArrayList<>();
    waitingBytes = 0;
  }
}
