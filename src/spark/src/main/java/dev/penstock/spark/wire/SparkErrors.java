package dev.penstock.spark.wire;

import static java.util.Objects.requireNonNullElse;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;

/** The errors of running on Spark. */
public final class SparkErrors {
  public static final ErrorCode SPARK_FAILED = new ErrorCode("SPARK_FAILED", "58000");
  public static final ErrorCode NOT_STAGED = new ErrorCode("NOT_STAGED", "01000");

  private SparkErrors() {}

  /** The error of ours that made a job fail, or else what Spark says. */
  public static PenstockException explain(Throwable thrown) {
    for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
      if (cause instanceof PenstockException ours) {
        return ours;
      }
    }
    return SPARK_FAILED.error(
        "Spark gave up: " + reason(thrown),
        "Nothing was changed. Its workers' logs may say more.",
        thrown);
  }

  public static String reason(Throwable thrown) {
    return requireNonNullElse(thrown.getMessage(), thrown.toString())
        .lines()
        .findFirst()
        .orElse("");
  }
}
