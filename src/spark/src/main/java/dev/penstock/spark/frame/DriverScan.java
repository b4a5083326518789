package dev.penstock.spark.frame;

import dev.penstock.api.Batch;
import dev.penstock.api.PenstockException;
import dev.penstock.engine.flow.FlowBuilder;
import dev.penstock.engine.run.Activity;
import dev.penstock.engine.run.EngineOptions;
import dev.penstock.engine.run.ResultStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.connector.read.LocalScan;
import org.apache.spark.sql.types.StructType;

/** Reads a source that needs the driver's process. Spark keeps its rows in memory there. */
record DriverScan(Request request, String description, EngineOptions options) implements LocalScan {
  @Override
  public StructType readSchema() {
    return request.schema();
  }

  @Override
  public InternalRow[] rows() {
    List<InternalRow> rows = new ArrayList<>();
    UnsafeProjection packing = UnsafeProjection.create(readSchema());
    FlowBuilder flow = new FlowBuilder();
    Activity activity = new Activity();
    try (ResultStream result = new ResultStream(flow, request.addTo(flow), options, activity)) {
      long most = request.limit().orElse(Long.MAX_VALUE);
      for (Batch batch; rows.size() < most && (batch = result.next()) != null; ) {
        VectorView.of(batch, result.columns(), request.types())
            .rowIterator()
            .forEachRemaining(row -> rows.add(packing.apply(row).copy()));
      }
    } catch (PenstockException e) {
      throw Request.reworded(e);
    } finally {
      SplitScan.logWarnings(activity);
    }
    return rows.toArray(InternalRow[]::new);
  }
}
