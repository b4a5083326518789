package dev.penstock.spark.wire;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.Location;
import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.SparkFiles;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;

/** The files of the adapters folder, which an executor fetches when it first needs one. */
record SentFolder(Broadcast<Map<String, byte[]>> files) implements Serializable {
  private static final Map<List<Object>, SentFolder> SENT = new HashMap<>();
  private static final Map<Long, Path> UNPACKED = new HashMap<>();

  /** It is sent again only when it has changed. Empty if it has no files. */
  static synchronized Optional<SentFolder> of(JavaSparkContext spark, Path folder) {
    if (!Files.isDirectory(folder)) {
      return Optional.empty();
    }
    try (Stream<Path> all = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
      List<Path> found =
          all.filter(Files::isRegularFile).filter(Files::isReadable).sorted().toList();
      List<Object> state = new ArrayList<>(List.of(spark.sc().applicationId()));
      for (Path file : found) {
        state.add(List.of(file, Files.size(file), Files.getLastModifiedTime(file)));
      }
      if (!found.isEmpty() && !SENT.containsKey(state)) {
        Map<String, byte[]> contents = new HashMap<>();
        for (Path file : found) {
          contents.put(
              folder.relativize(file).toString().replace(File.separatorChar, '/'),
              Files.readAllBytes(file));
        }
        SENT.put(state, new SentFolder(spark.broadcast(contents)));
      }
      return Optional.ofNullable(SENT.get(state));
    } catch (IOException e) {
      throw Location.unreadable(folder, e);
    }
  }

  /** Where this executor has the files. Spark removes them when the application ends. */
  Path unpacked() {
    synchronized (UNPACKED) {
      return UNPACKED.computeIfAbsent(files.id(), id -> unpack());
    }
  }

  private Path unpack() {
    try {
      Path folder =
          Files.createTempDirectory(
              Path.of(SparkFiles.getRootDirectory()).toAbsolutePath().normalize(), "adapters");
      for (Map.Entry<String, byte[]> file : files.value().entrySet()) {
        Path path = folder.resolve(file.getKey());
        Files.createDirectories(requireNonNull(path.getParent()));
        Files.write(path, file.getValue());
      }
      return folder;
    } catch (IOException e) {
      throw SparkErrors.SPARK_FAILED.error(
          "a worker cannot store the adapters: " + e + ".",
          "Check the room in its work folder.",
          e);
    }
  }
}
