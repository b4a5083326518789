package dev.penstock.spark.wire;

import dev.penstock.engine.folder.AdapterFolder;
import dev.penstock.engine.plugin.FoundAdapters;
import dev.penstock.engine.run.EngineOptions;
import dev.penstock.engine.run.MemoryBudget;
import java.io.Serializable;
import java.nio.file.Path;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;

/**
 * What a task must know of the process that sent it.
 *
 * @param memory the option of that name, or 0 for the share of the heap that a process has by
 *     default
 * @param adapters null where the driver's own folder serves, or there is none
 * @param files null where tasks run in the driver's process
 */
public record Site(
    String driverAdapters,
    @Nullable SentFolder adapters,
    @Nullable DriverFiles files,
    int bufferRows,
    long memory)
    implements Serializable {
  public static Site of(JavaSparkContext spark, Path adapters, EngineOptions options) {
    boolean ownBudget = !options.memory().equals(EngineOptions.defaults().memory());
    return new Site(
        adapters.toString(),
        spark.isLocal() ? null : SentFolder.of(spark, adapters).orElse(null),
        spark.isLocal() ? null : DriverFiles.of(spark),
        options.bufferRows(),
        ownBudget ? options.memory().limit() : 0);
  }

  /** Has the names of files mean in this process what they mean at the driver. */
  void enter() {
    if (files != null) {
      files.useHere();
    }
  }

  /** Spark runs a task on each core, so each has one thread. */
  public EngineOptions options() {
    return new EngineOptions(
        1, bufferRows, memory == 0 ? EngineOptions.defaults().memory() : new MemoryBudget(memory));
  }

  public Path adaptersFolder() {
    return adapters == null ? Path.of(driverAdapters) : adapters.unpacked();
  }

  /** The class loader of a file or subfolder of the adapters folder. */
  ClassLoader loaderOf(String entry) {
    FoundAdapters found =
        AdapterFolder.load(adaptersFolder()).stream()
            .filter(each -> Path.of(each.origin()).endsWith(entry))
            .findFirst()
            .orElseThrow(
                () ->
                    SparkErrors.SPARK_FAILED.error(
                        "the adapter " + entry + " has left its folder.",
                        "Put it back, and run the statement again."));
    if (found.classes().isEmpty()) {
      throw SparkErrors.SPARK_FAILED.error(
          "the adapter " + entry + " cannot be loaded on a worker: " + found.problems(),
          "A source file needs a JDK there. Without one, give the adapter as a jar.");
    }
    return found.classes().get(0).getClassLoader();
  }
}
