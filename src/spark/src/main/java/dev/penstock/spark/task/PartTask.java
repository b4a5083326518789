package dev.penstock.spark.task;

import dev.penstock.api.BadRow;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Split;
import dev.penstock.engine.run.Activity;
import dev.penstock.engine.run.BadRowSink;
import dev.penstock.engine.run.SharedRun;
import dev.penstock.spark.wire.Fault;
import dev.penstock.spark.wire.Parcel;
import dev.penstock.spark.wire.Piece;
import dev.penstock.spark.wire.Ports;
import dev.penstock.spark.wire.Shipment;
import dev.penstock.spark.wire.Site;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.api.java.function.Function2;

/**
 * Runs a {@link Part} over one partition.
 *
 * @param readsSplits whether the partition is one piece that holds its splits, for the part's first
 *     node
 * @param errorPiece where an error goes
 */
public record PartTask(
    int stage,
    Shipment part,
    boolean readsSplits,
    List<List<Parcel>> sides,
    Piece errorPiece,
    Site site,
    Reports reports)
    implements Function2<Integer, Iterator<Piece>, Iterator<Piece>> {

  /** What a partition of a source holds. */
  public record Splits(List<Split> list) {
    public Piece toPiece() {
      return new Piece(0, 0, Shipment.of(this).bytes(), null);
    }
  }

  @Override
  public Iterator<Piece> call(Integer partition, Iterator<Piece> feed) {
    Activity activity = new Activity();
    Pump<Piece> pump = new Pump<>(activity);
    TaskInputs inputs = new TaskInputs(feed, sides);
    pump.start(() -> reports.add(new Try(inputs, pump, activity).run(partition)));
    return pump;
  }

  private final class Try implements Ports, BadRowSink {
    private final TaskInputs inputs;
    private final Pump<Piece> pump;
    private final Activity activity;
    private final Part plan;
    private final List<Report.Rejected> rejected = new ArrayList<>();

    Try(TaskInputs inputs, Pump<Piece> pump, Activity activity) {
      this.inputs = inputs;
      this.pump = pump;
      this.activity = activity;
      this.plan = part.open(Part.class, site, this);
    }

    Report run(int partition) {
      activity.logBadRowsTo(plan.badRowLimit().isPresent() ? this : null);
      List<Report.Count> counts = new ArrayList<>();
      Fault failure = null;
      SharedRun run = null;
      try {
        run = SharedRun.ofPart(plan.flow(), site.options(), activity);
        adopt(run);
        run.runHere();
      } catch (RuntimeException | Error e) {
        failure = inputs.lasting(e);
        pump.put(new Piece(errorPiece.target(), errorPiece.input(), errorPiece.rows(), failure));
      }
      for (int node = 0; run != null && node < plan.origins().size(); node++) {
        if (plan.origins().get(node) >= 0) {
          counts.add(Report.Count.of(plan.origins().get(node), run.tallyOf(node)));
        }
      }
      return new Report(
          stage,
          partition,
          activity.progress().bytes(),
          counts,
          rejected,
          Report.warningsOf(activity),
          plan.readWhole() ? failure : null);
    }

    private void adopt(SharedRun run) {
      List<Split> splits =
          readsSplits
              ? new Shipment(inputs.of(0).next().rows(), false)
                  .open(Splits.class, site, this)
                  .list()
              : List.of();
      plan.shared()
          .forEach((node, shared) -> run.adopt(node, new SharedRun.Preparation(splits, shared)));
    }

    @Override
    public Iterator<Piece> input(int number) {
      return inputs.of(number);
    }

    @Override
    public void output(Piece piece) {
      pump.put(piece);
    }

    @Override
    public long limit() {
      return plan.badRowLimit().orElseThrow();
    }

    /** One past the limit is enough for the driver to end the load, with its own words. */
    @Override
    public synchronized void add(String node, BadRow bad, Supplier<PenstockException> located) {
      int origin = plan.origins().get(Integer.parseInt(node));
      if (origin < 0) {
        throw located.get();
      }
      rejected.add(Report.Rejected.of(origin, bad));
      if (rejected.size() > limit()) {
        throw located.get();
      }
    }
  }
}
