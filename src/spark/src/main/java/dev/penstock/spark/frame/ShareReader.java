package dev.penstock.spark.frame;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.Column;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Split;
import dev.penstock.engine.buffer.Buffer;
import dev.penstock.engine.buffer.BufferPool;
import dev.penstock.engine.flow.FlowBuilder;
import dev.penstock.engine.flow.FlowPath;
import dev.penstock.engine.run.Activity;
import dev.penstock.engine.run.ResultStream;
import dev.penstock.engine.run.SharedRun;
import dev.penstock.spark.task.PartTask;
import dev.penstock.spark.task.Pump;
import dev.penstock.spark.wire.Ports;
import dev.penstock.spark.wire.Shipment;
import dev.penstock.spark.wire.Site;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.metric.CustomTaskMetric;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** Runs the source over the splits of one partition, and lends Spark its buffers. */
final class ShareReader implements PartitionReader<ColumnarBatch> {
  private final Activity activity = new Activity();
  private final Pump<Buffer> pump = new Pump<>(activity);
  private final SparkTypes types;
  private final List<Column> columns;
  private final BufferPool pool;
  private final SharedRun run;
  private @Nullable Buffer lent;

  /** What all the tasks of a scan are sent. */
  record Work(Request request, Map<Class<?>, Object> shared) {}

  private record Share(Shipment splits) implements InputPartition {}

  /** Makes the readers, on the executors. */
  record Factory(Shipment work, Site site) implements PartitionReaderFactory {
    @Override
    public boolean supportColumnarReads(InputPartition partition) {
      return true;
    }

    @Override
    public PartitionReader<ColumnarBatch> createColumnarReader(InputPartition partition) {
      return new ShareReader(
          work.open(Work.class, site, Ports.OfTask.HERE),
          ((Share) partition).splits().open(PartTask.Splits.class, site, Ports.OfTask.HERE).list(),
          site);
    }

    @Override
    public PartitionReader<InternalRow> createReader(InputPartition partition) {
      throw new UnsupportedOperationException("Its rows come in columns.");
    }
  }

  static InputPartition partitionOf(List<Split> splits) {
    return new Share(Shipment.of(new PartTask.Splits(splits)));
  }

  private ShareReader(Work work, List<Split> splits, Site site) {
    FlowBuilder flow = new FlowBuilder();
    FlowPath rows = work.request().addTo(flow);
    BufferPool copies = new BufferPool(rows.columns(), rows.columns());
    flow.add(new ResultStream.Result((batch, task) -> pump.put(copies.copyOf(batch))), rows);
    this.types = work.request().types();
    this.columns = rows.columns();
    this.pool = copies;
    this.run = SharedRun.ofPart(flow.build(), site.options(), activity);
    run.adopt(0, new SharedRun.Preparation(splits, work.shared()));
    pump.start(run::runHere);
  }

  @Override
  public boolean next() {
    if (lent != null) {
      pool.recycle(lent);
      lent = null;
    }
    try {
      lent = pump.hasNext() ? pump.next() : null;
    } catch (PenstockException e) {
      throw Request.reworded(e);
    }
    return lent != null;
  }

  @Override
  public ColumnarBatch get() {
    return VectorView.of(requireNonNull(lent), columns, types);
  }

  @Override
  public CustomTaskMetric[] currentMetricsValues() {
    return new CustomTaskMetric[] {new SkippedRows.OfTask(run.tallyOf(0).skipped())};
  }

  @Override
  public void close() {
    activity.cancel();
    SplitScan.logWarnings(activity);
  }
}
