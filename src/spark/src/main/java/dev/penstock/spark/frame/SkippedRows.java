package dev.penstock.spark.frame;

import org.apache.spark.sql.connector.metric.CustomSumMetric;
import org.apache.spark.sql.connector.metric.CustomTaskMetric;

/** The count of bad rows that Spark shows with a scan. Spark makes it by reflection. */
public final class SkippedRows extends CustomSumMetric {
  private static final String NAME = "skippedRows";

  /** The count of one task. */
  record OfTask(long value) implements CustomTaskMetric {
    @Override
    public String name() {
      return NAME;
    }
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public String description() {
    return "number of bad rows skipped";
  }
}
