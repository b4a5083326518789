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
import dev.penstock.store.attached.Staging;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.apache.spark.api.java.JavaRDD;

/**
 * An INSERT into an attached database. Tasks fill a staging table, and the statement's own
 * transaction takes their rows over. A partition with a row that the database refuses goes through
 * the driver, where that row can be told from the others.
 */
final class StagedLoad {
  private final Job job;
  private final Node destination;
  private final JavaRDD<Piece> rows;
  private final Supplier<DriverFragment> fragments;

  StagedLoad(Job job, Node destination, JavaRDD<Piece> rows, Supplier<DriverFragment> fragments) {
    this.job = job;
    this.destination = destination;
    this.rows = rows;
    this.fragments = fragments;
  }

  void run() {
    boolean keepsBadRows = job.run.badRowLimit().isPresent();
    Staging staging;
    try {
      staging = new Staging((AttachedDestination) destination.component(), keepsBadRows);
    } catch (PenstockException e) {
      if (Fault.of(e).mayPass()) {
        throw e;
      }
      job.run
          .activity()
          .warn(
              SparkErrors.NOT_STAGED,
              "the rows go through the driver, since no staging table can be made: " + e.problem());
      throughDriver(0, rows.getNumPartitions());
      return;
    }
    // Rows that were made again might not be those whose rejects have been kept.
    JavaRDD<Piece> source = keepsBadRows ? job.keep(rows) : rows;
    Shipment plan = Shipment.of(new WriteTask.InTable(columns(), staging.ticket()));
    List<Written> parts =
        job.each(source.mapPartitionsWithIndex(new WriteTask(plan, job.site), false));
    publish(staging, parts, 0, parts.size());
  }

  private List<Column> columns() {
    return destination.inputs().get(0).columns();
  }

  /** In order, so that of two rows with one key the first is kept. */
  private void publish(Staging staging, List<Written> all, int from, int to) {
    List<Written> parts = all.subList(from, to);
    OptionalLong taken =
        parts.stream().anyMatch(part -> part.failure() != null)
            ? OptionalLong.empty()
            : staging.publish(from, parts.stream().map(Written::attempt).toList());
    if (taken.isPresent()) {
      long staged = parts.stream().mapToLong(Written::rows).sum();
      job.run.add(
          destination.id(),
          new SharedRun.Tally(taken.getAsLong(), staged - taken.getAsLong(), 0, 0, null));
    } else if (parts.size() == 1) {
      throughDriver(from, to);
    } else {
      int middle = (from + to) >>> 1;
      publish(staging, all, from, middle);
      publish(staging, all, middle, to);
    }
  }

  private void throughDriver(int from, int to) {
    DriverFragment fragment = fragments.get();
    fragment.add(
        destination,
        List.of(fragment.arrive(new Gather(job, rows, from, to, true), columns())),
        destination.id());
    fragment.run(() -> {});
  }
}
