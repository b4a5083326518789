package dev.penstock.spark.plan;

import static java.util.Objects.requireNonNull;

import dev.penstock.engine.run.SharedRun;
import dev.penstock.engine.run.Threads;
import dev.penstock.spark.task.Report;
import dev.penstock.spark.task.Reports;
import dev.penstock.spark.wire.Fault;
import dev.penstock.spark.wire.Piece;
import dev.penstock.spark.wire.Site;
import dev.penstock.spark.wire.SparkErrors;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.storage.StorageLevel;

/**
 * One statement's use of Spark: it runs actions, takes up the tasks' reports, and frees what was
 * kept.
 */
public final class Job implements AutoCloseable {
  private static final long POLL_MILLIS = 10;

  final JavaSparkContext spark;
  final SharedRun run;
  final Site site;
  final Tuning tuning;
  final Reports reports = new Reports();
  private final String group = "penstock-" + UUID.randomUUID();
  private final List<Stage> stages = new ArrayList<>();
  private final Set<Fault> warned = new HashSet<>();
  private final List<Runnable> cleanUp = new ArrayList<>();

  /** The partitions of a stage that have reported, and those of them that failed. */
  private record Stage(BitSet reported, NavigableMap<Integer, Fault> failures) {}

  public Job(JavaSparkContext spark, SharedRun run, Site site, Tuning tuning) {
    this.spark = spark;
    this.run = run;
    this.site = site;
    this.tuning = tuning;
    spark.sc().register(reports);
  }

  int newStage() {
    stages.add(new Stage(new BitSet(), new TreeMap<>()));
    return stages.size() - 1;
  }

  /** The tasks that the cluster can run at once. */
  int cores() {
    return spark.defaultParallelism();
  }

  /** Has the pieces stay on the executors' disks until the statement ends. */
  JavaRDD<Piece> keep(JavaRDD<Piece> pieces) {
    if (pieces.getStorageLevel().equals(StorageLevel.NONE())) {
      pieces.persist(StorageLevel.DISK_ONLY());
      cleanUp.add(() -> pieces.unpersist(false));
    }
    return pieces;
  }

  Broadcast<List<Piece>> send(List<Piece> pieces) {
    Broadcast<List<Piece>> sent = spark.broadcast(pieces);
    cleanUp.add(() -> sent.unpersist(false));
    return sent;
  }

  /** Runs the tasks of all the partitions, each of which gives one result. */
  <T> List<T> each(JavaRDD<T> results) {
    return each(results, IntStream.range(0, results.getNumPartitions()).toArray());
  }

  /** The same for some partitions. */
  <T> List<T> each(JavaRDD<T> results, int... partitions) {
    CompletableFuture<List<T>> outcome = new CompletableFuture<>();
    Threads.start(
        "penstock-spark",
        () -> {
          try {
            spark.setJobGroup(group, "Penstock", false);
            outcome.complete(
                Stream.of(results.collectPartitions(partitions)).map(one -> one.get(0)).toList());
          } catch (Exception | Error e) {
            outcome.completeExceptionally(e);
          }
        });
    try {
      for (boolean done = false; !done; ) {
        done = hasEnded(outcome);
        takeReports();
        run.activity().checkCancelled();
      }
      return outcome.join();
    } catch (CompletionException e) {
      throw SparkErrors.explain(requireNonNull(e.getCause()));
    } finally {
      // The job may not have reached Spark when it is first asked to stop.
      while (!outcome.isDone()) {
        spark.cancelJobGroup(group);
        hasEnded(outcome);
      }
    }
  }

  private static boolean hasEnded(CompletableFuture<?> outcome) {
    return outcome
        .handle((result, failure) -> true)
        .completeOnTimeout(false, POLL_MILLIS, TimeUnit.MILLISECONDS)
        .join();
  }

  private void takeReports() {
    for (Report report = reports.value().poll(); report != null; report = reports.value().poll()) {
      Stage stage = stages.get(report.stage());
      if (!stage.reported().get(report.partition())) {
        stage.reported().set(report.partition());
        take(report, stage);
      }
    }
    // The error to show is the first in row order, so it waits for the partitions before it.
    for (Stage stage : stages) {
      Map.Entry<Integer, Fault> first = stage.failures().firstEntry();
      if (first != null && stage.reported().nextClearBit(0) > first.getKey()) {
        throw first.getValue().error();
      }
    }
  }

  private void take(Report report, Stage stage) {
    run.addBytesRead(report.bytesRead());
    report.counts().forEach(count -> run.add(count.node(), count.tally()));
    warn(report.warnings());
    report.rejected().forEach(bad -> run.reject(bad.node(), bad.row()));
    if (report.failure() != null) {
      stage.failures().put(report.partition(), report.failure());
    }
  }

  /** What many tasks say alike is said once. */
  void warn(List<Fault> warnings) {
    warnings.stream()
        .filter(warned::add)
        .forEach(warning -> run.activity().warn(warning.error().code(), warning.problem()));
  }

  @Override
  public void close() {
    if (!spark.sc().isStopped()) {
      cleanUp.forEach(Runnable::run);
    }
  }
}
