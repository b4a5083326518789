package dev.penstock.spark.wire;

import dev.penstock.spark.files.ClusterFiles;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;

/** What the names of files depend on at the driver: its current folder, and Hadoop's settings. */
record DriverFiles(String folder, Broadcast<Map<String, String>> settings) implements Serializable {
  private static final Map<List<Object>, DriverFiles> SENT = new HashMap<>();

  /** The settings are sent again only when they have changed. */
  static synchronized DriverFiles of(JavaSparkContext spark) {
    Map<String, String> settings = new HashMap<>();
    spark.hadoopConfiguration().forEach(entry -> settings.put(entry.getKey(), entry.getValue()));
    List<Object> state = List.of(spark.sc().applicationId(), settings);
    SENT.keySet().removeIf(earlier -> !earlier.equals(state));
    return SENT.computeIfAbsent(
        state,
        first ->
            new DriverFiles(Path.of("").toAbsolutePath().toString(), spark.broadcast(settings)));
  }

  void useHere() {
    ClusterFiles.useOnExecutor(
        folder,
        () -> {
          Configuration same = new Configuration(false);
          settings.value().forEach(same::set);
          return same;
        });
  }
}
