package dev.penstock.tests;

import org.apache.spark.sql.SparkSession;

/**
 * A Spark program that reads through an adapter from a folder, and from Hadoop's default system.
 */
public final class FrameProgram {
  private FrameProgram() {}

  public static void main(String[] arguments) {
    SparkSession spark = SparkSession.builder().getOrCreate();
    for (String path : arguments) {
      System.out.println(
          spark
              .read()
              .format("penstock")
              .option("adapters", "adapters")
              .option("source", "line_counts")
              .load(path)
              .selectExpr("min(file)", "sum(lines)")
              .first());
    }
    spark.stop();
  }
}
