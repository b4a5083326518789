package dev.penstock.spark.plan;

import dev.penstock.api.ErrorCode;
import dev.penstock.spark.wire.SparkErrors;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkContext$;
import scala.jdk.javaapi.OptionConverters;

/**
 * Spark's settings that start with {@code spark.penstock}.
 *
 * @param taskBytes the input that one task should get
 * @param partitions the tasks of every stage, or 0 to choose them by size
 * @param everything whether work on rows that start at the driver goes to the cluster too
 * @param singleFile whether COPY has the driver write one file
 */
public record Tuning(long taskBytes, int partitions, boolean everything, boolean singleFile) {
  static final int MOST_PARTITIONS = 1 << 18;

  private static final String PREFIX = "spark.penstock.";
  private static final int PIECE_BYTES = 256 << 10;

  public static Tuning read() {
    SparkConf settings = activeContext().map(SparkContext::getConf).orElseGet(SparkConf::new);
    Stream.of(new SparkConf().getAll())
        .forEach(property -> settings.set(property._1(), property._2()));
    try {
      return new Tuning(
          Math.max(1, settings.getSizeAsBytes(PREFIX + "taskBytes", "128m")),
          Math.min(MOST_PARTITIONS, Math.max(0, settings.getInt(PREFIX + "partitions", 0))),
          settings.getBoolean(PREFIX + "everything", false),
          settings.getBoolean(PREFIX + "singleFile", false));
    } catch (IllegalArgumentException e) {
      throw ErrorCode.BAD_ARGUMENT.error(
          SparkErrors.reason(e), "Give that setting another value.", e);
    }
  }

  /** The context that this process has started, if any. */
  public static Optional<SparkContext> activeContext() {
    return OptionConverters.toJava(SparkContext$.MODULE$.getActive());
  }

  int pieceBytes() {
    return (int) Math.min(PIECE_BYTES, taskBytes);
  }

  /** The tasks for so many bytes, and at least so many. */
  int tasksFor(long bytes, int least) {
    return partitions > 0
        ? partitions
        : (int) Math.min(MOST_PARTITIONS, Math.max(least, (bytes + taskBytes - 1) / taskBytes));
  }
}
