package dev.penstock.spark.files;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.internal.FileFinder;
import dev.penstock.api.internal.FileNames;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext$;
import org.apache.spark.deploy.SparkHadoopUtil;
import org.jspecify.annotations.Nullable;

/** Gives the names of files the same meaning in every process of an application. */
public final class ClusterFiles implements FileNames.Resolver {
  private static final Map<String, HadoopProvider> BY_ADDRESS = new ConcurrentHashMap<>();
  private static final Map<String, DriverFolder> BY_FOLDER = new ConcurrentHashMap<>();

  private final Supplier<Configuration> settings;
  private final @Nullable DriverFolder folder;
  private final ClassLoader sparkLoader = Thread.currentThread().getContextClassLoader();

  private ClusterFiles(Supplier<Configuration> settings, @Nullable DriverFolder folder) {
    this.settings = settings;
    this.folder = folder;
  }

  public static void useOnDriver() {
    FileNames.resolveWith(new ClusterFiles(ClusterFiles::driverSettings, null));
  }

  /** The settings are asked for only when a file system is first used. */
  public static void useOnExecutor(String driverFolder, Supplier<Configuration> settings) {
    FileNames.resolveWith(
        new ClusterFiles(settings, BY_FOLDER.computeIfAbsent(driverFolder, DriverFolder::new)));
  }

  /** Planning comes before Spark is started, and EXPLAIN never starts it. */
  private static Configuration driverSettings() {
    return SparkContext$.MODULE$.getActive().isDefined()
        ? SparkContext$.MODULE$.getActive().get().hadoopConfiguration()
        : SparkHadoopUtil.get().newConfiguration(new SparkConf());
  }

  @Override
  public Path rootOf(String address) {
    if (address.matches("(?i)file://")) {
      return Path.of("/");
    }
    // A name alone before the @ is a container's, as on Azure.
    if (address.matches("(?s)[^/]*//(.*:.*@.*|[^@\\[]*:.*\\D.*)")) {
      throw ErrorCode.BAD_ARGUMENT.error(
          "the URL holds a password, which rows and messages would show, or its port is no number.",
          "Write it as scheme://host:port/path. Credentials go in Hadoop's settings.");
    }
    return BY_ADDRESS.computeIfAbsent(address, this::connect).volume.getPath("/");
  }

  /** Spark and Hadoop find classes through the thread, whose loader may now be an adapter's. */
  private HadoopProvider connect(String address) {
    Thread thread = Thread.currentThread();
    ClassLoader own = thread.getContextClassLoader();
    thread.setContextClassLoader(sparkLoader);
    try {
      return HadoopProvider.connect(address, settings.get());
    } finally {
      thread.setContextClassLoader(own);
    }
  }

  @Override
  public Path local(String name) {
    return folder == null || FileFinder.isAbsolute(name)
        ? Path.of(name)
        : folder.volume.getPath(name);
  }
}
