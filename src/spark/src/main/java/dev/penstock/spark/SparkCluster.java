package dev.penstock.spark;

import dev.penstock.engine.flow.Flow;
import dev.penstock.engine.run.Cluster;
import dev.penstock.engine.run.SharedRun;
import dev.penstock.spark.files.ClusterFiles;
import dev.penstock.spark.plan.ClusterRun;
import dev.penstock.spark.plan.Job;
import dev.penstock.spark.plan.Placement;
import dev.penstock.spark.plan.Tuning;
import dev.penstock.spark.wire.Site;
import dev.penstock.spark.wire.SparkErrors;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.api.java.JavaSparkContext;

/** Runs flows on Spark, which is started by the first one that needs it. */
public final class SparkCluster implements Cluster {
  private final String master;
  private final Path adapters;
  private final Tuning tuning = Tuning.read();

  /** Makes it for the option {@code spark}. */
  public static final class Provider implements Cluster.Provider {
    @Override
    public Cluster at(String master, Path adapters) {
      try {
        return new SparkCluster(master, adapters);
      } catch (NoClassDefFoundError e) {
        throw SparkErrors.SPARK_FAILED.error(
            "Spark is not on the class path.",
            "Use ./penstock with --spark, or give this jar to spark-submit.",
            e);
      }
    }
  }

  private SparkCluster(String master, Path adapters) {
    Contexts.requireMaster(master);
    ClusterFiles.useOnDriver();
    this.master = master;
    this.adapters = adapters;
  }

  @Override
  public boolean run(SharedRun run, Runnable beforeCommit) {
    Placement placement = new Placement(run.flow(), tuning);
    if (!placement.usesCluster()) {
      return false;
    }
    JavaSparkContext spark = Contexts.at(master);
    try (Job job = new Job(spark, run, Site.of(spark, adapters, run.options()), tuning)) {
      new ClusterRun(job, placement).run(beforeCommit);
    } catch (RuntimeException e) {
      if (!spark.sc().isStopped()) {
        throw e;
      }
      // A signal stops Spark as it cancels the statement, and then every call on it throws.
      run.activity().checkCancelled();
      throw SparkErrors.explain(e);
    }
    return true;
  }

  @Override
  public List<String> placesOf(Flow flow) {
    return new Placement(flow, tuning).remarks();
  }
}
