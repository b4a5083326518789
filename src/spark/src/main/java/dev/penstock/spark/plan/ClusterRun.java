package dev.penstock.spark.plan;

import dev.penstock.engine.flow.Node;
import java.util.ArrayList;
import java.util.List;

/** One flow on Spark, up to the commit of its destinations. */
public final class ClusterRun {
  private final Job job;
  private final Placement placement;
  private final Stages stages;

  public ClusterRun(Job job, Placement placement) {
    this.job = job;
    this.placement = placement;
    this.stages = new Stages(job, placement);
  }

  public void run(Runnable beforeCommit) {
    // All that the driver reads for Spark is read first, so that it cannot see what the flow
    // writes.
    DriverFragment own = new DriverFragment(job, placement, stages);
    List<StagedLoad> loads = new ArrayList<>();
    List<PartFiles> exports = new ArrayList<>();
    for (Node destination : placement.flow.destinations()) {
      switch (placement.wayOf(destination.id())) {
        case STAGED ->
            loads.add(
                new StagedLoad(
                    job,
                    destination,
                    stages.rowsOf(destination.inputs().get(0)),
                    () -> new DriverFragment(job, placement, stages)));
        case PARTS ->
            exports.add(
                new PartFiles(job, destination, stages.rowsOf(destination.inputs().get(0))));
        default -> own.include(destination);
      }
    }
    try {
      own.run(
          () -> {
            loads.forEach(StagedLoad::run);
            exports.forEach(PartFiles::write);
            placement.flow.nodes().stream()
                .filter(node -> placement.wayOf(node.id()) == Placement.Way.SPLITS)
                .forEach(node -> job.run.reportSkipped(node.id()));
            beforeCommit.run();
          });
      exports.forEach(PartFiles::commit);
    } finally {
      exports.forEach(PartFiles::tidy);
    }
  }
}
