package dev.penstock.spark.frame;

import dev.penstock.api.Column;
import dev.penstock.api.Condition;
import dev.penstock.api.PenstockException;
import dev.penstock.engine.flow.Configured;
import dev.penstock.engine.flow.FlowBuilder;
import dev.penstock.engine.flow.FlowPath;
import java.util.List;
import java.util.OptionalLong;
import org.apache.spark.sql.types.StructType;

/**
 * What one query wants of a source.
 *
 * @param shown how many of the columns Spark gets. The rest are there for the conditions
 */
record Request(
    Configured source,
    List<Column> columns,
    int shown,
    List<Condition> conditions,
    OptionalLong limit,
    SparkTypes types) {
  StructType schema() {
    return types.of(columns.subList(0, shown));
  }

  /** Starts a flow with the source, and gives the rows for Spark. */
  FlowPath addTo(FlowBuilder flow) {
    FlowPath all = flow.source(source, columns, conditions, limit);
    return all.with(all.columns().subList(0, shown));
  }

  /** The way past a bad row is spelt otherwise here than in SQL. */
  static PenstockException reworded(PenstockException error) {
    return error
        .code()
        .error(
            error.problem(),
            error
                .wayOut()
                .replaceFirst(
                    "To keep going, add LOG ERRORS .*",
                    "To keep going, add .option(\"on_error\", \"skip\")."),
            error);
  }
}
