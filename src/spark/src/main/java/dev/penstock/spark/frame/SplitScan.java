package dev.penstock.spark.frame;

import dev.penstock.api.Lifecycle;
import dev.penstock.api.Split;
import dev.penstock.api.files.TextFileReader;
import dev.penstock.engine.flow.Binding;
import dev.penstock.engine.flow.Flow;
import dev.penstock.engine.flow.FlowBuilder;
import dev.penstock.engine.run.Activity;
import dev.penstock.engine.run.SharedRun;
import dev.penstock.spark.plan.SplitShares;
import dev.penstock.spark.plan.Tuning;
import dev.penstock.spark.wire.Shipment;
import dev.penstock.spark.wire.Site;
import dev.penstock.sql.session.SessionOptions;
import java.util.List;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.connector.metric.CustomMetric;
import org.apache.spark.sql.connector.read.Batch;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Reads a source with a partition for each share of its splits. */
final class SplitScan implements Scan, Batch {
  private final Request request;
  private final String description;
  private final SessionOptions session;
  private @Nullable Plan plan;

  private record Plan(List<InputPartition> shares, ShareReader.Factory readers) {}

  SplitScan(Request request, String description, SessionOptions session) {
    this.request = request;
    this.description = description;
    this.session = session;
  }

  /** A DataFrame has no other place for them. */
  static void logWarnings(Activity activity) {
    activity
        .warnings()
        .forEach(warning -> LoggerFactory.getLogger(PenstockFormat.class).warn("{}", warning));
  }

  @Override
  public StructType readSchema() {
    return request.schema();
  }

  @Override
  public String description() {
    return description;
  }

  @Override
  public Batch toBatch() {
    return this;
  }

  @Override
  public ColumnarSupportMode columnarSupportMode() {
    return ColumnarSupportMode.SUPPORTED;
  }

  @Override
  public CustomMetric[] supportedCustomMetrics() {
    return new CustomMetric[] {new SkippedRows()};
  }

  @Override
  public InputPartition[] planInputPartitions() {
    return plan().shares().toArray(InputPartition[]::new);
  }

  @Override
  public PartitionReaderFactory createReaderFactory() {
    return plan().readers();
  }

  private synchronized Plan plan() {
    if (plan == null) {
      FlowBuilder builder = new FlowBuilder();
      request.addTo(builder);
      Flow flow = builder.build();
      SharedRun.Preparation prepared = prepare(flow);
      JavaSparkContext spark =
          JavaSparkContext.fromSparkContext(Tuning.activeContext().orElseThrow());
      Lifecycle reader = Binding.of(flow.nodes().get(0)).work(Lifecycle.class);
      List<List<Split>> shares =
          SplitShares.of(
              prepared.splits(),
              reader instanceof TextFileReader,
              Tuning.read(),
              spark.defaultParallelism());
      plan =
          new Plan(
              shares.stream().map(ShareReader::partitionOf).toList(),
              new ShareReader.Factory(
                  Shipment.of(new ShareReader.Work(request, prepared.shared())),
                  Site.of(spark, session.adapters(), session.engine())));
    }
    return plan;
  }

  private SharedRun.Preparation prepare(Flow flow) {
    Activity activity = new Activity();
    SharedRun run = SharedRun.ofPart(flow, session.engine(), activity);
    try {
      return run.prepare(0);
    } finally {
      run.release();
      logWarnings(activity);
    }
  }
}
