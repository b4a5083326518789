package dev.penstock.spark;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import dev.penstock.spark.plan.Tuning;
import dev.penstock.spark.wire.SparkErrors;
import java.net.URISyntaxException;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaSparkContext;

/** The one Spark context that a process can have. */
final class Contexts {

  private Contexts() {}

  /** Spark would find a mistyped master only once a statement needs it, after others have run. */
  static void requireMaster(String master) {
    if (!master.matches(
        "local(\\[(\\d+|\\*)(, *\\d+)?\\])?|local-cluster\\[.+\\]|yarn|(spark|k8s)://.+")) {
      throw ErrorCode.BAD_ARGUMENT.error(
          PenstockException.quote(master) + " is not a Spark master.",
          "Give spark://host:7077, local[4], yarn or k8s://...");
    }
  }

  /** The one that is running, if there is one. It ends with the process. */
  static synchronized JavaSparkContext at(String master) {
    try {
      return JavaSparkContext.fromSparkContext(
          Tuning.activeContext().isPresent()
              ? Tuning.activeContext().get()
              : SparkContext.getOrCreate(settings(master)));
    } catch (Exception e) {
      // Scala throws checked exceptions undeclared.
      throw SparkErrors.SPARK_FAILED.error(
          "cannot start Spark at " + master + ": " + SparkErrors.reason(e),
          "Check that the master is running, and its address.",
          e);
    }
  }

  private static SparkConf settings(String master) throws URISyntaxException {
    SparkConf settings =
        new SparkConf()
            .setMaster(master)
            .setIfMissing("spark.app.name", "Penstock")
            // Its pages would be open to the whole network, with no password.
            .setIfMissing("spark.ui.enabled", "false")
            // Results are fetched a bounded slice at a time, and rejected rows go to disk as they
            // come.
            .setIfMissing("spark.driver.maxResultSize", "0");
    if (master.matches("local(\\[.*)?")) {
      settings.setIfMissing("spark.driver.host", "127.0.0.1");
    } else if (!Boolean.getBoolean("SPARK_SUBMIT")) {
      String own =
          Contexts.class.getProtectionDomain().getCodeSource().getLocation().toURI().toString();
      settings.set(
          "spark.jars",
          settings.contains("spark.jars") ? settings.get("spark.jars") + "," + own : own);
    }
    return settings;
  }
}
