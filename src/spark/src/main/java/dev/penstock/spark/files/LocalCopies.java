package dev.penstock.spark.files;

import dev.penstock.api.Location;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.util.Utils;

/**
 * Copies of Hadoop's files for {@code ZipFile}, which opens only local ones. They lie in Spark's
 * private scratch folder, which goes with the application.
 */
final class LocalCopies {
  private static final long MOST_BYTES = 4L << 30;

  /** Whoever asked for a copy has opened it by then, and keeps it by that. */
  private static final Duration KEPT_AT_LEAST = Duration.ofSeconds(10);

  /** By a file's name and version, the least recently used first. */
  private static final Map<List<Object>, Copy> COPIES = new LinkedHashMap<>(16, 0.75f, true);

  private static long bytes;

  private static final class Copy {
    final Path file;
    final long size;
    long lastUsed;
    int users;
    private boolean isWhole;

    Copy(long size) {
      SparkConf settings = SparkEnv.get() == null ? new SparkConf() : SparkEnv.get().conf();
      this.file = Path.of(Utils.getLocalDir(settings), "penstock-" + UUID.randomUUID());
      this.size = size;
    }

    synchronized Path fetch(Path original) throws IOException {
      if (!isWhole) {
        try (InputStream content = Files.newInputStream(original)) {
          Files.copy(content, file, StandardCopyOption.REPLACE_EXISTING);
        }
        isWhole = true;
      }
      return file;
    }
  }

  private LocalCopies() {}

  static Path of(Path original) {
    try {
      HadoopAttributes facts = Files.readAttributes(original, HadoopAttributes.class);
      Copy copy = take(List.of(original, facts.named("*")), facts.size());
      try {
        return copy.fetch(original);
      } finally {
        giveBack(copy);
      }
    } catch (IOException e) {
      throw Location.unreadable(original, e);
    }
  }

  private static synchronized Copy take(List<Object> version, long size) {
    bytes += COPIES.containsKey(version) ? 0 : size;
    Copy copy = COPIES.computeIfAbsent(version, first -> new Copy(size));
    copy.users++;
    for (Iterator<Copy> all = COPIES.values().iterator(); bytes > MOST_BYTES && all.hasNext(); ) {
      Copy old = all.next();
      if (old.users == 0
          && System.nanoTime() - old.lastUsed > KEPT_AT_LEAST.toNanos()
          && (old.file.toFile().delete() || Files.notExists(old.file))) {
        bytes -= old.size;
        all.remove();
      }
    }
    return copy;
  }

  private static synchronized void giveBack(Copy copy) {
    copy.users--;
    copy.lastUsed = System.nanoTime();
  }
}
