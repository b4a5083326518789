package dev.penstock.spark.plan;

import dev.penstock.api.Column;
import dev.penstock.api.PenstockException;
import dev.penstock.engine.flow.Node;
import dev.penstock.engine.run.SharedRun;
import dev.penstock.spark.task.WriteTask;
import dev.penstock.spark.task.Written;
import dev.penstock.spark.wire.Fault;
import dev.penstock.spark.wire.Piece;
import dev.penstock.spark.wire.Shipment;
import dev.penstock.spark.wire.SparkErrors;
import dev.penstock.store.attached.AttachedDestination;
import dev.penstock.store.attached.Publication;
import dev.penstock.store.attached.Staging;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;

/**
 * A load or a change of an attached table. Tasks fill a staging table, and the statement's own
 * transaction takes their rows over. A partition with a row that the database refuses goes through
 * the driver, where that row can be told from the others.
 */
final class StagedLoad {
  private final Job job;
  private final Node node;
  private final AttachedDestination destination;
  private final JavaRDD<Piece> rows;
  private final Supplier<DriverFragment> fragments;
  private final BitSet unpublished = new BitSet();
  private int driven;

  StagedLoad(Job job, Node node, JavaRDD<Piece> rows, Supplier<DriverFragment> fragments) {
    this.job = job;
    this.node = node;
    this.destination = (AttachedDestination) node.component();
    this.rows = rows;
    this.fragments = fragments;
  }

  void run() {
    unpublished.set(0, rows.getNumPartitions());
    boolean keepsBadRows = job.run.badRowLimit().isPresent();
    // Rows that were made again might not be those whose rejects have been kept, or whose repeats
    // are known.
    if (keepsBadRows || destination.isChange()) {
      job.keep(rows);
    }
    boolean staged = stagingTable(keepsBadRows).map(this::stage).orElse(false);
    throughDriver(unpublished.stream().toArray());
    if (staged && driven > 0) {
      job.run
          .activity()
          .warn(
              SparkErrors.NOT_STAGED,
              "the rows of "
                  + driven
                  + " of "
                  + rows.getNumPartitions()
                  + " tasks went through the driver, which had to find those that "
                  + destination.table().name()
                  + " does not take.");
    }
  }

  private Optional<Staging> stagingTable(boolean byParts) {
    try {
      return Optional.of(new Staging(destination, byParts));
    } catch (PenstockException e) {
      if (Fault.of(e).mayPass()) {
        throw e;
      }
      warn("no staging table can be made", e);
      return Optional.empty();
    }
  }

  private void warn(String reason, PenstockException cause) {
    job.run
        .activity()
        .warn(
            SparkErrors.NOT_STAGED,
            "the rows go through the driver, since " + reason + ": " + cause.problem());
  }

  /** False if the database will take no rows this way. */
  private boolean stage(Staging staging) {
    Shipment plan = Shipment.of(new WriteTask.InTable(columns(), staging.ticket()));
    List<Written> parts =
        job.each(rows.mapPartitionsWithIndex(new WriteTask(plan, job.site), false));
    Publication publication =
        new Publication(
            staging,
            parts.stream().map(part -> new Publication.Part(part.attempt(), part.rows())).toList());
    Set<Integer> failed =
        IntStream.range(0, parts.size())
            .filter(at -> parts.get(at).failure() != null)
            .boxed()
            .collect(Collectors.toSet());
    try {
      if (!destination.isChange()) {
        new Halving(publication, parts, failed).publish(0, parts.size());
      } else if (failed.isEmpty()) {
        // A part that is not staged could repeat a change of any other.
        Halving halving = new Halving(publication, parts, publication.partsWithRepeats());
        if (!(destination.onlyDeletes() && halving.tryWhole(0, parts.size()))) {
          halving.publish(0, parts.size());
        }
      }
      return true;
    } catch (PenstockException e) {
      if (!e.code().equals(Publication.UNFIT)) {
        throw e;
      }
      warn(destination.table().name() + " does not take them from a staging table", e);
      return false;
    }
  }

  /** Publishes ever smaller runs of parts, until those that are refused stand alone. */
  private final class Halving {
    private final Publication publication;
    private final List<Written> parts;
    private final Set<Integer> forDriver;

    Halving(Publication publication, List<Written> parts, Set<Integer> forDriver) {
      this.publication = publication;
      this.parts = parts;
      this.forDriver = forDriver;
    }

    void publish(int from, int to) {
      if (from == to
          || (IntStream.range(from, to).noneMatch(forDriver::contains) && tryWhole(from, to))) {
        return;
      }
      if (to - from > 1) {
        int middle = (from + to) >>> 1;
        publish(from, middle);
        publish(middle, to);
      } else if (!destination.isChange()) {
        // At once, so that of two rows with one key the first is kept. Changes wait, since only one
        // run of the destination can find the rows that they change twice.
        throughDriver(from);
      }
    }

    boolean tryWhole(int from, int to) {
      OptionalLong taken = publication.publish(from, to);
      if (taken.isPresent()) {
        long staged = parts.subList(from, to).stream().mapToLong(Written::rows).sum();
        job.run.add(
            node.id(),
            new SharedRun.Tally(taken.getAsLong(), staged - taken.getAsLong(), 0, 0, null));
        unpublished.clear(from, to);
      }
      return taken.isPresent();
    }
  }

  private List<Column> columns() {
    return node.inputs().get(0).columns();
  }

  private void throughDriver(int... partitions) {
    if (partitions.length == 0) {
      return;
    }
    DriverFragment fragment = fragments.get();
    fragment.add(
        node,
        List.of(fragment.arrive(new Gather(job, rows, partitions, true), columns())),
        node.id());
    fragment.run(() -> {});
    IntStream.of(partitions).forEach(unpublished::clear);
    driven += partitions.length;
  }
}
